"""Draws every table's pictures on one thread, and gives them up while more are wanted than it can spare."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

log = logging.getLogger(__name__)

FRAMES_A_SECOND = 100  # about half of one core
BURST = 5 * FRAMES_A_SECOND
MOST_WAITING = 100
REST = 30 * FRAMES_A_SECOND  # the backlog that falling behind is charged, so that text lasts 30 s at least


class Painter:
    """Ask for frames even while it is behind: that is how it knows whether the rush is over."""

    def __init__(
        self, clock: Callable[[], float] = monotonic, crowded: Callable[[], bool] = lambda: False
    ) -> None:
        """While the process is `crowded`, its tables need the time more than pictures do."""
        self._crowded = crowded
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._clock = clock
        self._waiting = 0
        self._backlog = 0.0  # frames asked for, drawn or not, beyond the allowance
        self._counted_at = clock()
        self._behind = self._closed = False

    @property
    def behind(self) -> bool:
        self._catch_up()
        return self._behind

    async def paint(self, draw: Callable[[], bytes]) -> bytes | None:
        """The picture, or None if this table should be text for now."""
        return await self.draw(draw) if self.accepts() else None

    def expect(self, frames: int) -> None:
        """So many are about to be asked for at once. If too many, drawing some would slow the rest."""
        if frames > MOST_WAITING:
            self._fall_behind()

    def accepts(self) -> bool:
        """Asks for one frame. Only if so may it be passed to `draw`."""
        self._count_request()
        return not (self._behind or self._closed)

    async def draw(self, draw: Callable[[], bytes]) -> bytes | None:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._if_open, draw)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown(wait=False)

    def _if_open(self, draw: Callable[[], bytes]) -> bytes | None:
        return None if self._closed else draw()

    def _count_request(self) -> None:
        self._catch_up()
        self._backlog = min(self._backlog + 1, REST)
        if not self._behind and (self._backlog > BURST or self._waiting >= MOST_WAITING or self._crowded()):
            self._fall_behind()

    def _fall_behind(self) -> None:
        log.warning("Drawing has fallen behind, so tables are text until the rush is over")
        self._behind, self._backlog, self._counted_at = True, REST, self._clock()

    def _catch_up(self) -> None:
        now = self._clock()
        self._backlog = max(self._backlog - (now - self._counted_at) * FRAMES_A_SECOND, 0)
        self._counted_at = now
        if not self._backlog:
            self._behind = False
