"""Engines timed against each other in one run."""

import time
from collections.abc import Callable
from statistics import median

# Does one batch, and returns how many items it held and how many moves they took.
Runner = Callable[[], tuple[int, int]]
Clock = Callable[[], float]


def race(
    runners: dict[str, Runner], rounds: int, seconds: float, clock: Clock = time.process_time
) -> dict[str, tuple[float, float]]:
    """Each runner's median items a second and its moves an item. They take turns, to share any noise."""
    samples = {name: [] for name in runners}
    for run in runners.values():
        run()  # builds tables and compiles
    for _ in range(rounds):
        for name, run in runners.items():
            samples[name].append(timed(run, seconds, clock))
    return {name: tuple(map(median, zip(*taken, strict=True))) for name, taken in samples.items()}


def timed(run: Runner, seconds: float, clock: Clock) -> tuple[float, float]:
    batches, start = [], clock()
    while (spent := clock() - start) < seconds:
        batches.append(run())
    items, moves = map(sum, zip(*batches, strict=True))
    return items / spent, moves / items
