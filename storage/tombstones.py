"""What outlives a deleted account, so that deleting is no way to start afresh."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import tombstones


class Tombstone(NamedTuple):
    chips: int  # that the next account opens with
    banned_until: int | None
    daily_on: int | None


_FIELDS = tombstones.c[Tombstone._fields]
_THE_ONE = [column == bindparam(column.name) for column in tombstones.c["guild_id", "fingerprint"]]
_FIND = select(*_FIELDS).where(*_THE_ONE)
_TAKE = delete(tombstones).where(*_THE_ONE).returning(*_FIELDS)


async def add(db: AsyncConnection, guild_id: int, user_id: int, tombstone: Tombstone) -> None:
    await db.execute(insert(tombstones), {**_key(guild_id, user_id), **tombstone._asdict()})


async def find(db: AsyncConnection, guild_id: int, user_id: int) -> Tombstone | None:
    row = (await db.execute(_FIND, _key(guild_id, user_id))).first()
    return Tombstone(*row) if row else None


async def take(db: AsyncConnection, guild_id: int, user_id: int) -> Tombstone | None:
    row = (await db.execute(_TAKE, _key(guild_id, user_id))).first()
    return Tombstone(*row) if row else None


async def count_banned(db: AsyncConnection, guild_id: int, now: int) -> int:
    banned = tombstones.c.guild_id == guild_id, tombstones.c.banned_until > now
    return await db.scalar(select(func.count()).where(*banned)) or 0


def _key(guild_id: int, user_id: int) -> dict[str, object]:
    return {"guild_id": guild_id, "fingerprint": sha256(f"{guild_id}:{user_id}".encode()).hexdigest()}
