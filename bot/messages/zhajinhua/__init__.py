"""How Zha Jin Hua looks."""
