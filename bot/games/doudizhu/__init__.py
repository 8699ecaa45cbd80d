"""Dou Dizhu in Discord."""

from bot.commands.framework.dispatch import Commands, Controls
from bot.games.doudizhu import commands
from bot.games.doudizhu.challenge import commands as challenge
from bot.games.doudizhu.puzzles import commands as puzzles

UI = commands.UI
TYPIST = commands.DouDizhuTypist()
COMMANDS: Commands = [*commands.COMMANDS, *challenge.COMMANDS, *puzzles.COMMANDS]
CONTROLS: Controls = {**challenge.CONTROLS, **puzzles.CONTROLS}
