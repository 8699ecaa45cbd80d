"""From the command line to a running bot: set-up, logging, command sync and the demo."""
