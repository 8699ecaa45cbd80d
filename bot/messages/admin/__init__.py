"""What `/admin` shows to a moderator."""
