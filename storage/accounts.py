"""One account for each player and server."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import ledger, tombstones
from storage.schema import accounts

FOR_GOOD = 2**62  # as the end of a ban


@dataclass(frozen=True, slots=True)
class Preferences:
    language: str | None = None  # None follows the player's Discord
    panel_by_dm: bool = False
    auto_pass: bool = True
    turn_mentions: bool = True


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    user_id: int
    name: str
    chips: int
    held: int
    preferences: Preferences
    banned_until: int | None
    daily_on: int | None
    returned: bool = False  # after deleting an account here

    def is_banned(self, now: float) -> bool:
        return self.banned_until is not None and self.banned_until > now


_PREFERENCES = TypeAdapter(Preferences)
_FIND = select(accounts).where(
    accounts.c.guild_id == bindparam("guild"), accounts.c.user_id == bindparam("user")
)
_CREATE = insert(accounts).returning(accounts.c.id)
_BY_IDS = select(accounts).where(accounts.c.id.in_(bindparam("ids", expanding=True)))


async def find(db: AsyncConnection, guild_id: int, user_id: int) -> Account | None:
    row = (await db.execute(_FIND, {"guild": guild_id, "user": user_id})).first()
    return _account(row) if row else None


async def get(db: AsyncConnection, guild_id: int, account_id: int) -> Account | None:
    """An account by its own number, unless it is another server's or has been deleted."""
    row = (await db.execute(select(accounts).where(accounts.c.id == account_id))).first()
    return _account(row) if row and row.guild_id == guild_id and row.user_id else None


async def in_every_server(db: AsyncConnection, user_id: int) -> dict[int, Account]:
    rows = await db.execute(select(accounts).where(accounts.c.user_id == user_id))
    return {row.guild_id: _account(row) for row in rows}


async def create(db: AsyncConnection, guild_id: int, user_id: int, name: str, chips: int, at: int) -> None:
    """Someone who had an account here before takes up where its tombstone leaves off."""
    values: dict[str, Any] = {"guild_id": guild_id, "user_id": user_id, "name": name, "preferences": "{}"}
    if tombstone := await tombstones.take(db, guild_id, user_id):
        chips = tombstone.chips
        values |= {"banned_until": tombstone.banned_until, "daily_on": tombstone.daily_on, "returned": True}
    created = await db.execute(_CREATE, {**values, "chips": 0, "held": 0})
    account_id = created.scalar_one()
    await ledger.post(db, guild_id, ledger.Kind.START, account_id, {account_id: chips}, at)


async def rename(db: AsyncConnection, guild_id: int, user_id: int, name: str) -> None:
    await db.execute(update(accounts).filter_by(guild_id=guild_id, user_id=user_id).values(name=name))


async def set_preferences(db: AsyncConnection, account_id: int, preferences: Preferences) -> None:
    text = _PREFERENCES.dump_json(preferences, exclude_defaults=True).decode()
    await db.execute(update(accounts).where(accounts.c.id == account_id).values(preferences=text))


async def set_ban(db: AsyncConnection, account_id: int, until: int | None) -> None:
    await db.execute(update(accounts).where(accounts.c.id == account_id).values(banned_until=until))


async def count_banned(db: AsyncConnection, guild_id: int, now: int) -> int:
    banned = accounts.c.guild_id == guild_id, accounts.c.banned_until > now
    return await db.scalar(select(func.count()).where(*banned)) or 0


async def banned(db: AsyncConnection, guild_id: int, now: int, skip: int, most: int) -> list[Account]:
    found = select(accounts).where(accounts.c.guild_id == guild_id, accounts.c.banned_until > now)
    found = found.order_by(accounts.c.name, accounts.c.id).offset(skip).limit(most)
    return [_account(row) for row in await db.execute(found)]


async def anonymise(db: AsyncConnection, account_id: int) -> None:
    blank = {"user_id": None, "name": "", "preferences": "{}", "banned_until": None, "daily_on": None}
    await db.execute(update(accounts).where(accounts.c.id == account_id).values(**blank, returned=False))


async def by_ids(db: AsyncConnection, account_ids: Collection[int]) -> dict[int, Account]:
    return {row.id: _account(row) for row in await db.execute(_BY_IDS, {"ids": list(account_ids)})}


def _account(row: Row[Any]) -> Account:
    preferences = _PREFERENCES.validate_json(row.preferences)
    return Account(
        row.id,
        row.user_id,
        row.name,
        row.chips,
        row.held,
        preferences,
        row.banned_until,
        row.daily_on,
        row.returned,
    )
