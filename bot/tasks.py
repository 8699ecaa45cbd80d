"""Tasks and timers that nobody awaits, kept together so that they can all be stopped."""

import asyncio
import logging
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, None]

SECONDS_TO_CLEAN_UP = 2


async def cancel_all(tasks: Collection[asyncio.Task[None]]) -> None:
    """Again and again, since Python's `wait_for` can swallow a cancellation that comes as its work ends."""
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=SECONDS_TO_CLEAN_UP)


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._finishing = self._stopped = False

    def run(self, work: Work) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._stopped or (self._finishing and asyncio.current_task() not in self._tasks):
            task.cancel()
        return task

    def later(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, lambda: self.run(work()))

    async def finish(self, seconds: float) -> None:
        """Take on nothing new. What is running has so long to end, along with all that it leads to."""
        self._finishing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while running := self._others:
                    await asyncio.wait(running)

    async def stop(self) -> None:
        self._stopped = True
        await cancel_all(self._others)

    @property
    def _others(self) -> set[asyncio.Task[None]]:
        return self._tasks - {asyncio.current_task()}

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
