"""The hand log: what was dealt, to whom, and every move since."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import ledger
from storage.schema import accounts, hand_seats, hands, moves


class Status(StrEnum):
    LIVE = "live"
    SETTLED = "settled"
    VOID = "void"


class Actor(StrEnum):
    """Who chose a move."""

    PERSON = "person"
    COMPUTER = "computer"
    AUTOPILOT = "autopilot"
    FORCED = "forced"  # a pass for a person who was there, and had no answer
    CLOCK = "clock"


class Header(NamedTuple):
    guild_id: int
    game: str
    rules_version: int
    rules: str  # JSON
    stake: int
    opener: int
    decks: bytes
    seed: str
    salt: int
    practice: bool
    dealt_at: int


class NewSeat(NamedTuple):
    account_id: int | None
    level: str | None
    stack: int


class Result(NamedTuple):
    chips: int
    won: bool
    role: str
    stats: Mapping[str, int]


class Move(NamedTuple):
    hand_id: int
    number: int
    seat: int
    action: str
    actor: str


class LoggedSeat(NamedTuple):
    account_id: int | None
    user_id: int | None  # None for a computer, and for a player who had their data deleted
    name: str | None
    level: str | None
    stack: int
    chips: int | None


class LoggedHand(NamedTuple):
    id: int
    header: Header
    status: Status
    seats: list[LoggedSeat]
    moves: list[Move]


_BEGIN = insert(hands).returning(hands.c.id)
_SEAT = insert(hand_seats)
_MOVE = insert(moves)
_END = update(hands).where(hands.c.id == bindparam("hand"), hands.c.status == Status.LIVE)
_SCORE = update(hand_seats).where(
    hand_seats.c.hand_id == bindparam("hand"), hand_seats.c.seat == bindparam("place")
)


async def begin(db: AsyncConnection, header: Header, sitters: Sequence[NewSeat]) -> int:
    """Log a deal, and hold the chips that it may take."""
    hand_id: int = (await db.execute(_BEGIN, {**header._asdict(), "status": Status.LIVE})).scalar_one()
    await db.execute(
        _SEAT, [{"hand_id": hand_id, "seat": seat, **sitter._asdict()} for seat, sitter in enumerate(sitters)]
    )
    if not header.practice:
        await ledger.hold(db, {sitter.account_id: sitter.stack for sitter in sitters if sitter.account_id})
    return hand_id


async def append(db: AsyncConnection, played: Sequence[Move]) -> None:
    await db.execute(_MOVE, [move._asdict() for move in played])


async def settle(db: AsyncConnection, hand_id: int, results: Sequence[Result], at: int) -> None:
    if not await _end(db, hand_id, Status.SETTLED, at):
        raise ValueError(f"hand {hand_id} has already ended")
    rows = [{"hand": hand_id, "place": seat, **result._asdict()} for seat, result in enumerate(results)]
    await db.execute(_SCORE, rows)


async def pay(db: AsyncConnection, guild_id: int, hand_id: int, payouts: Mapping[int, int], at: int) -> None:
    """Release what a hand held from these accounts, and move what they won or lost."""
    await ledger.hold(db, dict.fromkeys(payouts, 0))
    await ledger.post(db, guild_id, ledger.Kind.HAND, hand_id, payouts, at)


async def void(db: AsyncConnection, hand_id: int, at: int) -> None:
    """End a hand unscored, if it is live, and give back what it held."""
    if await _end(db, hand_id, Status.VOID, at):
        sitters = select(hand_seats.c.account_id).where(hand_seats.c.hand_id == hand_id)
        await db.execute(update(accounts).where(accounts.c.id.in_(sitters)).values(held=0))


async def _end(db: AsyncConnection, hand_id: int, status: Status, at: int) -> bool:
    return bool((await db.execute(_END, {"hand": hand_id, "status": status, "ended_at": at})).rowcount)


async def load(db: AsyncConnection, hand_ids: Collection[int]) -> dict[int, LoggedHand]:
    seats: defaultdict[int, list[LoggedSeat]] = defaultdict(list)
    for hand_id, *seat in await db.execute(
        select(*hand_seats.c["hand_id", "account_id"], *accounts.c["user_id", "name"])
        .add_columns(*hand_seats.c["level", "stack", "chips"])
        .outerjoin_from(hand_seats, accounts)
        .where(hand_seats.c.hand_id.in_(hand_ids))
        .order_by(*hand_seats.primary_key)
    ):
        seats[hand_id].append(LoggedSeat(*seat))

    played: defaultdict[int, list[Move]] = defaultdict(list)
    for move in await db.execute(
        select(moves).where(moves.c.hand_id.in_(hand_ids)).order_by(*moves.primary_key)
    ):
        played[move.hand_id].append(Move(*move))

    rows = await db.execute(
        select(*hands.c[("id", "status", *Header._fields)]).where(hands.c.id.in_(hand_ids))
    )
    return {
        hand_id: LoggedHand(hand_id, Header(*header), Status(status), seats[hand_id], played[hand_id])
        for hand_id, status, *header in rows
    }
