"""The double-entry ledger: the only way that a balance changes."""

from collections.abc import Mapping
from enum import StrEnum

from sqlalchemy import bindparam, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import accounts, ledger

HOUSE = 0

_ENTER = insert(ledger)
_THE_ACCOUNT = update(accounts).where(accounts.c.id == bindparam("account"))
_ADD_CHIPS = _THE_ACCOUNT.values(chips=accounts.c.chips + bindparam("amount"))
_SET_HELD = _THE_ACCOUNT.values(held=bindparam("amount"))


class Kind(StrEnum):
    START = "start"
    HAND = "hand"
    DAILY = "daily"
    ADJUSTMENT = "adjustment"  # by a moderator
    FORFEIT = "forfeit"  # on deleting an account


async def post(
    db: AsyncConnection,
    guild_id: int,
    kind: Kind,
    key: object,
    amounts: Mapping[int, int],
    at: int,
    note: str = "",
) -> None:
    """Pay each account its amount, with the house on the other side. A key can be posted once."""
    common = {"guild_id": guild_id, "posting": f"{kind}:{key}", "kind": kind, "note": note, "at": at}
    entries = {**amounts, HOUSE: -sum(amounts.values())}
    await db.execute(_ENTER, [{**common, "account_id": who, "amount": n} for who, n in entries.items()])
    await db.execute(_ADD_CHIPS, [{"account": who, "amount": n} for who, n in amounts.items()])


async def hold(db: AsyncConnection, amounts: Mapping[int, int]) -> None:
    """Set aside what a hand may take from each account; 0 releases it."""
    await db.execute(_SET_HELD, [{"account": who, "amount": n} for who, n in amounts.items()])
