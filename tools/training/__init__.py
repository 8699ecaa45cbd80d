"""Self-play training of the computers' networks. It needs PyTorch, which the bot does not."""
