"""Each player's record at each game, for a season and for all time."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from math import floor
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, literal, select, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.accounts import FOR_GOOD
from storage.schema import accounts, standings

ALL_TIME = 0  # as a season


class Order(StrEnum):
    RATING = "rating"
    CHIPS = "chips"

    @property
    def column(self) -> str:
        return "rating" if self is Order.RATING else "winnings"


class Standing(NamedTuple):
    account_id: int
    game: str  # here and below, the name of a pool of ratings
    season: int
    guild_id: int
    rating: float
    doubt: float  # the rating's standard deviation
    chips: int = 0  # won less lost
    hands: int = 0
    wins: int = 0
    streak: int = 0  # negative for losses
    best_streak: int = 0
    stats: Mapping[str, int] = {}  # counts that the game names
    roles: Mapping[str, Sequence[int]] = {}  # hands and wins
    trail: Sequence[int] = ()  # earlier ratings, evenly spaced from the first hand on
    hands_to_go: int = 0  # until it is on the boards
    winnings: int = 0  # the part of `chips` that counts there
    taken: Mapping[str, Sequence[float]] = {}  # the points and chips by which it is up on each opponent
    best_title: int = 0  # the highest so far
    reserve: Sequence[float] | None = None  # points and chips that do not count yet, and hands until they do


class LeaderboardKey(NamedTuple):
    guild_id: int
    game: str
    season: int
    order: Order


class LeaderboardRow(NamedTuple):
    place: int  # shared by those whose figures read alike
    position: int  # in the list, from 0
    account_id: int
    name: str
    rating: float
    winnings: int
    hands: int
    wins: int


_OF_ACCOUNTS = select(standings).where(
    standings.c.account_id.in_(bindparam("ids", expanding=True)),
    standings.c.game == bindparam("game"),
    standings.c.season.in_([literal(ALL_TIME), bindparam("season")]),
)
# As text, since SQLite and PostgreSQL spell this alike but SQLAlchemy has a construct for each.
_SAVE = text(
    f"INSERT INTO standings ({', '.join(Standing._fields)}) VALUES (:{', :'.join(Standing._fields)}) "
    "ON CONFLICT (account_id, game, season) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in Standing._fields[4:])
).bindparams(*(bindparam(column.name, type_=column.type) for column in standings.c))
_ENTRIES = select(
    standings.c.account_id, accounts.c.name, *standings.c["rating", "winnings", "hands", "wins"]
)


async def load(db: AsyncConnection, account_ids: Collection[int], game: str, season: int) -> list[Standing]:
    """For the season and for all time, as far as these accounts have any."""
    rows = await db.execute(_OF_ACCOUNTS, {"ids": list(account_ids), "game": game, "season": season})
    return [Standing(*row) for row in rows]


async def save(db: AsyncConnection, changed: Iterable[Standing]) -> None:
    await db.execute(_SAVE, [standing._asdict() for standing in changed])


async def of_account(db: AsyncConnection, account_id: int) -> list[Standing]:
    rows = await db.execute(select(standings).where(standings.c.account_id == account_id))
    return [Standing(*row) for row in rows]


async def erase(db: AsyncConnection, account_id: int) -> None:
    await db.execute(delete(standings).where(standings.c.account_id == account_id))


async def size(db: AsyncConnection, board: LeaderboardKey) -> int:
    return await _count(db, board)


async def players(db: AsyncConnection, guild_id: int, game: str, season: int) -> int:
    """On the boards or not."""
    played = select(func.count()).select_from(standings)
    return await db.scalar(played.filter_by(guild_id=guild_id, game=game, season=season)) or 0


async def page(db: AsyncConnection, board: LeaderboardKey, skip: int, count: int) -> list[LeaderboardRow]:
    best_first = standings.c[board.order.column].desc(), standings.c.account_id.desc()
    # Skipping is done on the index alone, and only the rows that are shown are read.
    ids = select(standings.c.account_id).where(*_on(board), standings.c.guild_id == board.guild_id)
    ids = ids.where(standings.c.account_id.not_in(_banned(board)))
    shown = list(await db.scalars(ids.order_by(*best_first).offset(skip).limit(count)))
    rows = {row.account_id: row for row in await db.execute(_entries(board, shown))}
    listed: list[LeaderboardRow] = []
    for position, row in enumerate((rows[who] for who in shown), skip):
        figure = getattr(row, board.order.column)
        if not listed:
            shared = await place(db, board, figure)
        elif whole(figure) != whole(getattr(listed[-1], board.order.column)):
            shared = position + 1
        listed.append(LeaderboardRow(shared, position, *row))
    return listed


async def entry_of(db: AsyncConnection, board: LeaderboardKey, account_id: int) -> LeaderboardRow | None:
    if not (row := (await db.execute(_entries(board, [account_id]))).first()):
        return None
    column, figure = standings.c[board.order.column], getattr(row, board.order.column)
    tied_ahead = tuple_(column, standings.c.account_id) > (figure, account_id), column < _above(board, figure)
    shared = await place(db, board, figure)
    return LeaderboardRow(shared, shared - 1 + await _count(db, board, *tied_ahead), *row)


async def place(db: AsyncConnection, board: LeaderboardKey, figure: float) -> int:
    """Where an account with this rating, or these winnings, stands."""
    return await _count(db, board, standings.c[board.order.column] >= _above(board, figure)) + 1


def whole(figure: float) -> int:
    """As it is shown and ranked."""
    return floor(figure + 0.5)


async def for_export(db: AsyncConnection, guild_id: int, season: int) -> Sequence[Any]:
    """One row for each player and game, best first. `_fields` names the columns."""
    figures = standings.c["rating", "chips", "hands", "wins", "best_streak", "stats"]
    query = (
        select(standings.c.game, *accounts.c["user_id", "name"], accounts.c.chips.label("balance"), *figures)
        .join_from(standings, accounts)
        .where(standings.c.guild_id == guild_id, standings.c.season == season)
        .order_by(standings.c.game, standings.c.rating.desc(), standings.c.account_id.desc())
    )
    # In parts, so that a large server does not hold up the event loop.
    return [row async for rows in (await db.stream(query)).partitions(500) for row in rows]


async def _count(db: AsyncConnection, board: LeaderboardKey, *which: ColumnElement[bool]) -> int:
    """Taking the banned off afterwards is twice as fast as asking of each row."""
    everyone = select(func.count()).where(*_on(board), standings.c.guild_id == board.guild_id, *which)
    banned = select(func.count()).where(*_on(board), standings.c.account_id.in_(_banned(board)), *which)
    return await db.scalar(select(everyone.scalar_subquery() - banned.scalar_subquery())) or 0


def _above(board: LeaderboardKey, figure: float) -> float:
    """The least figure that reads higher."""
    return whole(figure) + (0.5 if board.order is Order.RATING else 1)


def _on(board: LeaderboardKey) -> list[ColumnElement[bool]]:
    """Without the server, so that a query for a few accounts goes by them and not through the board."""
    return [standings.c.game == board.game, standings.c.season == board.season, standings.c.hands_to_go == 0]


def _banned(board: LeaderboardKey) -> Select[tuple[int]]:
    return select(accounts.c.id).filter_by(guild_id=board.guild_id, banned_until=FOR_GOOD)


def _entries(board: LeaderboardKey, account_ids: Collection[int]) -> Any:
    return _ENTRIES.join_from(standings, accounts).where(
        standings.c.account_id.in_(account_ids),
        *_on(board),
        accounts.c.banned_until.is_distinct_from(FOR_GOOD),
    )
