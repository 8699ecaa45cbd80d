"""What the networks are told of a hand: its plan, and how likely each play of that plan is to hold."""

from math import comb

import numpy as np

from engine.guandan.tactics.codes import (
    BOMB,
    FLUSHES,
    FULL_HOUSE,
    PLATE,
    POWERS,
    RUN_PLAY,
    RUN_POWERS,
    RUN_WIDTH,
    RUNS,
    SINGLE,
    SIZES,
    SMALL_JOKER,
    TRIO,
    WILD,
    count_of,
    lowest,
    size_of,
)
from engine.guandan.tactics.planning import BURDEN, TALLY, list_plan
from engine.learned.jit import Floats, Ints, helper

HAND_SIZE = 88
ORDINARY_PLAYS = BOMB << 4
_STEPS = 32

# The chance of holding at least so many of a power: by one's share of a pool, and the copies in that pool.
_HOLDS = np.array(
    [
        [
            [sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(least, n + 1)) for least in range(5)]
            for n in range(9)
        ]
        for p in np.linspace(0, 1, _STEPS + 1)
    ],
    np.float32,
)


@helper
def mark_holding(pool: int, cards: int, level: int, holds: Floats) -> float:
    """For each ordinary play, the chance that `cards` drawn from `pool` have no higher one of its kind.

    Returns how many bombs of one power they can be expected to have.
    """
    chances = _HOLDS[(cards * _STEPS + size_of(pool) // 2) // max(1, size_of(pool))]
    for play in range(ORDINARY_PLAYS):
        holds[play] = 1
    for kind in range(SINGLE, FULL_HOUSE + 1):
        for power in range(POWERS - 1 if cards >= SIZES[kind] else 0, 0, -1):
            lacks = 1 - chances[count_of(pool, power), min(kind, TRIO)]
            holds[(kind << 4) + power - 1] = holds[kind << 4 | power] * lacks
    for run in range(RUNS - 1, FLUSHES - 1, -1):
        play, powers = RUN_PLAY[run], RUN_POWERS[level, run]
        if play & 15 and cards >= SIZES[play >> 4]:
            chance = 1.0
            while powers and chance:
                chance *= chances[count_of(pool, lowest(powers)), RUN_WIDTH[run]]
                powers &= powers - 1
            holds[play - 1] = holds[play] * (1 - chance)
    bombs = 0.0
    for power in range(SMALL_JOKER):
        bombs += chances[count_of(pool, power), 4]
    return bombs


@helper
def force_of(bomb: int) -> float:
    return min(2.0, (bomb - ORDINARY_PLAYS + 16) / 48)


@helper
def describe_hand(hand: Ints, one: Floats, other: Floats, plays: Ints, out: Floats) -> int:
    """`one` and `other` say what holds against each opponent. Returns the plan's best bomb, or 0."""
    count = list_plan(hand, plays)
    bombs, best, worst, controls, risks, greatest = 0, 0, 1 << 10, 0, 0.0, 0.0
    for place in range(count):
        play = plays[place]
        kind, power = play >> 4, play & 15
        if kind > PLATE:
            bombs, best, worst = bombs + 1, max(best, play), min(worst, play)
            continue
        risk = 1 - one[play] * other[play]
        controls, risks, greatest = controls + (risk < 0.25), risks + risk, max(greatest, risk)
        if kind <= FULL_HOUSE:
            out[15 * (min(kind, TRIO) - 1) + power] = 1
        at = 39 + 4 * kind
        out[at] += 0.5
        out[at + 1] = max(out[at + 1], 1 - power / 15)
        out[at + 2] = max(out[at + 2], (power + 1) / 15)
        out[at + 3] = max(out[at + 3], 1 - risk)
    for step in range(4):
        out[71 + step], out[75 + step] = bombs > step, count - bombs <= step
    out[79], out[80] = (force_of(best), force_of(worst)) if bombs else (0.0, 0.0)
    out[81], out[82], out[83] = (count - bombs) / 4, hand[BURDEN] / 300, count_of(hand[TALLY], WILD)
    out[84], out[85] = controls / 2, min(1.5, risks - greatest)  # the last play need not hold
    out[86], out[87] = min(2.0, max(-1.0, (risks - bombs - controls) / 2)), count == 1
    return best
