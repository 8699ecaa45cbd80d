"""The moves worth thinking about: not too many, and no plain blunders."""

import numpy as np

from engine.guandan.computer.kernels.position import (
    CARDS,
    LAST,
    LED,
    LEVEL,
    PLAYED_BY,
    RESULT,
    TABLE,
    TO_BEAT,
    TURN,
    make,
)
from engine.guandan.tactics.codes import BOMB, LEAD, PASS, SIZES, WILD
from engine.guandan.tactics.moves import MOST_MOVES, MOVE_COLUMNS, PLAY, list_moves
from engine.guandan.tactics.planning import (
    BURDEN,
    BURDEN_OF,
    HAND_COLUMNS,
    SCRATCH,
    TALLY,
    list_plan,
    plan,
)
from engine.learned.jit import Ints, helper, kernel

SHORTLIST = 16
RUINOUS = 330  # a move that adds this much burden is left out, unless somebody is nearly out
NEARLY_OUT = 6  # cards
LOW, HIGH = 8, 11  # powers: below the first a lead feeds a partner, and from the second a play is left to it


def after(positions: Ints, moves: Ints) -> Ints:
    """Each position after its move and any forced passes or goings out that follow."""
    positions = positions.copy()
    _advance(positions, moves, *_workspace())
    return positions


def shortlists(positions: Ints, limit: int = SHORTLIST) -> tuple[Ints, Ints]:
    """The moves to consider in all these positions, and the row that each belongs to."""
    rows = np.empty(len(positions) * limit, np.int64)
    kept = np.empty((len(rows), MOVE_COLUMNS), np.int64)
    count = _shortlists(positions, limit, rows, kept, *_workspace(), np.empty(SCRATCH, np.int64))
    return rows[:count], kept[:count]


def _workspace() -> tuple[Ints, Ints]:
    return np.empty((MOST_MOVES, MOVE_COLUMNS), np.int64), np.empty(MOST_MOVES, np.int64)


@kernel
def _advance(positions: Ints, chosen: Ints, moves: Ints, plays: Ints) -> None:
    for row in range(len(positions)):
        position, move = positions[row], chosen[row]
        while True:
            make(position, move)
            if position[TABLE, RESULT] or _list_sensible(position, moves, plays) > 1:
                break
            move = moves[0]
            if move[PLAY] != PASS and move[TALLY]:  # the hand that it leaves has no plan yet
                break


@kernel
def _shortlists(
    positions: Ints, limit: int, rows: Ints, kept: Ints, moves: Ints, wastes: Ints, scratch: Ints
) -> int:
    total = 0
    for row in range(len(positions)):
        position = positions[row]
        seat = position[TABLE, TURN]
        hand, count = position[seat], _list_sensible(position, moves, wastes)
        for place in range(count):
            move = moves[place]
            if move[PLAY] == PASS:
                _copy(hand, move, HAND_COLUMNS)
                wastes[place] = -RUINOUS
            else:
                plan(move, position[TABLE, LEVEL], scratch)
                feeds = SIZES[move[PLAY] >> 4] == position[seat ^ 2, CARDS] and move[PLAY] & 15 < 8
                wastes[place] = waste_of(hand, move) - 100 * feeds
        urgent = False
        for other in range(TABLE):
            urgent |= 0 < position[other, CARDS] <= NEARLY_OUT
        for place in range(min(count, limit)):
            best = 0
            for other in range(count):
                best = other if wastes[other] < wastes[best] else best
            if place > 1 and wastes[best] > RUINOUS and not urgent:
                break
            _copy(moves[best], kept[total], MOVE_COLUMNS)
            rows[total], wastes[best], total = row, 1 << 30, total + 1
    return total


@helper
def waste_of(hand: Ints, move: Ints) -> int:
    """The burden that a move adds by not being part of the best plan."""
    return int(move[BURDEN] + BURDEN_OF[move[PLAY]] - hand[BURDEN])


@helper
def _copy(source: Ints, target: Ints, columns: int) -> None:
    for column in range(columns):
        target[column] = source[column]


@helper
def _list_sensible(position: Ints, moves: Ints, plays: Ints) -> int:
    """Go out when you can, and mind your manners if any move does."""
    hand = position[position[TABLE, TURN]]
    count = list_moves(hand, position[TABLE, TO_BEAT], position[TABLE, LEVEL], moves)
    for place in range(count - 1, -1, -1):
        if not moves[place, TALLY]:
            for column in range(HAND_COLUMNS):
                moves[0, column] = 0
            moves[0, PLAY] = moves[place, PLAY]
            return 1
    if not _partner_comes_first(position):
        return count
    ordinary, kept = 0, 0
    for place in range(list_plan(hand, plays)):
        ordinary += plays[place] >> 4 < BOMB
    for place in range(count):
        if _is_courteous(position, moves[place], ordinary):
            _copy(moves[place], moves[kept], MOVE_COLUMNS)
            kept += 1
    return kept or count


@helper
def _partner_comes_first(position: Ints) -> bool:
    """It holds the trick, or waits to be fed; and the next player cannot go out before it."""
    seat, over = position[TABLE, TURN], position[TABLE, TO_BEAT]
    partner, next_cards = position[seat ^ 2], position[(seat + 1) & 3, CARDS]
    if over != LEAD:
        return bool(position[TABLE, PLAYED_BY] == seat ^ 2 and next_cards != SIZES[over >> 4])
    tried = (
        position[seat, LED] == partner[CARDS] and partner[LAST] == PASS and position[seat, LAST] & 15 < LOW
    )
    return bool(0 < partner[CARDS] <= 2 and not 0 < next_cards <= partner[CARDS] and not tried)


@helper
def _is_courteous(position: Ints, move: Ints, plays_left: int) -> bool:
    """Only a player on the way out bombs a partner, overtakes its ace, or leads what it cannot follow."""
    seat, over, play = position[TABLE, TURN], position[TABLE, TO_BEAT], move[PLAY]
    if play == PASS or plays_left <= (1 if play >> 4 >= BOMB else 2):
        return True
    if over == LEAD:
        no_wild_card = move[TALLY] >> 4 * WILD == position[seat, TALLY] >> 4 * WILD
        return bool(play >> 4 <= position[seat ^ 2, CARDS] and play & 15 < LOW and no_wild_card)
    return bool(play >> 4 < BOMB and over & 15 < HIGH)
