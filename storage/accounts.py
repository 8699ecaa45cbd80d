"""One account for each player and server."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import ledger
from storage.schema import accounts

FOR_GOOD = 2**62  # as the end of a ban


@dataclass(frozen=True, slots=True)
class Preferences:
    language: str | None = None  # None follows the player's Discord
    panel_by_dm: bool = False
    auto_pass: bool = False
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


_PREFERENCES = TypeAdapter(Preferences)
_FIND = select(accounts).where(
    accounts.c.guild_id == bindparam("guild"), accounts.c.user_id == bindparam("user")
)
_BALANCES = select(accounts.c.id, accounts.c.chips).where(accounts.c.id.in_(bindparam("ids", expanding=True)))


async def find(db: AsyncConnection, guild_id: int, user_id: int) -> Account | None:
    row = (await db.execute(_FIND, {"guild": guild_id, "user": user_id})).first()
    return _account(row) if row else None


async def create(db: AsyncConnection, guild_id: int, user_id: int, name: str, chips: int, at: int) -> None:
    values = {"guild_id": guild_id, "user_id": user_id, "name": name, "preferences": "{}"}
    created = await db.execute(insert(accounts).returning(accounts.c.id), {**values, "chips": 0, "held": 0})
    account_id = created.scalar_one()
    await ledger.post(db, guild_id, ledger.Kind.START, account_id, {account_id: chips}, at)


async def rename(db: AsyncConnection, account_id: int, name: str) -> None:
    await db.execute(update(accounts).where(accounts.c.id == account_id).values(name=name))


async def set_preferences(db: AsyncConnection, account_id: int, preferences: Preferences) -> None:
    text = _PREFERENCES.dump_json(preferences, exclude_defaults=True).decode()
    await db.execute(update(accounts).where(accounts.c.id == account_id).values(preferences=text))


async def balances(db: AsyncConnection, account_ids: Collection[int]) -> dict[int, int]:
    return {row.id: row.chips for row in await db.execute(_BALANCES, {"ids": list(account_ids)})}


def _account(row: Row[Any]) -> Account:
    preferences = _PREFERENCES.validate_json(row.preferences)
    return Account(row.id, row.user_id, row.name, row.chips, row.held, preferences, row.banned_until)
