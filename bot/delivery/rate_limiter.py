"""Paces the calls that count against Discord's limit for the whole bot.

After a restart every table waits here, and many calls are needless before their turn comes. So nobody books
a turn ahead: each tries again after a while, and what a player is waiting for goes first.
"""

import asyncio
import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

MOST_UNDER_WAY = 12
LONGEST_NAP_SECONDS = 2
SECONDS_OF_GIVING_WAY = 60


class Urgency(IntEnum):
    LATER = 0  # it holds nobody up
    SOON = 1  # somebody may be waiting for it
    NOW = 2
    FIRST = 3  # several tables are waiting for it


class RateLimiter:
    def __init__(self, calls_a_second: float, burst: float) -> None:
        self._gap = 1 / calls_a_second
        self._burst_seconds = burst * self._gap
        self._free_at = -math.inf
        self._under_way = 0
        self._waiting = [0] * len(Urgency)

    async def wait(self, urgency: Urgency = Urgency.NOW, wanted: Callable[[], bool] = lambda: True) -> None:
        """A call that is no longer `wanted` by the end takes nobody's turn."""
        gives_way_until = time.monotonic() + SECONDS_OF_GIVING_WAY
        self._waiting[urgency] += 1
        try:
            while self.is_shut() or (
                any(self._waiting[urgency + 1 :]) and time.monotonic() < gives_way_until
            ):
                longest = min(self._gap * self._waiting[urgency], LONGEST_NAP_SECONDS)
                await asyncio.sleep(random.uniform(self._gap, longest))
        finally:
            self._waiting[urgency] -= 1
        if wanted():
            self._free_at = max(self._free_at, time.monotonic() - self._burst_seconds) + self._gap

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """Around each call. Those let through while the event loop is held up would all leave together."""
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1

    def is_shut(self) -> bool:
        return time.monotonic() < self._free_at or self._under_way >= MOST_UNDER_WAY
