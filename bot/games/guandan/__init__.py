"""Guandan in Discord."""

from bot.commands.framework.dispatch import Commands, Controls
from bot.games.guandan import commands
from bot.games.guandan.typist import GuandanTypist

UI = commands.UI
TYPIST = GuandanTypist()
COMMANDS: Commands = [commands.guandan_command]
CONTROLS: Controls = {}
