"""A table's own thread, and the line in the channel that leads to it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.content import Content
from bot.delivery import permissions, threads
from bot.delivery.interaction import Responder
from bot.delivery.live_message import Destination, LiveMessage, Whereabouts
from bot.delivery.rest import FAILURES
from bot.locales import speaking
from bot.messages.kit.components import note
from bot.messages.table.line import line_message, thread_name
from bot.presenters.context import PresenterContext
from bot.tables.runner import TableRunner
from bot.tables.table import Table
from engine.refusal import Refusal
from storage.db.errors import Unavailable

log = logging.getLogger(__name__)

SECONDS_BEFORE_ARCHIVING = 60  # since nothing in it can be edited afterwards
SECONDS_BEFORE_RETRY = 10
SECONDS_TO_LET_IN = 30


class TableThread(Destination):
    """For a table with none, it does nothing."""

    def __init__(self, runner: TableRunner, context: PresenterContext) -> None:
        self._runner = runner
        self._context = context
        self._rest, self._tasks = context.delivery.rest, context.delivery.tasks
        self._shut_out = False
        # After a restart they are in it already, unless it was still being filled.
        plan = runner.table.arrangement
        filled = runner.table.message_id and not (plan and plan.gathering)
        self._members = {person.user_id for person in runner.table.people if filled}
        self._line = self._new_line() if runner.table.own_thread else None

    @property
    def line_id(self) -> int | None:
        return self._line.id if self._line else None

    @property
    def whereabouts(self) -> Whereabouts | None:
        return self._line.whereabouts if self._line else None

    def take_over(self, whereabouts: Whereabouts | None) -> None:
        if self._line and whereabouts:
            self._line.take_over(whereabouts)

    def refresh(self) -> None:
        table = self._runner.table
        if self._line:
            self._line.refresh()
        if table.in_own_thread:
            for user_id in {person.user_id for person in table.people} - self._members:
                self._members.add(user_id)
                self._tasks.run(self._let_in(user_id))

    async def open(self, request: Responder | None = None) -> None:
        """Answer the request with the line, and move the table into a thread under it, or else stay put."""
        try:
            if request and self._line:
                await self._line.post(request)
        finally:
            obstacle = await self._move_in()
        if request and obstacle:
            await request.send(note(obstacle))

    def close(self) -> None:
        table, rest = self._runner.table, self._rest
        line, self._line = self._line, None
        if line and table.awaits_thread:
            line.retire(None)
        elif line:
            line.conclude(self._draw())
        if table.in_own_thread:
            thread_id = table.venue.channel_id
            self._tasks.later(
                SECONDS_BEFORE_ARCHIVING, lambda: _if_possible(threads.archive(rest, thread_id))
            )

    def notice(self, request: Responder) -> None:
        """A click in the channel shows whether the bot may write there again."""
        if request.origin.channel_id == self._runner.table.line_channel_id:
            self._shut_out = bool(request.origin.bot_lacks)

    def notice_deleted(self, message_ids: set[int]) -> None:
        if self._line and self._line.id in message_ids:
            self._line.vanish()

    def channel_id(self) -> int | None:
        return None if self._shut_out else self._runner.table.line_channel_id

    def changed(self, message: LiveMessage) -> None:
        if self.line_id != self._runner.table.line_id:
            self._tasks.run(self._save_line())

    def refused(self, error: discord.HTTPException) -> None:
        self._shut_out = True

    async def _let_in(self, user_id: int) -> None:
        """An event's thread is private, so its players cannot do without this."""
        table = self._runner.table
        try:
            await threads.add_member(self._rest, table.venue.channel_id, user_id, SECONDS_TO_LET_IN)
        except FAILURES as error:
            if table.arrangement and not isinstance(error, discord.NotFound):  # who has left the server
                await self._runner.abandon()

    def _new_line(self) -> LiveMessage:
        return LiveMessage(self._context.delivery, self, self._draw, self._runner.table.line_id)

    def _draw(self) -> Content:
        with speaking(self._runner.language):
            return line_message(self._context.drawing(self._runner.snapshot()))

    async def _move_in(self) -> str:
        """Returns why it could not, if it knows."""
        venue, line = self._runner.table.venue, self._line
        with speaking(self._runner.language):
            name = thread_name(self._context.drawing(self._runner.snapshot()))
        obstacle = ""
        if line and line.id:
            try:
                thread_id = await threads.open_thread_under(self._rest, venue.channel_id, line.id, name)
            except FAILURES as error:
                log.info("A table stays in its channel: %s", error)
                obstacle = permissions.thread_refused(getattr(error, "code", 0) == threads.TOO_MANY_THREADS)
            else:
                venue = replace(venue, channel_id=thread_id, parent_id=venue.channel_id)
        if line and not venue.parent_id:
            self._line = None
            line.retire(None)
        await self._settle(lambda table: replace(table, venue=venue, own_thread=bool(venue.parent_id)))
        return obstacle

    async def _settle(self, change: Callable[[Table], Table]) -> None:
        """The table has no message until this is done."""
        try:
            with suppress(Refusal):
                await self._runner.amend(change)
        except Unavailable:
            self._tasks.later(SECONDS_BEFORE_RETRY, lambda: self._settle(change))

    async def _save_line(self) -> None:
        with suppress(Refusal, Unavailable):
            await self._runner.amend(lambda table: replace(table, line_id=self.line_id))


async def _if_possible(call: Awaitable[None]) -> None:
    """Play goes on without it."""
    with suppress(*FAILURES):
        await call
