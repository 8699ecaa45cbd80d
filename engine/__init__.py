"""The rules and the computer players. No Discord, database or clock; randomness is passed in."""
