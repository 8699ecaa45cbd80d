"""Cards and plays as integers.

A *power* is a rank's place at this level: 0 to 11, then the level's rank and the two jokers. A *tally* has
four bits for each power, and then the wild cards. A *set* of powers is a tally with one of each. A *play* is
its kind times 16 plus its power, or a run's place, so that of two plays that compare the greater wins.
"""

import numpy as np
from numpy.typing import NDArray

from engine.cards import Cards
from engine.guandan.cards import LEVELS, RANK_OF, STRENGTH, WILD_CARD
from engine.guandan.plays import RUNS as RUN_SHAPES
from engine.guandan.plays import SPANS, Form, Play, Shape
from engine.guandan.plays import power as tier_and_place

Ints = NDArray[np.int64]

LEVEL_CARD, SMALL_JOKER, BIG_JOKER, WILD = range(12, 16)
POWERS = 15
EVERY_POWER = sum(1 << 4 * power for power in range(POWERS))
SUITED = sum(1 << 4 * power for power in range(SMALL_JOKER))
ONE_WILD = 1 << 4 * WILD
FOUR_JOKERS = 2 << 4 * SMALL_JOKER | 2 << 4 * BIG_JOKER

SINGLE, PAIR, TRIO, FULL_HOUSE, STRAIGHT, TUBE, PLATE = range(1, 8)
BOMB, STRAIGHT_FLUSH, JOKERS = 8, 10, 16  # the bombs of 5, and of 6 to 10, lie between
SIZES = np.array([0, 1, 2, 3, 5, 5, 6, 6, 4, 5, 5, 6, 7, 8, 9, 10, 4])  # by kind
PASS = LEAD = 0  # as a play, and as the play to beat


KINDS = {shape: kind for kind, shape in enumerate(Shape, SINGLE)}
KINDS |= {Shape.STRAIGHT_FLUSH: STRAIGHT_FLUSH, Shape.JOKERS: JOKERS}
# By level: 4 times each card's power, plus its suit.
CARD_CODES = {
    level: {
        card: 4 * WILD if card == WILD_CARD[level] else 4 * STRENGTH[level][rank] + (card >> 4) % 4
        for card, rank in RANK_OF.items()
    }
    for level in LEVELS
}


def tally_of(cards: Cards, level: str) -> int:
    return sum(1 << (CARD_CODES[level][card] & ~3) for card in cards)


def suits_of(cards: Cards, level: str) -> int:
    """A bit for each different card."""
    return sum({1 << CARD_CODES[level][card] for card in cards})


def play_code(play: Play | Form, level: str) -> int:
    place = 0 if play.shape is Shape.JOKERS else tier_and_place(play, level)[1]
    return set_play(play.size, place) if play.shape is Shape.BOMB else KINDS[play.shape] << 4 | place


def _runs() -> tuple[Ints, Ints, Ints, Ints]:
    shapes = [(Shape.STRAIGHT_FLUSH, suit) for suit in range(4)]
    shapes += [(Shape.STRAIGHT, 0), (Shape.TUBE, 0), (Shape.PLATE, 0)]
    runs = [(shape, suit, place, span) for shape, suit in shapes for place, span in enumerate(SPANS[shape])]
    facts = [(KINDS[shape] << 4 | place, RUN_SHAPES[shape][0], suit) for shape, suit, place, _ in runs]
    powers = [[sum(1 << 4 * STRENGTH[level][rank] for rank in run[-1]) for run in runs] for level in LEVELS]
    plays, widths, suits = np.array(facts).T.copy()
    return plays, widths, suits, np.array(powers)


# Every run, the straight flushes first. Its set of powers is by level.
RUN_PLAY, RUN_WIDTH, RUN_SUIT, RUN_POWERS = _runs()
RUNS, FLUSHES = len(RUN_PLAY), 40


def count_of(tally: int, power: int) -> int:
    return tally >> 4 * power & 15


def size_of(tally: int) -> int:
    size = 0
    for bit in range(4):
        size += (tally >> bit & (EVERY_POWER | ONE_WILD)).bit_count() << bit
    return size


def at_least(tally: int, copies: int) -> int:
    """The set of powers that have this many cards, from 1 to 7."""
    return (((tally | EVERY_POWER << 3) - copies * EVERY_POWER) | tally) >> 3 & EVERY_POWER


def lowest(powers: int) -> int:
    return ((powers & -powers) - 1).bit_count() >> 2


def beats(play: int, other: int) -> bool:
    return play > other and (other == LEAD or play >> 4 == other >> 4 or play >> 4 >= BOMB)


def set_play(copies: int, power: int) -> int:
    """Cards of one power: a single, pair, trio or bomb."""
    return (copies if copies < 4 else copies + 4 + (copies > 5)) << 4 | power


def spent_on_run(tally: int, suits: int, run: int, level: int) -> int:
    """The tally that a run takes, with as few wild cards as will do; or 0 if the hand cannot make it."""
    powers, width = int(RUN_POWERS[level, run]), int(RUN_WIDTH[run])
    missing = powers.bit_count() * width
    if run < FLUSHES:
        powers &= suits >> int(RUN_SUIT[run])
    spent = 0
    for copies in range(1, width + 1):
        held = at_least(tally, copies) & powers
        spent, missing = spent + held, missing - held.bit_count()
    return spent + missing * ONE_WILD if missing <= tally >> 4 * WILD else 0


def suits_after(suits: int, run: int, level: int) -> int:
    """Only a straight flush uses up suits: any other play can leave the ones that turn out to be wanted."""
    return suits & ~(int(RUN_POWERS[level, run]) << int(RUN_SUIT[run])) if run < FLUSHES else suits
