"""How Dou Dizhu looks."""
