"""The commands and controls that all games share. Each parses, calls a service, and shows a message."""

from discord import app_commands

from bot.commands import admin, events, help, history, preferences, privacy, scores, share, table
from bot.commands.framework.dispatch import Commands
from bot.commands.framework.options import shared_choices
from bot.messages.game_ui import GameUis

_MODULES = (table, help, scores, share, history, preferences, events, privacy, admin)

SHARED_CONTROLS = {verb: handle for module in _MODULES for verb, handle in module.CONTROLS.items()}


def shared_commands(games: GameUis) -> Commands:
    """An option called `game` or `mode` offers those of these games."""
    commands = [command for module in _MODULES for command in module.COMMANDS]
    within = (each for group in commands if isinstance(group, app_commands.Group) for each in group.commands)
    for command in (*commands, *within):
        for option, choices in shared_choices(games).items():
            if isinstance(command, app_commands.Command) and command.get_parameter(option):
                app_commands.choices(**{option: choices})(command)
    return commands
