"""The pools of ratings, in words."""

from bot.locales import _
from bot.messages.game_ui import GameUi, GameUis
from bot.messages.kit.markdown import dots
from bot.scores.pools import game_and_mode, pools_of


def every_pool(games: GameUis) -> list[str]:
    return [pool for ui in games.values() for pool in pools_of(ui.game)]


def ui_of(games: GameUis, pool: str) -> GameUi:
    return games[game_and_mode(pool)[0]]


def mode_title(games: GameUis, pool: str) -> str:
    """Empty for a game's main pool."""
    game, mode = game_and_mode(pool)
    return mode and _(games[game].modes[mode].name)


def pool_title(games: GameUis, pool: str) -> str:
    return dots(_(ui_of(games, pool).title), mode_title(games, pool))
