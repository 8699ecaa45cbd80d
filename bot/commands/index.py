"""Every command and every control."""

from bot.commands import admin, doudizhu, help, history, preferences, privacy, scores, table, zhajinhua
from bot.commands.boundary import Commands
from bot.commands.controls import Router

_MODULES = (doudizhu, zhajinhua, table, help, scores, history, preferences, privacy, admin)

COMMANDS: Commands = [command for module in _MODULES for command in module.COMMANDS]
CONTROLS = Router({verb: handle for module in _MODULES for verb, handle in module.CONTROLS.items()})
