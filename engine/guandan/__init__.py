"""Guandan (掼蛋): two teams of two, two decks, and two wild cards."""
