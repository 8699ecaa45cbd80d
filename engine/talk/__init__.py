"""Table talk: cards as people type them, in English and Chinese, whatever the game."""
