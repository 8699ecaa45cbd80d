"""After a crash, one message mentions the players of all a channel's tables.

Discord's limit would make a message for each table take half a minute on a busy bot.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Protocol

from bot.content import Content
from bot.delivery.live_message import DeliveryContext, Destination, LiveMessage
from bot.delivery.rate_limiter import Urgency
from bot.locales import speaking
from bot.messages.table import public
from bot.tables.people import Person
from bot.tables.runner import TableRunner

SECONDS_IT_STAYS = 120


class Interrupted(Protocol):
    """What the notice needs of a table's presenter."""

    runner: TableRunner

    @property
    def cut_off(self) -> list[Person]: ...


class RestartNotice:
    """It is never edited. It goes once all its players are back, or after a while."""

    def __init__(
        self, delivery: DeliveryContext, destination: Destination, tables: Sequence[Interrupted]
    ) -> None:
        self._tables = tables
        self._content: Content | None = None
        first = delivery._replace(delayed=self._holding_clocks, urgency=Urgency.FIRST)
        self.message = LiveMessage(first, destination, self._render)
        asyncio.get_running_loop().call_later(SECONDS_IT_STAYS, self._end)

    @property
    def pending(self) -> bool:
        return bool(self._tables) and not self.message.id

    def _end(self) -> None:
        self._tables = ()
        self.message.retire(None)

    def _render(self) -> Content | None:
        people = [person for table in self._tables for person in table.cut_off]
        if not people:
            self._tables, self._content = (), None
        elif not self.message.id:
            with speaking(self._tables[0].runner.language):
                self._content = public.restart_notice(people)
        return self._content

    @asynccontextmanager
    async def _holding_clocks(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as holds:
            for table in () if self.message.id else self._tables:
                user_ids = [person.user_id for person in table.cut_off]
                await holds.enter_async_context(table.runner.hold_clock(user_ids))
            yield
