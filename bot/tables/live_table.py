"""A table that keeps its own time. Every change goes the same way: lock, decide, commit, swap, tell."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self

from bot.tables import playing, schedule, seating, terms
from bot.tables.computers import Computers
from bot.tables.load import LoadMonitor
from bot.tables.reasons import TableReason
from bot.tables.schedule import Due, Event
from bot.tables.snapshot import Snapshot, for_reader, snapshot
from bot.tables.store import TableStore
from bot.tables.table import Closure, News, Stage, Table
from bot.tables.timer import Timer
from bot.tasks import Tasks
from engine.game import AnyAction
from engine.refusal import Refusal
from storage.audit import AuditEntry
from storage.db.errors import Unavailable
from storage.hands import Actor, Move
from storage.servers import ServerSettings

log = logging.getLogger(__name__)

SECONDS_NOT_MISSED = 3

_COSTLY = (Event.TIME_OUT, Event.COUNTDOWN_ENDS, Event.IDLE)


@dataclass(frozen=True)
class RunnerContext:
    """What all runners share."""

    store: TableStore
    settings: Callable[[int], ServerSettings]
    computers: Computers
    load: LoadMonitor
    tasks: Tasks
    now: Callable[[], float]
    reachable: Callable[[int], Awaitable[bool]]  # whether a press in this server would be answered now
    pause: float  # before a computer moves


class LiveTable:
    def __init__(self, table: Table, context: RunnerContext, tell: Callable[[Self, Table], None]) -> None:
        """`tell` hears of each change, with the table as it was."""
        self.table = table
        self._context = context
        self._tell: Callable[[Any, Table], None] = tell
        self._lock = asyncio.Lock()
        self._timer = Timer(context.tasks)
        self._untold: list[int] = []  # whose messages are held up, once for each
        self._cut_off_until = -math.inf
        self._public: tuple[Table, Snapshot] | None = None

    @property
    def settings(self) -> ServerSettings:
        return self._context.settings(self.table.venue.guild_id)

    @property
    def language(self) -> str:
        """Of its public messages."""
        return self.settings.language or self.table.venue.locale

    def snapshot(self, user_id: int | None = None) -> Snapshot:
        """The table as this person may see it, or as anybody may."""
        if not self._public or self._public[0] is not self.table:
            self._public = self.table, snapshot(self.table, self.settings)
        public = self._public[1]
        return public if user_id is None else for_reader(public, self.table, user_id)

    @asynccontextmanager
    async def hold_clock(self, user_ids: Collection[int]) -> AsyncIterator[None]:
        """Around the wait to send these people a message. Their time does not run out before they have it."""
        began = time.monotonic()
        self._untold += user_ids
        try:
            yield
        finally:
            for user_id in user_ids:
                self._untold.remove(user_id)
            if self._waits_for_any(user_ids):
                await self.restart_clock(time.monotonic() - began)

    async def restart_clock(self, seconds_lost: float) -> None:
        """If the bot kept people waiting for long."""
        if seconds_lost > SECONDS_NOT_MISSED and schedule.seconds_allowed(self.table):
            await self._resume()

    def resume_in(self, seconds: float) -> None:
        """Until then, no clock that was running runs out."""
        self._cut_off_until = time.monotonic()
        self._context.tasks.later(seconds, self._resume)

    async def _resume(self) -> None:
        """Time has passed in which nobody could act, so every clock starts afresh."""
        with suppress(Refusal):
            async with self._changing() as table:
                self._swap(self._restarted(table))

    def keep_time(self) -> None:
        self._timer.set(schedule.next_due(self.table, self._context.pause), self._on_time)

    @asynccontextmanager
    async def _changing(self, by: int | None = None) -> AsyncIterator[Table]:
        async with self._lock:
            if self.table.stage is Stage.CLOSED:
                raise Refusal(TableReason.TABLE_CLOSED)
            if by is not None and self.table.seat_of(by) is None:
                raise Refusal(TableReason.NOT_SEATED)
            try:
                yield self.table if by is None else active(self.table)
            except Unavailable:
                # Nobody should lose a turn to our failure.
                self._timer.rest()
                self._swap(self._restarted(self.table))
                raise

    def _waits_for_any(self, user_ids: Collection[int]) -> bool:
        return any(person.user_id in user_ids for person in schedule.awaited(self.table))

    def _restarted(self, table: Table, dealing: int = 0) -> Table:
        return schedule.restarted(table, self._context.now(), dealing)

    def _swap(self, table: Table) -> None:
        before, self.table = self.table, table
        self.keep_time()
        self._tell(self, before)

    async def _save(self, table: Table, entry: AuditEntry | None = None) -> None:
        self._swap(await self._context.store.save(self.table, table, entry))

    async def _deal(self, table: Table, entry: AuditEntry | None = None) -> None:
        """The only way to a deal."""
        try:
            terms.check_allowed(table, self.settings)
        except Refusal:
            return await self._save(terms.ask_again(table, News.NOT_ALLOWED), entry)
        table = await self._context.store.deal(table, entry)
        animated = self._context.pause and table.stage is Stage.PLAYING
        return self._swap(self._restarted(table, schedule.DEALING_FRAMES if animated else 0))

    async def _move(
        self, table: Table, place: int, action: AnyAction, actor: Actor, entry: AuditEntry | None = None
    ) -> None:
        before, game = playing.live_hand(table), table.game
        table = playing.move(table, place, action, actor, time.monotonic())
        after = playing.live_hand(table)
        if game.stalled(after.state) and not (after.attended or table.arrangement):
            return await self._save(seating.close(table, Closure.NO_BIDS), entry)
        move = Move(before.id, before.moves, place, game.write_action(action), actor)
        table = await self._context.store.record(self.table, table, move, entry)
        same_turn = after.state.turn_number == before.state.turn_number
        return self._swap(active(table) if same_turn else self._restarted(table))

    async def _on_time(self, due: Due, lateness: float) -> None:
        self._context.load.note_timer(lateness)
        try:
            # Neither of these needs the lock: if the table has moved on by the end, the answer is dropped.
            action = (
                await self._context.computers.move_at(self.table, due.seat)
                if due is self._timer.due and due.event is Event.COMPUTER_MOVES
                else None
            )
            fair = await self._could_have_acted(due, lateness)
            async with self._changing() as table:
                if due is self._timer.due:
                    self._timer.due = None
                    if fair:
                        await self._happen(table, due, action)
                    else:
                        self._swap(self._restarted(table))
        except Exception as error:
            if self.table.stage is not Stage.CLOSED:
                log.warning(
                    "Table %s must wait: %s",
                    self.table.id,
                    error,
                    exc_info=not isinstance(error, Unavailable),
                )
                self._timer.rest()
                self.keep_time()

    async def _could_have_acted(self, due: Due, lateness: float) -> bool:
        """Not if the process was held up, Discord is out of reach, or they have yet to be told."""
        if due.event not in _COSTLY:
            return True
        if lateness > SECONDS_NOT_MISSED or (
            due.event is not Event.IDLE and self._waits_for_any(self._untold)
        ):
            return False
        reachable = await self._context.reachable(self.table.venue.guild_id)
        return reachable and self._cut_off_until <= self.table.clock.since

    async def _happen(self, table: Table, due: Due, thought: AnyAction | None) -> None:
        seat = due.seat
        match due.event:
            case Event.NEXT_FRAME:
                self._swap(self._restarted(table, table.clock.dealing - 1))
            case Event.NUDGE:
                self._swap(table.with_clock(nudged=True))
            case Event.COMPUTER_MOVES if thought is not None:
                await self._move(
                    table, seat, thought, Actor.AUTOPILOT if table.seats[seat].person else Actor.COMPUTER
                )
            case Event.FORCED_PASS:
                await self._move(
                    table, seat, table.game.timeout_action(playing.seat_view(table, seat)), Actor.FORCED
                )
            case Event.STANDING_ORDER:
                await self._move(
                    table, seat, table.game.standing_move(playing.seat_view(table, seat)), Actor.PERSON
                )
            case Event.TIME_OUT:
                action = table.game.timeout_action(playing.seat_view(table, seat))
                await self._move(playing.count_timeout(table, seat), seat, action, Actor.CLOCK)
            case Event.COUNTDOWN_ENDS:
                await self._deal(table)
            case Event.IDLE:
                await self._save(playing.abandon(table))


def active(table: Table) -> Table:
    return table.with_clock(active_at=time.monotonic())
