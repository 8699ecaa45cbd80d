"""What the reader is shown: the others' moves so far, rank by rank, and the part of a deal made up so far.

Deals are made up from the top rank down. Only the first enemy's share is chosen; the third seat has the rest.
"""

from math import comb

import numpy as np

from engine.doudizhu.computer.kernels.features import SITUATION_SIZE, others, situations
from engine.doudizhu.computer.kernels.hand_features import write_card_count
from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    FAMILY,
    IS_BOMB,
    LEAD,
    LOWEST,
    PASS,
    RANK_COUNT,
    SIZE,
    SPAN,
    TALLY,
    WIDTH,
    count_of,
    size_of,
)
from engine.doudizhu.computer.kernels.position import (
    BOTTOM,
    HAND,
    LANDLORD,
    PLAYED,
    PLAYED_BY,
    TO_BEAT,
    TURN,
    WILD,
    are_enemies,
)
from engine.doudizhu.computer.kernels.wild_cards import NAMED_PLAY
from engine.learned.jit import Floats, Ints, helper, kernel

# A seat's notes have a row for each of these, and a column for each rank. Most names are the first of
# several rows: for singles, for pairs, and in some cases for trios and for chains.
LED, FOLLOWED, KICKER, LAST_PLAY = 0, 4, 7, 8  # the ranks that it played
LET_PASS, LET_PASS_IN_DANGER, LEFT_TO_PARTNER, LAST_PASS = 9, 13, 15, 17  # those above what it did not beat
SKIPPED, BELOW_LEAD, BELOW_KICKER = 18, 20, 22  # those that it would have played first, were they loose
# From here, the columns are the rows from LET_PASS on: how far each was belied by a later play.
BELIED, ROWS = 23, 26

HISTORY_SIZE, RANK_SIZE = SITUATION_SIZE + 2 * ROWS * RANK_COUNT, 120
OTHERS = np.array([others(seat) for seat in range(3)])  # by seat
_IN_DANGER = 4  # cards in an enemy's hand
_LOG_WAYS = np.array([[np.log(comb(n, k)) if k <= n else -1e4 for k in range(38)] for n in range(38)])


def new_notes(hands: int) -> Floats:
    return np.zeros((hands, 3, ROWS, RANK_COUNT), np.float32)


@kernel
def note(notes: Floats, hands: Ints, positions: Ints, plays: Ints) -> None:
    """Adds each play, made in its position, to the notes of its hand. Later plays weigh more."""
    for row in range(len(plays)):
        position = positions[row]
        own = notes[hands[row], position[TURN]]
        weight = 1.2 - size_of(position[HAND + position[TURN]]) / 24
        if plays[row] == PASS:
            _note_pass(own, position, weight)
        else:
            _note_play(own, position[TO_BEAT], plays[row] & NAMED_PLAY, weight)


@helper
def _note_pass(own: Floats, position: Ints, weight: float) -> None:
    over, leader = position[TO_BEAT], position[PLAYED_BY]
    if IS_BOMB[over]:
        return
    kind, start = _kind(over), LOWEST[over] + 1
    end = min(RANK_COUNT, start + SPAN[over]) if SPAN[over] > 1 else RANK_COUNT
    if not are_enemies(position[TURN], leader):
        if kind < 2:
            _add(own[LEFT_TO_PARTNER + kind], start, end, weight)
        return
    _add(own[LET_PASS + kind], start, end, weight)
    if kind < 2 and size_of(position[HAND + leader]) <= _IN_DANGER:
        _add(own[LET_PASS_IN_DANGER + kind], start, end, weight)
    for rank in range(RANK_COUNT):
        own[LAST_PASS, rank] = (start <= rank < end) / (1 + kind)


@helper
def _note_play(own: Floats, over: int, play: int, weight: float) -> None:
    family = FAMILY[play]
    kind, lowest = _kind(family), LOWEST[family]
    for row in range(LET_PASS, BELIED):
        own[BELIED + min(kind, 2), row - LET_PASS] += min(own[row, lowest], 1) / 2
    _add(
        own[LED + kind if over == LEAD or kind == 3 else FOLLOWED + kind],
        lowest,
        lowest + SPAN[family],
        weight,
    )
    if kind < 2 and over == LEAD:
        _add(own[BELOW_LEAD + kind], 0, lowest, weight)
    elif kind < 2:
        _add(own[SKIPPED + kind], LOWEST[over] + 1, lowest, weight)
    for rank in range(RANK_COUNT):
        own[LAST_PLAY, rank] = count_of(TALLY[play], rank) / 2
        if count_of(TALLY[play] - BODY[family], rank):
            own[KICKER, rank] += weight
            _add(own[BELOW_KICKER], 0, rank, weight)


@helper
def _kind(family: int) -> int:
    """0 for a single, 1 for a pair, 2 for three or four of a rank, and 3 for a chain."""
    return 3 if SPAN[family] > 1 else int(min(WIDTH[family], SIZE[family], 3)) - 1


@helper
def _add(by_rank: Floats, start: int, end: int, weight: float) -> None:
    for rank in range(start, end):
        by_rank[rank] += weight


def histories(positions: Ints, notes: Floats) -> tuple[Floats, Floats]:
    """All that the mover knows, and the notes on its two others."""
    seats = OTHERS[positions[:, TURN]]
    theirs = np.minimum(notes[np.arange(len(seats))[:, None], seats], 2)
    return np.hstack([situations(positions), theirs.reshape(len(seats), -1)]), theirs


def ranks(
    positions: Ints, notes: Floats, pools: Ints, rows: Ints, held: Ints, rank: int
) -> tuple[Floats, Floats]:
    """What bears on this rank of each deal, given the higher ones; and the log-odds of each number of copies,
    were the rest dealt at random. `rows` says which position each deal is of.
    """
    table, odds = np.zeros((len(rows), RANK_SIZE), np.float32), np.empty((len(rows), 5), np.float32)
    _ranks(positions, notes, pools, rows, held, rank, table, odds)
    return table, odds


@kernel
def _ranks(
    positions: Ints,
    notes: Floats,
    pools: Ints,
    rows: Ints,
    held: Ints,
    rank: int,
    table: Floats,
    odds: Floats,
) -> None:
    for deal in range(len(rows)):
        position, pool, out = positions[rows[deal]], pools[rows[deal]], table[deal]
        first, second = others(position[TURN])
        known = 0 if position[TURN] == LANDLORD else position[BOTTOM]
        open_ranks = (16 << 4 * rank) - 1
        taken, left, copies = held[deal] & ~open_ranks, size_of(pool & open_ranks), count_of(pool, rank)
        needed = size_of(position[HAND + first] - known) - size_of(taken)
        for count in range(5):
            fits = count <= needed
            odds[deal, count] = (
                _LOG_WAYS[copies, count] + _LOG_WAYS[left - copies, needed - count] if fits else -1e4
            )
            out[count] = copies > count
        out[4] = position[WILD] == rank + 1
        out[5], out[6] = count_of(known, rank), needed / max(left, 1)
        for lower in range(1, 4):
            out[6 + lower] = count_of(pool, rank - lower) / 4 if lower <= rank else 0
        out[10 + rank], at = 1, 10 + RANK_COUNT
        for top in range(RANK_COUNT - 4, RANK_COUNT):
            out[at], at = count_of(taken, top) / 2, at + 1
        for other, seat in enumerate((first, second)):
            hand = (pool & ~open_ranks) - taken if other else taken + known
            at = write_card_count(out, _hand_so_far(out, at, hand, rank), left - needed if other else needed)
            out[at] = count_of(position[PLAYED + seat], rank) / 2
            for row in range(BELIED):
                out[at + 1 + row] = notes[rows[deal], other, row, rank]
            at += 1 + BELIED


@helper
def _hand_so_far(out: Floats, at: int, hand: int, rank: int) -> int:
    """The chains that this rank could lengthen, and how many singles, pairs, trios and bombs lie above it."""
    for width, longest in ((1, 5), (2, 3), (3, 1)):
        for step in range(1, min(longest + 1, RANK_COUNT - rank)):
            out[at + step - 1] = count_of(hand, rank + step) >= width
        at += longest
    for higher in range(rank + 1, RANK_COUNT):
        if count_of(hand, higher):
            out[at + count_of(hand, higher) - 1] += 0.5
    return at + 4
