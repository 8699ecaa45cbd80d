"""The deals that each mode's networks learn from."""

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import SMALL_JOKER
from engine.doudizhu.computer.kernels.position import (
    BOTTOM,
    CLUMPED,
    FOR_POINTS,
    HAND,
    KICKERS,
    MOST_ROOM,
    ROOM,
    WILD,
    dealt_from,
    random_deals,
)
from engine.doudizhu.computer.kernels.wild_cards import set_apart
from engine.doudizhu.piles import clumped
from engine.doudizhu.plays.ranks import ONE_OF, rank_of
from engine.shuffle import Chance

CLUMPED_SHARE = {"classic": 0, "no_shuffle": 1, "wild": 0.1}  # a table may have both rules


def deals_for(mode, count, rng):
    """With no bidding, half of them for points and half to win."""
    positions = random_deals(count, rng)
    if clumps := round(CLUMPED_SHARE[mode] * count):
        decks = (clumped(Chance(str(seed), 0)) for seed in rng.integers(2**62, size=clumps))
        positions[:clumps] = dealt_from(
            np.roll([[ONE_OF[rank_of(card)] for card in deck] for deck in decks], 3, axis=1)
        )
        positions[:clumps, CLUMPED] = True
    positions[:, [FOR_POINTS, KICKERS]] = rng.integers(2, size=(count, 2))
    if mode != "classic":
        positions[:, ROOM] = positions[:, FOR_POINTS] * rng.integers(1, MOST_ROOM + 1, count)
    if mode == "wild":
        positions[:, WILD] = rng.integers(SMALL_JOKER, size=count) + 1
        for column in (HAND, HAND + 1, HAND + 2, BOTTOM):
            positions[:, column] = set_apart(positions[:, column], positions[:, WILD])
    return positions
