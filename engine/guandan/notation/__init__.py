"""Plays and gifts as people type them."""
