"""What outlives a deleted account, so that deleting is no way to start afresh."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import tombstones


class Tombstone(NamedTuple):
    chips: int  # that the next account opens with
    banned_until: int | None
    daily_on: int | None


_FIELDS = tombstones.c[Tombstone._fields]


async def add(db: AsyncConnection, guild_id: int, user_id: int, tombstone: Tombstone) -> None:
    key = {"guild_id": guild_id, "fingerprint": _fingerprint(guild_id, user_id)}
    await db.execute(insert(tombstones), {**key, **tombstone._asdict()})


async def find(db: AsyncConnection, guild_id: int, user_id: int) -> Tombstone | None:
    row = (await db.execute(select(*_FIELDS).where(_of(guild_id, user_id)))).first()
    return Tombstone(*row) if row else None


async def take(db: AsyncConnection, guild_id: int, user_id: int) -> Tombstone | None:
    row = (await db.execute(delete(tombstones).where(_of(guild_id, user_id)).returning(*_FIELDS))).first()
    return Tombstone(*row) if row else None


async def count_banned(db: AsyncConnection, guild_id: int, now: int) -> int:
    banned = tombstones.c.guild_id == guild_id, tombstones.c.banned_until > now
    return await db.scalar(select(func.count()).where(*banned)) or 0


def _of(guild_id: int, user_id: int) -> ColumnElement[bool]:
    return (tombstones.c.guild_id == guild_id) & (tombstones.c.fingerprint == _fingerprint(guild_id, user_id))


def _fingerprint(guild_id: int, user_id: int) -> str:
    return sha256(f"{guild_id}:{user_id}".encode()).hexdigest()
