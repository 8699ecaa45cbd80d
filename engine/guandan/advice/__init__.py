"""What to offer a person. It is plain Python, so that a panel never waits for a compiler."""
