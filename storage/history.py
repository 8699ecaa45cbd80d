"""The hands that one account has sat in."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.hands import Status
from storage.schema import hand_seats, hands


class PastHand(NamedTuple):
    id: int
    game: str
    practice: bool
    ended_at: int
    role: str
    won: bool
    chips: int


_NEWEST_FIRST = (
    select(*hands.c["id", "game", "practice", "ended_at"], *hand_seats.c["role", "won", "chips"])
    .join_from(hand_seats, hands)
    .order_by(hand_seats.c.hand_id.desc())
)


async def settled(
    db: AsyncConnection, account_id: int, skip: int = 0, count: int | None = None
) -> list[PastHand]:
    query = _NEWEST_FIRST.where(hand_seats.c.account_id == account_id, hands.c.status == Status.SETTLED)
    return [PastHand(*row) for row in await db.execute(query.offset(skip).limit(count))]


async def is_playing(db: AsyncConnection, account_id: int) -> bool:
    """An account has one seat at a time, so only its newest hand can be live."""
    newest = _NEWEST_FIRST.with_only_columns(hands.c.status).where(hand_seats.c.account_id == account_id)
    return bool(await db.scalar(newest.limit(1)) == Status.LIVE)
