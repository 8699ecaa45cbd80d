"""Figures that the benchmarks share."""

import asyncio
import gc
import math
import time
from array import array


class Delays:
    """Seconds, kept compactly."""

    def __init__(self) -> None:
        self._seconds = array("f")

    def __len__(self) -> int:
        return len(self._seconds)

    def note(self, seconds: float) -> None:
        self._seconds.append(seconds)

    def clear(self) -> None:
        del self._seconds[:]

    def percentile(self, share: int) -> float:
        """In milliseconds."""
        in_order = sorted(self._seconds) or [math.nan]
        return 1000 * in_order[math.ceil(share * len(in_order) / 100) - 1]

    def __str__(self) -> str:
        usual, rare, worst = map(self.percentile, (50, 99, 100))
        return f"p50 {usual:.0f} ms, p99 {rare:.0f} ms, max {worst:.0f} ms, of {len(self):,}"


async def watch_own_lag(lag: Delays) -> None:
    """How late the rig itself runs. Every delay that it measures includes this."""
    while True:
        due = time.monotonic() + 0.05
        await asyncio.sleep(0.05)
        lag.note(time.monotonic() - due)


def avoid_long_collections() -> None:
    """A full collection would stop the rig, and the pause would be charged to the bot."""
    gc.set_threshold(2000, 10, 1_000_000)
