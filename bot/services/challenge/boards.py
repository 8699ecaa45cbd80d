"""Who did best on a day or in a month, and the closing of each day."""

import asyncio
import calendar
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.services import days
from bot.tasks import Tasks
from storage import challenges
from storage.challenges import Attempt, Placing
from storage.db.database import Database
from storage.db.errors import Unavailable
from storage.servers import ServerSettings

log = logging.getLogger(__name__)

BEST_DAYS = 10  # of a month, so that it is not won by turning up
SECONDS_BEFORE_RETRY = 60


class Board(NamedTuple):
    day: int
    whole_month: bool
    placings: list[Placing]

    def of(self, account_id: int | None) -> Placing | None:
        return next((each for each in self.placings if each.account_id == account_id), None)


class Standing(NamedTuple):
    place: int
    finishers: int
    streak: int


class Boards:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        settings: Callable[[int], ServerSettings],
        now: Callable[[], float],
        announce: Callable[[int, str, Board], Awaitable[bool]],
    ) -> None:
        """`announce` is given a channel, a language and the board of a day that has ended.

        It returns False to be asked again.
        """
        self._database = database
        self._tasks = tasks
        self._settings = settings
        self._now = now
        self._announce = announce
        self._closing = asyncio.Lock()  # many servers share a midnight

    async def start(self) -> None:
        async with self._database.read() as db:
            for guild_id, day in await challenges.still_open(db):
                if self._database.shards.owns(guild_id):
                    self.close_when_over(guild_id, day)

    async def board(self, guild_id: int, day: int, whole_month: bool = False) -> Board:
        covered = _month_of(day) if whole_month else range(day, day + 1)
        async with self._database.read() as db:
            return Board(day, whole_month, await challenges.placings(db, guild_id, covered, BEST_DAYS))

    async def standing(self, attempt: Attempt) -> Standing:
        placings = (await self.board(attempt.guild_id, attempt.day)).placings
        ahead = sum(each.total > (attempt.total or 0) for each in placings)
        async with self._database.read() as db:
            streak = await challenges.streak(db, attempt.account_id, attempt.day)
        return Standing(ahead + 1, len(placings), streak)

    async def best(self, own: Attempt) -> tuple[str, Attempt] | None:
        """The day's best player other than the one whose finished attempt this is."""
        board = await self.board(own.guild_id, own.day)
        if not (best := next((each for each in board.placings if each.account_id != own.account_id), None)):
            return None
        async with self._database.read(brief=True) as db:
            attempt = await challenges.find_attempt(db, best.account_id, own.day)
        return attempt and (best.name, attempt)

    def close_when_over(self, guild_id: int, day: int) -> None:
        today = days.today(self._settings(guild_id), self._now())
        if today.number > day:
            self._tasks.run(self._close(guild_id, day))
        else:  # and look again then, since the zone may have changed
            wait = today.ends_at - self._now() + 1
            self._tasks.later(wait, lambda: self._look_again(guild_id, day))

    async def _look_again(self, guild_id: int, day: int) -> None:
        self.close_when_over(guild_id, day)

    async def _close(self, guild_id: int, day: int) -> None:
        try:
            async with self._closing:
                if await self._announced(guild_id, day):
                    async with self._database.write() as db:
                        await challenges.close(db, guild_id, day)
                    return
        except Unavailable as error:
            log.warning("%s", error)
        self._tasks.later(SECONDS_BEFORE_RETRY, lambda: self._close(guild_id, day))

    async def _announced(self, guild_id: int, day: int) -> bool:
        async with self._database.read(brief=True) as db:
            challenge = await challenges.find(db, guild_id, day)
        settings, board = self._settings(guild_id), await self.board(guild_id, day)
        if not (challenge and settings.winners_channel and board.placings):
            return True
        return await self._announce(settings.winners_channel, settings.language or challenge.locale, board)


def _month_of(day: int) -> range:
    date = days.date_of(day)
    first = day - date.day + 1
    return range(first, first + calendar.monthrange(date.year, date.month)[1])
