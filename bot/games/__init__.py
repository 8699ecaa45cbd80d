"""All that Discord knows of each game. Shared code is handed these, and never imports them."""

from bot.commands import SHARED_CONTROLS, shared_commands
from bot.commands.framework.router import Router
from bot.games import doudizhu, guandan, typed, zhajinhua
from bot.messages.game_ui import GameUis

_GAMES = doudizhu, zhajinhua, guandan

GAME_UIS: GameUis = {game.UI.game.name: game.UI for game in _GAMES}
COMMANDS = [
    *(command for game in _GAMES for command in game.COMMANDS),
    *typed.commands({game.UI.game.name: game.TYPIST for game in (doudizhu, guandan)}),
    *shared_commands(GAME_UIS),
]
CONTROLS = Router(
    SHARED_CONTROLS | {verb: handle for game in _GAMES for verb, handle in game.CONTROLS.items()}
)
