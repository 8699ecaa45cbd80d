"""Zha Jin Hua (炸金花): three cards each, bet on blind or seen."""
