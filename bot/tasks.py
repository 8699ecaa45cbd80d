"""Tasks and timers that nobody awaits, kept together so that they can all be stopped."""

import asyncio
import logging
from collections.abc import Callable, Collection, Coroutine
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
        self._stopped = False

    def run(self, work: Work) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._stopped:
            task.cancel()
        return task

    def later(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, lambda: self.run(work()))

    async def stop(self, grace: float) -> None:
        """Start nothing more, and give what is running a moment to finish."""
        self._stopped = True
        if running := self._tasks - {asyncio.current_task()}:
            await asyncio.wait(running, timeout=grace)
            await cancel_all(running)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
