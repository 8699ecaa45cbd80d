"""Nothing here is imported, compiled or read until a trained level is first needed."""

from functools import cache
from typing import TYPE_CHECKING

from engine.learned.loading import load_kernels

if TYPE_CHECKING:
    from engine.guandan.computer.network import Networks


@cache
def networks() -> "Networks":
    load_kernels(run_every_kernel)
    from engine.guandan.advice import arranging
    from engine.guandan.computer.kernels.position import plan_hand
    from engine.guandan.computer.network import WEIGHTS, Networks

    arranging.planner = plan_hand
    return Networks.read(WEIGHTS)


def run_every_kernel() -> None:
    import numpy as np

    from engine.guandan.computer.kernels import candidates, features, position, shuffling
    from engine.guandan.tactics.planning import SCRATCH

    rng = np.random.default_rng(0)
    deals = position.random_deals(1, rng)
    position.plan_hand(deals[0, 0].copy(), 0, np.empty(SCRATCH, np.int64))
    rows, moves = candidates.shortlists(deals)
    features.seen(deals, rows, moves)
    features.open_positions(candidates.after(deals, moves[:1]))
    shuffling.shuffles(np.arange(3), np.arange(3), 3, np.zeros(shuffling.LEANINGS, np.float32), 1, rng)
