"""What a hand can play on a family, without listing it all."""

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    IS_BOMB,
    LOWEST,
    OF_A_KIND,
    RIVAL_COUNT,
    ROCKET,
    SPAN,
    WIDTH,
    holds,
)
from engine.doudizhu.computer.kernels.solver.workspace import Workspace
from engine.doudizhu.plays.ranks import SPARE_BITS
from engine.learned.jit import helper, highest_bit

_ONE_OF_EACH = SPARE_BITS >> 3
_FIRST_BOMB = OF_A_KIND[4, 0]
# By family: a flag on each rank at which a higher play of its kind can start.
_HIGHER = np.array(
    [
        sum(8 << 4 * LOWEST[rival] for rival in range(family + 1, family + 1 + rivals) if rival != ROCKET)
        for family, rivals in enumerate(RIVAL_COUNT[: ROCKET + 1] * (SPAN[: ROCKET + 1] > 0))
    ]
)


@helper
def ranks_with(hand: int, cards: int) -> int:
    """A flag on each rank of which the hand has at least so many."""
    return (hand + (8 - cards) * _ONE_OF_EACH) & SPARE_BITS


@helper
def rival_ranks(hand: int, family: int) -> int:
    """A flag on the lowest rank of each higher body of this kind that the hand holds."""
    starts = ranks_with(hand, WIDTH[family])
    for _ in range(SPAN[family] - 1):
        starts &= starts >> 4
    return starts & int(_HIGHER[family])


@helper
def strongest_answer(first: int, second: int, family: int) -> int:
    """The family that is hardest to beat, of those with which either hand answers; 0 if there is none."""
    if holds(first, BODY[ROCKET]) or holds(second, BODY[ROCKET]):
        return ROCKET
    bombs = ranks_with(first, 4) | ranks_with(second, 4)
    if bombs and not IS_BOMB[family]:
        return int(_FIRST_BOMB) + (highest_bit(bombs) >> 2)
    rivals = rival_ranks(first, family) | rival_ranks(second, family)
    return family + (highest_bit(rivals) >> 2) - LOWEST[family] if rivals else 0


@helper
def places_of_answers(space: Workspace, seat: int, over: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """Two stretches of the seat's list of plays: the higher ones of this kind, and the bombs."""
    first = space.first_place[seat]
    bombs = first[over + 1 if IS_BOMB[over] else _FIRST_BOMB], first[ROCKET + 1]
    return (first[over + 1], min(first[over + 1 + RIVAL_COUNT[over]], bombs[0])), bombs
