"""The operator's commands that work on the database, with or without a bot running."""
