"""Which puzzle a player gets, and what solving it is worth. A position and its moves are only text here."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple, Protocol, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.accounts import Accounts
from bot.tables.people import Member
from engine.refusal import MoveReason, Refusal
from storage import accounts, puzzles
from storage.db.database import Database
from storage.puzzles import Aid, Attempt, Progress, Track

Answer = TypeVar("Answer")

TOP_GRADE = 5
RUNGS_A_GRADE = 2
THINKERS = 2

_POINTS_A_GRADE = {Aid.NONE: 10, Aid.UNDO: 6, Aid.HINT: 4, Aid.SHOWN: 1}
_CLIMB = {Aid.NONE: 1, Aid.UNDO: 0, Aid.HINT: -1, Aid.SHOWN: -1}
_SPACING = 389  # between the places in the collection where players start, so that few meet the same puzzles


class Collection(Protocol):
    def of_the_day(self, day: int) -> tuple[str, int]:
        """A position and its grade."""

    def on_the_ladder(self, grade: int, number: int) -> str: ...


class Sitting(NamedTuple):
    """A player at a puzzle."""

    attempt: Attempt
    progress: Progress


def worth(attempt: Attempt) -> int:
    return attempt.grade * _POINTS_A_GRADE[attempt.aid]


def ladder_grade(progress: Progress) -> int:
    return 1 + progress.rung // RUNGS_A_GRADE


class Puzzles:
    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts
        self._thinking = asyncio.Semaphore(THINKERS)

    async def think(self, work: Callable[[], Answer]) -> Answer:
        """Off the event loop, and on few threads, so that a crowd here leaves some for the tables."""
        async with self._thinking:
            return await asyncio.to_thread(work)

    async def open(self, member: Member, collection: Collection, day: int) -> Sitting:
        """The day's puzzle or, once that is solved, the ladder's."""
        async with self._changing(member) as (db, account_id):
            attempt = await puzzles.attempt(db, account_id, Track.DAILY)
            if not attempt or attempt.day != day:
                return await _start(db, account_id, Track.DAILY, *collection.of_the_day(day), day)
            if not attempt.solved:
                return Sitting(attempt, await puzzles.progress(db, account_id))
            return await _ladder(db, account_id, collection)

    async def ladder(self, member: Member, collection: Collection, skip: int | None = None) -> Sitting:
        """The puzzle that they are on, or the next. `skip` is the step of one that they give up."""
        async with self._changing(member) as (db, account_id):
            return await _ladder(db, account_id, collection, skip)

    async def set_up(self, member: Member, position: str) -> Sitting:
        async with self._changing(member) as (db, account_id):
            return await _start(db, account_id, Track.TYPED, position, grade=0)

    async def find(self, member: Member, account_id: int, track: int) -> Sitting:
        """For a control, which names the account that it was drawn for."""
        account = await self._accounts.admit(member)
        if account.id != account_id or track not in list(Track):
            raise Refusal(MoveReason.UNKNOWN_ACTION)
        async with self._database.read(brief=True) as db:
            return await _sitting(db, account_id, track)

    async def record(self, of: Attempt, moves: Sequence[str], solved: bool, aid: Aid) -> Sitting:
        """What came of a press, unless another press on the same position came first."""
        async with self._database.write(brief=True) as db:
            attempt, progress = sitting = await _sitting(db, of.account_id, of.track)
            if attempt.step != of.step or attempt.solved:
                return sitting
            step = attempt.step + (list(moves) != list(attempt.moves))
            attempt = attempt._replace(step=step, moves=moves, solved=solved, aid=max(attempt.aid, aid))
            await puzzles.save_attempt(db, attempt)
            if solved and attempt.grade:
                progress = progress._replace(
                    points=progress.points + worth(attempt), solved=progress.solved + 1
                )
                progress = _climbed(progress, _CLIMB[attempt.aid] if attempt.track is Track.LADDER else 0)
                await puzzles.save_progress(db, progress)
            return Sitting(attempt, progress)

    @asynccontextmanager
    async def _changing(self, member: Member) -> AsyncIterator[tuple[AsyncConnection, int]]:
        account = await self._accounts.admit(member)
        async with self._database.write(brief=True) as db:
            if not await accounts.get(db, member.guild_id, account.id):  # deleted a moment ago
                raise Refusal(MoveReason.UNKNOWN_ACTION)
            yield db, account.id


async def _sitting(db: AsyncConnection, account_id: int, track: int) -> Sitting:
    if not (attempt := await puzzles.attempt(db, account_id, track)):
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    return Sitting(attempt, await puzzles.progress(db, account_id))


async def _ladder(
    db: AsyncConnection, account_id: int, collection: Collection, skip: int | None = None
) -> Sitting:
    attempt = await puzzles.attempt(db, account_id, Track.LADDER)
    progress = await puzzles.progress(db, account_id)
    if attempt and not attempt.solved:
        if attempt.step != skip:
            return Sitting(attempt, progress)
        progress = _climbed(progress, -1)
    grade = ladder_grade(progress)
    dealt = progress.dealt.get(str(grade), 0)
    await puzzles.save_progress(db, progress._replace(dealt={**progress.dealt, str(grade): dealt + 1}))
    position = collection.on_the_ladder(grade, account_id * _SPACING + dealt)
    return await _start(db, account_id, Track.LADDER, position, grade)


async def _start(
    db: AsyncConnection, account_id: int, track: Track, position: str, grade: int, day: int | None = None
) -> Sitting:
    last = await puzzles.attempt(db, account_id, track)
    attempt = Attempt(account_id, track, last.step + 1 if last else 0, position, grade, day)
    await puzzles.save_attempt(db, attempt)
    return Sitting(attempt, await puzzles.progress(db, account_id))


def _climbed(progress: Progress, rungs: int) -> Progress:
    return progress._replace(rung=min(max(progress.rung + rungs, 0), TOP_GRADE * RUNGS_A_GRADE - 1))
