"""A pool is the hands that are rated together: a game's, or those of one of its modes that is rated apart.

Standings and par are stored under its name, which for a game's main pool is the game's own.
"""

from engine.game import AnyGame


def pool_name(game: AnyGame, mode: str) -> str:
    return f"{game.name}-{mode}" if mode else game.name


def pools_of(game: AnyGame) -> list[str]:
    return [pool_name(game, mode) for mode in ("", *game.rated_apart)]


def game_and_mode(pool: str) -> tuple[str, str]:
    game, _, mode = pool.partition("-")
    return game, mode
