"""What makes the Zha Jin Hua computer: a solver for two seats, and a trainer for more."""
