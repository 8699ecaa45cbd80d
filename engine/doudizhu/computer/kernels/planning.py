"""A quick plan for emptying a hand: which chains to keep, and which loose cards to shed as kickers."""

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    LOWEST,
    RANK_COUNT,
    ROCKET,
    SIZE,
    SMALL_JOKER,
    SPAN,
    TWO,
    WIDTH,
    count_of,
    holds,
    size_of,
)
from engine.doudizhu.computer.kernels.wild_cards import WILDS, missing
from engine.learned.jit import helper

# What a play adds to a plan's burden, by its number of cards and its rank. Low cards are the hardest to shed.
_BURDEN = np.array(
    [
        [0] * 15,
        [22, 22, 21, 21, 20, 20, 19, 18, 17, 16, 14, 11, 5, 2, 0],
        [21, 21, 20, 20, 19, 18, 17, 16, 15, 13, 11, 8, 2, 0, 0],
        [17, 17, 16, 16, 15, 14, 13, 12, 11, 10, 8, 5, 0, 0, 0],
        [-12] * 15,
    ]
)
_CHAIN_BURDEN, _ROCKET_BURDEN, _LONE_WILD_BURDEN = 12, -12, 15

_is_chain = (SPAN > 1) & (SIZE == SPAN * WIDTH) & (np.arange(len(BODY)) != ROCKET)
_chains = sorted(np.flatnonzero(_is_chain), key=lambda chain: (WIDTH[chain], LOWEST[chain], SPAN[chain]))
_starts = [(WIDTH[chain], LOWEST[chain]) for chain in _chains]

# The last entry, family 0, stands for no chain: every hand holds it.
_CHAINS = np.array([*_chains, 0])
_NONE = len(_chains)
_PAST_LONGER = np.array([_NONE - _starts[::-1].index(start) for start in _starts])
_WINGS = np.where(WIDTH == 3, SPAN, 0)


@helper
def plan(hand: int) -> tuple[int, int, tuple[int, int, int], int]:
    """The lightest plan: its burden, the cards to play rank by rank, up to three chains, and the whole hand.

    Wild cards are given as the ranks that they would stand for, but for any that would be played alone.
    """
    best = (1 << 30, 0, (0, 0, 0), 0)
    first = _next_chain(hand, 0)
    while True:
        most = _without(hand, _CHAINS[first])
        second = _next_chain(most, first)
        while True:
            left = _without(most, _CHAINS[second])
            third = _next_chain(left, second)
            while True:
                chains = (_CHAINS[first], _CHAINS[second], _CHAINS[third])
                loose = _with_wilds_named(_without(left, chains[2]))
                burden, rest = _weigh(loose, chains)
                if burden < best[0]:
                    best = (burden, rest, chains, loose + BODY[chains[0]] + BODY[chains[1]] + BODY[chains[2]])
                if third == _NONE:
                    break
                third = _next_chain(left, third + 1)
            if second == _NONE:
                break
            second = _next_chain(most, second + 1)
        if first == _NONE:
            return best
        first = _next_chain(hand, first + 1)


@helper
def _next_chain(hand: int, place: int) -> int:
    """A plan spends at most one wild card on a chain."""
    while not holds(hand, BODY[_CHAINS[place]]):
        if hand >> WILDS and size_of(missing(hand, BODY[_CHAINS[place]])) == 1:
            break
        place = _PAST_LONGER[place]
    return place


@helper
def _without(hand: int, chain: int) -> int:
    lacking = missing(hand, BODY[chain])
    return hand - int(BODY[chain]) + (lacking - (1 << WILDS) if lacking else 0)


@helper
def _with_wilds_named(cards: int) -> int:
    """They make bombs of the fullest ranks. Any that are left join the highest pair, or else single."""
    if not cards >> WILDS:
        return cards
    for needed in range(1, 4):
        for rank in range(SMALL_JOKER):
            if cards >> WILDS >= needed == 4 - count_of(cards, rank):
                cards += (needed << 4 * rank) - (needed << WILDS)
    wilds = cards >> WILDS
    for count in range(2 if wilds else 0, 0, -1):
        for rank in range(TWO, -1, -1):
            if count_of(cards, rank) == count:
                return cards + (wilds << 4 * rank) - (wilds << WILDS)
    return cards


@helper
def _weigh(rest: int, chains: tuple[int, int, int]) -> tuple[int, int]:
    """The burden of these chains and other cards, and the cards left once trios take the lowest along."""
    burden, wings, loose = _LONE_WILD_BURDEN if rest >> WILDS else 0, 0, 0
    for chain in chains:
        burden += _CHAIN_BURDEN if chain else 0
        wings += _WINGS[chain]
    rocket = BODY[ROCKET] if holds(rest, BODY[ROCKET]) else 0
    rest -= rocket
    for rank in range(RANK_COUNT):
        wings += count_of(rest, rank) == 3
        loose += 1 <= count_of(rest, rank) <= 2
    spare_big_cards = loose > wings
    for rank in range(RANK_COUNT):
        count = count_of(rest, rank)
        if wings and 1 <= count <= 2 and not (rank >= TWO and spare_big_cards):
            wings -= 1
            rest -= count << 4 * rank
        else:
            burden += _BURDEN[count, rank]
    return burden + (_ROCKET_BURDEN if rocket else 0), rest + rocket
