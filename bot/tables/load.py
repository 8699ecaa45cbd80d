"""How hard the process is working, judged by how late its timers fire and how long its writes take."""

import asyncio
import math
import time

COMFORTABLE_LAG = 0.03
FULL_LAG = 0.15
LASTING_LAG = 0.02  # on average over seconds; the slowest answers then take about ten times as long
# Of timers alone. Strain ends well below where it begins, since what it puts off lowers the lateness.
EASED_LATENESS, STRAINED_LATENESS, FULL_LATENESS = 0.002, 0.004, 0.008
LONGEST_QUEUE = 2.0  # seconds, for a spare moment
SPARE_MOMENTS_AT_ONCE = 3
MEMORY_SECONDS = 5
FEW_NOTES, MANY_NOTES = 20, 200
BUSY_TIMERS_A_SECOND = 80  # about 500 tables, which is also where pictures give way


class _Average:
    """Over the last few seconds. One pause, or the few notes of a quiet bot, hardly move it."""

    def __init__(self) -> None:
        self._sum = self._notes = 0.0
        self._noted_at = -math.inf

    @property
    def notes(self) -> float:
        return _left_since(self._noted_at) * self._notes

    @property
    def value(self) -> float:
        return _left_since(self._noted_at) * self._sum / (self.notes + FEW_NOTES)

    def note(self, seconds: float) -> None:
        left = _left_since(self._noted_at)
        self._sum = left * self._sum + min(max(seconds, 0.0), FULL_LAG)
        self._notes = left * self._notes + 1
        self._noted_at = time.monotonic()


class LoadMonitor:
    def __init__(self) -> None:
        self._late = False
        self._lag = 0.0
        self._noted_at = -math.inf
        self._lasting, self._timers = _Average(), _Average()
        self._queue = asyncio.Semaphore(SPARE_MOMENTS_AT_ONCE)
        self._queue_too_long_at = -math.inf

    @property
    def lag(self) -> float:
        return self._lag * _left_since(self._noted_at)

    @property
    def effort(self) -> float:
        """How much of their usual thinking the computers may do, from 1 down to 0."""
        return min(1.0, max(0.0, (FULL_LAG - self.lag) / (FULL_LAG - COMFORTABLE_LAG)))

    @property
    def busy(self) -> bool:
        return self._timers.notes >= BUSY_TIMERS_A_SECOND * MEMORY_SECONDS

    @property
    def crowded(self) -> bool:
        """Many timers run late, which no single stall brings about."""
        return self._late and self._timers.notes >= MANY_NOTES

    @property
    def strained(self) -> bool:
        return self.crowded or self.lag > COMFORTABLE_LAG

    @property
    def crowding(self) -> float:
        """From 0, with time to spare, to 1 at the lag at which new tables are refused."""
        return min(1.0, self._lasting.value / LASTING_LAG)

    @property
    def full(self) -> bool:
        # With timers on time, slow writes are only a distant database, which is as slow with one table.
        late = self._lasting.value >= LASTING_LAG and self._timers.value >= FULL_LATENESS
        backed_up = time.monotonic() - self._queue_too_long_at < MEMORY_SECONDS
        return late or backed_up or self.lag >= FULL_LAG

    async def spare_moment(self) -> None:
        """Lets work that can wait go on a little at a time, so that a press never queues behind much."""
        asked_at = time.monotonic()
        async with self._queue:
            await asyncio.sleep(0)
        if time.monotonic() - asked_at > LONGEST_QUEUE:
            self._queue_too_long_at = time.monotonic()

    def note_timer(self, lateness: float) -> None:
        self._timers.note(lateness)
        self._late = self._timers.value >= (EASED_LATENESS if self._late else STRAINED_LATENESS)
        self.note(lateness)

    def note(self, lateness: float) -> None:
        # One long stall, such as a suspended machine, should not pass for a crowd.
        self._lag = 0.95 * self.lag + 0.05 * min(max(lateness, 0.0), 1.0)
        self._noted_at = time.monotonic()
        self._lasting.note(lateness)


def _left_since(moment: float) -> float:
    return math.exp(-(time.monotonic() - moment) / MEMORY_SECONDS)
