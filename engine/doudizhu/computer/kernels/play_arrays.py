"""The referee's table of plays and its rule for what beats what, as arrays for compiled code.

A play is a row number, and 0 is the pass. Plays that differ only in their kickers are one family,
and family 0 is an empty table, which every play answers. The families of soft and wild bombs come last, and
have no rows of their own: see `wild_cards`.
"""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from engine.doudizhu.plays.catalogue import (
    KICKER_RULES,
    Play,
    Shape,
    all_plays,
    beats,
    best_readings,
    family_key,
)
from engine.doudizhu.plays.ranks import RANKS, SPARE_BITS, STRENGTH, WHOLE_DECK, tally_of
from engine.learned.jit import Ints, helper

PASS = LEAD = 0
ACE, TWO, SMALL_JOKER, BIG_JOKER = (STRENGTH[rank] for rank in "A2BR")
RANK_COUNT, SHAPE_COUNT = len(RANKS), list(Shape).index(Shape.ROCKET) + 1
DECK = tally_of(WHOLE_DECK)

_plays = all_plays("classic")
_families = [list(same) for _, same in groupby(_plays, family_key)]
_bombs = [family[0] for family in _families if family[0].shape is Shape.BOMB]
_heads = [*(family[0] for family in _families), *_bombs, _bombs[-1]]  # as the cards are named
_readings = [
    *_heads[: len(_families)],
    *(bomb._replace(shape=Shape.SOFT_BOMB) for bomb in _bombs),
    _bombs[-1]._replace(shape=Shape.WILD_BOMB),
]

PLAYS: tuple[Play | None, ...] = (None, *_plays)
NUMBER_OF = {play: number for number, play in enumerate(PLAYS)}


def _column(values: Iterable[int]) -> Ints:
    return np.array([0, *values], np.int64)


# By play
TALLY = _column(play.tally for play in _plays)
FAMILY = _column(number for number, family in enumerate(_families, 1) for _ in family).astype(np.int16)
ALLOWED = np.array(
    [[True, *(play in best_readings(play.tally, rule) for play in _plays)] for rule in KICKER_RULES]
)

# By family
FIRST_PLAY = np.cumsum(_column([1, *map(len, _families), *[0] * (len(_bombs) + 1)]))
BODY = _column(tally_of(head.body) for head in _heads)
SHAPE = _column(list(Shape).index(head.shape) for head in _heads)
LOWEST = _column(STRENGTH[head.rank] for head in _heads)
SPAN = _column(len(set(head.body)) for head in _heads)
SIZE = _column(len(head.ranks) for head in _heads)
WIDTH = _column(head.body.count(head.rank) for head in _heads)  # cards of each rank in the body
IS_BOMB = _column(head.is_bomb for head in _heads)

_beaten_by = np.array(
    [[True] * len(_heads), *([beats(head, over) for head in _readings] for over in _readings)]
)
WILD_ANSWER_COUNT = _beaten_by.sum(axis=1)
# Each kernel has its own copy of a table, so this one leaves out the long row of the leads.
_ANSWERS = (np.argsort(~_beaten_by, kind="stable")[:, : WILD_ANSWER_COUNT[1:].max()] + 1).astype(np.int16)
_beaten_by[:, len(_families) :] = False
ANSWER_COUNT = _beaten_by.sum(axis=1)  # with no wild card
RIVAL_COUNT = (_beaten_by & (IS_BOMB[1:] <= IS_BOMB[:, None])).sum(axis=1)  # those of its own kind


def _family_of(ranks: str) -> int:
    found = best_readings(tally_of(ranks))
    return int(FAMILY[NUMBER_OF[found[0]]]) if found else 0


OF_A_KIND = np.array([[_family_of(rank * count) for rank in RANKS] for count in range(5)])
ROCKET = _family_of("BR")
SOFT_BOMB, WILD_BOMB = ROCKET + 1, len(_heads)  # the first is that of the threes
MOST_PLAYS = 2048  # no hand has half as many without wild cards


@helper
def nth_answer(over: int, number: int) -> int:
    """Of the families that beat `over`, in order, with the bombs last."""
    return number + 1 if over == LEAD else int(_ANSWERS[over, number])


@helper
def holds(hand: int, wanted: int) -> bool:
    return ((hand | SPARE_BITS) - wanted) & SPARE_BITS == SPARE_BITS


@helper
def count_of(tally: int, rank: int) -> int:
    return (tally >> 4 * rank) & 15


@helper
def size_of(tally: int) -> int:
    in_bytes = (tally + (tally >> 4)) & 0x0F0F0F0F0F0F0F0F
    in_bytes += in_bytes >> 32
    in_bytes += in_bytes >> 16
    return (in_bytes + (in_bytes >> 8)) & 0xFF
