"""Slash commands and controls. They are thin: tables decide, and messages show."""
