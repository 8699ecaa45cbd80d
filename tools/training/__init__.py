"""Self-play training of the Dou Dizhu networks. It needs PyTorch, which the bot does not."""
