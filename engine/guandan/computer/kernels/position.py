"""A moment in a hand as one small array: a row for each seat, and a row for the table."""

import numpy as np

from engine.guandan.tactics.codes import (
    BOMB,
    LEAD,
    LEVEL_CARD,
    PASS,
    SIZES,
    SMALL_JOKER,
    WILD,
    size_of,
)
from engine.guandan.tactics.moves import PLAY
from engine.guandan.tactics.planning import HAND_COLUMNS, SCRATCH, SUITS, TALLY, plan
from engine.learned.jit import Ints, helper, kernel

# A seat's row is its hand, and then what everybody has seen of it. PASSED and PLAYED have four bits for each
# kind: 1 more than the lowest power that it let an opponent keep, and than the last that it played.
CARDS, SPENT, PASSED, PLAYED, LED, LAST, BOMBS = range(HAND_COLUMNS, HAND_COLUMNS + 7)
# The table's row. FIRST_OUT is 1 or -1 once somebody is out, and RESULT the levels won once the hand is over:
# both for the team of seats 0 and 2.
TABLE = 4
LEVEL, TURN, TO_BEAT, PLAYED_BY, FIRST_OUT, RESULT = range(6)
SHAPE = (5, BOMBS + 1)


def random_deals(count: int, rng: np.random.Generator) -> Ints:
    deck = np.tile([*range(4 * SMALL_JOKER), 4 * SMALL_JOKER, 4 * SMALL_JOKER + 4], 2)
    deck[deck == 4 * LEVEL_CARD] = 4 * WILD
    positions = np.zeros((count, *SHAPE), np.int64)
    hold(positions[:, :TABLE], rng.permuted(np.tile(deck, (count, 1)), axis=1).reshape(count, 4, -1))
    positions[:, TABLE, LEVEL] = rng.integers(13, size=count)
    return planned(positions)


def hold(hands: Ints, cards: Ints) -> None:
    """Put cards, given by their codes, in hands."""
    hands[..., TALLY] = (1 << (cards & ~3)).sum(axis=-1)
    hands[..., SUITS] = np.bitwise_or.reduce(1 << cards, axis=-1)


def planned(positions: Ints) -> Ints:
    """Count and plan every hand, in place."""
    _plan_all(positions, np.empty(SCRATCH, np.int64))
    return positions


@kernel
def _plan_all(positions: Ints, scratch: Ints) -> None:
    for row in range(len(positions)):
        for seat in range(TABLE):
            hand = positions[row, seat]
            hand[CARDS] = size_of(hand[TALLY])
            plan(hand, positions[row, TABLE, LEVEL], scratch)


@kernel
def plan_hand(hand: Ints, level: int, scratch: Ints) -> None:
    plan(hand, level, scratch)


@helper
def make(position: Ints, move: Ints) -> None:
    table, play = position[TABLE], move[PLAY]
    seat = table[TURN]
    mover = position[seat]
    remember(mover, play, mover[TALLY] - move[TALLY], table[TO_BEAT], (seat ^ table[PLAYED_BY]) & 1)
    if play != PASS:
        for column in range(HAND_COLUMNS):
            mover[column] = move[column]
        mover[CARDS] -= SIZES[play >> 4]
        table[TO_BEAT], table[PLAYED_BY] = play, seat
    if not mover[CARDS]:
        side = 1 - 2 * (seat & 1)
        table[FIRST_OUT] = table[FIRST_OUT] or side
        if not position[seat ^ 2, CARDS]:
            left = min(1, position[seat ^ 1, CARDS]) + min(1, position[seat ^ 3, CARDS])
            table[RESULT] = side * (1 + left) if side == table[FIRST_OUT] else -side
            return
    seat = (seat + 1) & 3
    while seat != table[PLAYED_BY] and not position[seat, CARDS]:
        seat = (seat + 1) & 3
    if seat == table[PLAYED_BY]:
        table[TO_BEAT] = LEAD
    table[TURN] = seat if position[seat, CARDS] else seat ^ 2


@helper
def remember(mover: Ints | list[int], play: int, spent: int, over: int, by_opponent: int) -> None:
    mover[LAST] = play
    mover[SPENT] += spent
    if over == LEAD:
        mover[LED] = play >> 4
    if play >> 4 >= BOMB:
        mover[BOMBS] += 1
    elif play != PASS:
        mover[PLAYED] = _with(mover[PLAYED], play)
    elif by_opponent and over >> 4 < BOMB and (over & 15) < (mover[PASSED] >> 4 * (over >> 4) & 15 or 16):
        mover[PASSED] = _with(mover[PASSED], over)


@helper
def _with(by_kind: int, play: int) -> int:
    shift = 4 * (play >> 4)
    return by_kind & ~(15 << shift) | (play & 15) + 1 << shift
