"""The chance that another seat can beat a play, from what is known of that seat's hand."""

from itertools import starmap
from math import comb, prod
from typing import TypeAlias

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    ANSWER_COUNT,
    BIG_JOKER,
    BODY,
    IS_BOMB,
    LOWEST,
    OF_A_KIND,
    RIVAL_COUNT,
    SIZE,
    SMALL_JOKER,
    SOFT_BOMB,
    SPAN,
    WILD_ANSWER_COUNT,
    WILD_BOMB,
    count_of,
    holds,
    nth_answer,
    size_of,
)
from engine.doudizhu.computer.kernels.position import BOTTOM, CLUMPED, HAND, LANDLORD, TURN, WILD
from engine.doudizhu.computer.kernels.wild_cards import WILDS, missing
from engine.learned.jit import Ints, helper

Holding: TypeAlias = tuple[int, int, int, int, int, int, int]
"""A seat's number of cards; those known; the pool that the others come from; how many; the pool's size;
the wild rank; whether the deck was clumped.
"""

NOBODY: Holding = (0, 0, 0, 0, 0, 0, 0)


def clumped_ways(copies: int, taken: int, share: float) -> float:
    """How likely a hand with this share of a clumped deck is to take so many of a rank's cards, but for a
    constant. As in Pólya's urn, each card that it takes makes it likelier to take the next.
    """
    ours, theirs = (share + n for n in range(taken)), (1 - share + n for n in range(copies - taken))
    return comb(copies, taken) * prod(ours) * prod(theirs)


def _chances_of_drawing(clumped: bool, pool: int, drawn: int, copies: int) -> list[float]:
    """Of at least 0, 1, 2, 3 and 4 of the `copies` cards of a rank."""
    if max(drawn, copies) > pool:
        return [0.0] * 5
    exactly: list[float] = [comb(drawn, got) * comb(pool - drawn, copies - got) for got in range(copies + 1)]
    if clumped and pool:
        exactly = [ways and clumped_ways(copies, got, drawn / pool) for got, ways in enumerate(exactly)]
    return [sum(exactly[least:]) / sum(exactly) for least in range(5)]


_SIZES = 2, 38, 21, 5
_AT_LEAST = np.array([*starmap(_chances_of_drawing, np.ndindex(_SIZES))], np.float32).reshape(*_SIZES, 5)
_ONLY_BOMBS_BEAT = OF_A_KIND[1, BIG_JOKER]


@helper
def seen(position: Ints, seat: int) -> Holding:
    return size_of(position[HAND + seat]), position[HAND + seat], 0, 0, 0, position[WILD], 0


@helper
def guessed(position: Ints, seat: int) -> Holding:
    """What the player to move knows of another seat. Only the sum of the two hidden hands goes into it."""
    me = position[TURN]
    bottom = 0 if me == LANDLORD else position[BOTTOM]
    pool = position[HAND + (me + 1) % 3] + position[HAND + (me + 2) % 3] - bottom
    known = bottom if seat == LANDLORD else 0
    cards = size_of(position[HAND + seat])
    return cards, known, pool, cards - size_of(known), size_of(pool), position[WILD], position[CLUMPED]


@helper
def risk_of(family: int, holding: Holding, other: Holding) -> float:
    """That either of two seats can beat this with a play of its own kind."""
    rivals = RIVAL_COUNT[family]
    return 1 - _chance_of_none(family, rivals, holding) * _chance_of_none(family, rivals, other)


@helper
def chance_of_bomb(holding: Holding) -> float:
    return 1 - _chance_of_none(_ONLY_BOMBS_BEAT, ANSWER_COUNT[_ONLY_BOMBS_BEAT], holding)


@helper
def _chance_of_none(over: int, answers: int, holding: Holding) -> float:
    cards, known, pool, drawn, pool_size, _, clumped = holding
    if known + pool >> WILDS:
        with_bombs = answers == ANSWER_COUNT[over]
        return _chance_of_none_if_wild(over, WILD_ANSWER_COUNT[over] if with_bombs else answers, holding)
    none = 1.0
    for answer in range(answers if cards else 0):
        family = nth_answer(over, answer)
        if holds(known + pool, BODY[family]) and SIZE[family] <= cards:
            held = 1.0
            for rank in range(LOWEST[family], LOWEST[family] + SPAN[family]):
                needed = max(0, count_of(BODY[family], rank) - count_of(known, rank))
                held *= _AT_LEAST[clumped, pool_size, drawn, count_of(pool, rank), needed]
            none *= 1 - held
            if not none:
                break
    return none


@helper
def _chance_of_none_if_wild(over: int, answers: int, holding: Holding) -> float:
    """Worked out three times over: for a hand with no wild card, with one, and with two or more."""
    cards, known, pool, drawn, pool_size, wild, clumped = holding
    at_least = _AT_LEAST[clumped, pool_size, drawn]
    none_with_0 = none_with_1 = none_with_2 = 1.0
    for answer in range(answers):
        family = nth_answer(over, answer)
        spare = min(2, known + pool >> WILDS, _most_wilds(family, wild))
        if SIZE[family] > cards or size_of(missing(known + pool, BODY[family])) > spare:
            continue
        whole = within_1 = within_2 = 1.0  # the chances of being at most so many cards short of it
        for rank in range(LOWEST[family], LOWEST[family] + SPAN[family]):
            needed, copies = count_of(BODY[family], rank) - count_of(known, rank), count_of(pool, rank)
            enough, nearly = at_least[copies, max(0, needed)], at_least[copies, max(0, needed - 1)]
            one_short, two_short = nearly - enough, at_least[copies, max(0, needed - 2)] - nearly
            within_2 = enough * within_2 + one_short * within_1 + two_short * whole
            within_1 = enough * within_1 + one_short * whole
            whole *= enough
        counted = whole if family >= SOFT_BOMB else 0  # as a natural bomb
        none_with_0 *= 1 - whole + counted
        none_with_1 *= 1 - (within_1 if spare else whole) + counted
        none_with_2 *= 1 - (within_2 if spare == 2 else within_1 if spare else whole) + counted
    one = float(at_least[pool >> WILDS, max(0, 1 - (known >> WILDS))])
    two = float(at_least[pool >> WILDS, max(0, 2 - (known >> WILDS))])
    return (1 - one) * none_with_0 + (one - two) * none_with_1 + two * none_with_2


@helper
def _most_wilds(family: int, wild: int) -> int:
    if IS_BOMB[family]:
        return 3 if SOFT_BOMB <= family < WILD_BOMB else 0
    return 0 if LOWEST[family] >= SMALL_JOKER else int(SIZE[family]) - (LOWEST[family] != wild - 1)
