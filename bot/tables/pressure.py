"""How hard the process is working, judged by how late its timers fire and how long its writes take."""

import math
import time

COMFORTABLE_LAG = 0.03
FULL_LAG = 0.15
MEMORY_SECONDS = 5


class Pressure:
    def __init__(self) -> None:
        self._lag = 0.0
        self._noted_at = -math.inf

    @property
    def lag(self) -> float:
        return self._lag * math.exp(-(time.monotonic() - self._noted_at) / MEMORY_SECONDS)

    @property
    def effort(self) -> float:
        """How much of their usual thinking the computers may do, from 1 down to 0."""
        return min(1.0, max(0.0, (FULL_LAG - self.lag) / (FULL_LAG - COMFORTABLE_LAG)))

    @property
    def strained(self) -> bool:
        return self.lag > COMFORTABLE_LAG

    @property
    def full(self) -> bool:
        return self.lag >= FULL_LAG

    def note(self, lateness: float) -> None:
        # One long stall, such as a suspended machine, should not pass for a crowd.
        self._lag = 0.95 * self.lag + 0.05 * min(max(lateness, 0.0), 1.0)
        self._noted_at = time.monotonic()
