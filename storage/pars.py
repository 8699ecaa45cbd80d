"""What each server has learnt of par at each game: a few named weights, about no one player."""

from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import pars

Weights = Mapping[str, Sequence[float]]

_ROW = pars.c.guild_id == bindparam("server"), pars.c.game == bindparam("of")
_LOAD = select(pars.c.weights).where(*_ROW)
_SAVE = update(pars).where(*_ROW)


async def load(db: AsyncConnection, guild_id: int, game: str) -> Weights:
    return await db.scalar(_LOAD, {"server": guild_id, "of": game}) or {}


async def save(db: AsyncConnection, guild_id: int, game: str, weights: Weights) -> None:
    if not (await db.execute(_SAVE, {"server": guild_id, "of": game, "weights": weights})).rowcount:
        await db.execute(insert(pars), {"guild_id": guild_id, "game": game, "weights": weights})
