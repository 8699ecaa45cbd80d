"""Settings of Python and the C library that suit a busy process which runs for months."""

import asyncio
import ctypes
import gc
import platform
import sys
import time
from itertools import count

SECONDS_BETWEEN_TRIMS = 10
SECONDS_BETWEEN_FULL_COLLECTIONS = 600
GROWTH_WORTH_A_PAUSE = 1.05  # a full collection holds up the fullest bot for over a second
SHARE_OF_TIME_TO_FIND_NOTHING = 0.002

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_MOST_KEPT_FREE, _LARGEST_KEPT_BLOCK, _MOST_HEAPS = -1, -3, -8  # its numbers for these settings


def tune() -> None:
    # At the defaults, a seventh of the time goes on looking for garbage.
    gc.freeze()
    gc.set_threshold(50_000)
    # The event loop lets go of the GIL for every call to Discord, and must not wait 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    if _GLIBC:
        # Left alone, it keeps room for the largest picture so far, in a heap for each thread.
        for setting, value in (_LARGEST_KEPT_BLOCK, 2 << 20), (_MOST_KEPT_FREE, 4 << 20), (_MOST_HEAPS, 2):
            _GLIBC.mallopt(setting, value)


class Collector:
    """Play only replaces objects, so Python would seldom collect, and then all of them in one long pause."""

    def __init__(self) -> None:
        self._next_look = 0.0
        self._blocks_in_use = 0  # after the last full collection

    def tidy(self, seconds: int) -> None:
        """Once a second."""
        if seconds % SECONDS_BETWEEN_FULL_COLLECTIONS == 0 and self._has_grown():
            gc.unfreeze()
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
        elif seconds >= self._next_look:
            began = time.thread_time()
            if not gc.collect(1):  # as is usual, since play makes no cycles
                self._next_look = seconds + (time.thread_time() - began) / SHARE_OF_TIME_TO_FIND_NOTHING
        gc.freeze()  # so that a look is only ever at one second's objects

    def _has_grown(self) -> bool:
        return sys.getallocatedblocks() >= self._blocks_in_use * GROWTH_WORTH_A_PAUSE


async def keep_memory_tidy() -> None:
    collector = Collector()
    for seconds in count(1):
        await asyncio.sleep(1)
        collector.tidy(seconds)
        if seconds % SECONDS_BETWEEN_TRIMS == 0 and _GLIBC:
            # It keeps what pictures and messages have freed unless it is asked.
            await asyncio.to_thread(_GLIBC.malloc_trim, 0)
