"""Lobbies, seats, the clock, autopilot and settlement, for any game and without Discord."""
