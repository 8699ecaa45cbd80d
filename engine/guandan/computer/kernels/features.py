"""What the networks are shown. Seats come in turn order, starting with the one to move."""

import numpy as np

from engine.guandan.computer.kernels.candidates import waste_of
from engine.guandan.computer.kernels.hand_features import (
    HAND_SIZE,
    ORDINARY_PLAYS,
    describe_hand,
    force_of,
    mark_holding,
)
from engine.guandan.computer.kernels.position import (
    BOMBS,
    CARDS,
    FIRST_OUT,
    LAST,
    LED,
    LEVEL,
    PASSED,
    PLAYED,
    PLAYED_BY,
    SPENT,
    TABLE,
    TO_BEAT,
    TURN,
)
from engine.guandan.tactics.codes import (
    BOMB,
    LEAD,
    LEVEL_CARD,
    PASS,
    SIZES,
    SMALL_JOKER,
    WILD,
    beats,
    count_of,
)
from engine.guandan.tactics.moves import PLAY
from engine.guandan.tactics.planning import TALLY, list_plan
from engine.learned.jit import Floats, Ints, helper, kernel

_PLAY_SIZE = 16
_TRICK_SIZE = _PLAY_SIZE + 6
_OTHER_SIZE = 56
_OPEN_HAND_SIZE = HAND_SIZE + 10
SITUATION_SIZE = HAND_SIZE + _TRICK_SIZE + 3 * 16 + 1 + 3 * _OTHER_SIZE
MOVE_SIZE = HAND_SIZE + _PLAY_SIZE + 16
OPEN_SIZE = _TRICK_SIZE + 2 + 4 * _OPEN_HAND_SIZE


def seen(positions: Ints, rows: Ints, moves: Ints) -> tuple[Floats, Floats]:
    """Each situation and each move as the mover sees it: of other hands, only their sum and sizes."""
    situations = np.zeros((len(positions), SITUATION_SIZE), np.float32)
    described = np.zeros((len(moves), MOVE_SIZE), np.float32)
    _seen(positions, rows, moves, situations, described, *_workspace())
    return situations, described


def open_positions(positions: Ints) -> Floats:
    """With every hand open, for the critic."""
    described = np.zeros((len(positions), OPEN_SIZE), np.float32)
    _open(positions, described, *_workspace())
    return described


def _workspace() -> tuple[Floats, Ints]:
    return np.empty((4, ORDINARY_PLAYS), np.float32), np.empty(32, np.int64)


@kernel
def _seen(
    positions: Ints,
    rows: Ints,
    moves: Ints,
    situations: Floats,
    described: Floats,
    holds: Floats,
    plays: Ints,
) -> None:
    place = 0
    for row in range(len(positions)):
        position, situation = positions[row], situations[row]
        _describe_situation(position, holds, plays, situation)
        while place < len(rows) and rows[place] == row:
            out = described[place]
            if moves[place, PLAY] != PASS:  # the hand that it leaves is given as a change
                describe_hand(moves[place], holds[1], holds[3], plays, out)
                for column in range(HAND_SIZE):
                    out[column] -= situation[column]
            _describe_move(position, moves[place], holds, out[HAND_SIZE:])
            place += 1


@helper
def _describe_situation(position: Ints, holds: Floats, plays: Ints, out: Floats) -> None:
    seat, over = position[TABLE, TURN], position[TABLE, TO_BEAT]
    unseen = position[seat ^ 1, TALLY] + position[seat ^ 2, TALLY] + position[seat ^ 3, TALLY]
    _describe_trick(position, out[HAND_SIZE:])
    at = HAND_SIZE + _TRICK_SIZE
    for power in range(WILD + 1):
        copies = count_of(unseen, power)
        out[at + power] = count_of(position[seat, TALLY], power) / 3
        out[at + 16 + power] = copies / (2 if power > LEVEL_CARD else 5)
        out[at + 32 + power] = copies == 0 if power >= LEVEL_CARD else copies >= 4
    out[at + 48] = position[seat, CARDS] / 14
    for step in range(1, 4):
        other, of_other = position[(seat + step) & 3], out[at + 49 + (step - 1) * _OTHER_SIZE :]
        of_other[0] = mark_holding(unseen, other[CARDS], position[TABLE, LEVEL], holds[step])
        of_other[1] = 1 - holds[step, over] if over < ORDINARY_PLAYS else 0
        _describe_other(other, of_other[2:])
    describe_hand(position[seat], holds[1], holds[3], plays, out)


@helper
def _describe_other(other: Ints, out: Floats) -> None:
    if other[CARDS] <= 10:
        out[other[CARDS]] = 1
    out[11], out[12], out[13] = other[CARDS] / 14, min(1.0, 3 / max(1, other[CARDS])), other[BOMBS] / 2
    if not other[CARDS]:
        return
    out[14] = other[LAST] == PASS
    for power in range(LEVEL_CARD - 1, WILD + 1):
        out[4 + power] = count_of(other[SPENT], power) / 2
    for kind in range(1, BOMB):
        passed = count_of(other[PASSED], kind)
        out[19 + kind] = 1.1 - passed / 15 if passed else 0
        out[26 + kind] = count_of(other[PLAYED], kind) / 15
        out[33 + kind] = other[LED] == kind
    for power in range(SMALL_JOKER):  # whoever has played a rank seldom has more of it
        out[41 + power] = count_of(other[SPENT], power) > 0


@helper
def _describe_play(play: int, out: Floats) -> None:
    out[min(play >> 4, BOMB)] = 1
    if play >= ORDINARY_PLAYS:
        out[9] = force_of(play)
    elif play:
        out[10] = (play & 15) / 7 - 1
        for step in range(5):
            out[11 + step] = play & 15 >= 10 + step


@helper
def _describe_trick(position: Ints, out: Floats) -> None:
    table = position[TABLE]
    _describe_play(table[TO_BEAT], out)
    if table[TO_BEAT] != LEAD:
        out[_PLAY_SIZE + ((table[PLAYED_BY] - table[TURN]) & 3)] = 1
        out[_PLAY_SIZE] = position[table[PLAYED_BY], CARDS] <= 6
    if table[FIRST_OUT]:
        out[_PLAY_SIZE + 4 + ((table[FIRST_OUT] < 0) ^ (table[TURN] & 1))] = 1


@helper
def _describe_move(position: Ints, move: Ints, holds: Floats, out: Floats) -> None:
    seat, over, play = position[TABLE, TURN], position[TABLE, TO_BEAT], move[PLAY]
    _describe_play(play, out)
    if play == PASS:
        return
    waste, size, at = waste_of(position[seat], move), SIZES[play >> 4], _PLAY_SIZE
    out[at], out[at + 1], out[at + 2], out[at + 3] = waste / 100, waste <= 0, waste <= 40, size / 4
    out[at + 4] = (play - over) / 7 if play >> 4 == over >> 4 else 0
    out[at + 5] = (position[seat, CARDS] - size) <= 5
    if play < ORDINARY_PLAYS:
        out[at + 6] = holds[1, play] * holds[3, play]
        for step in range(1, 4):
            cards = position[(seat + step) & 3, CARDS]
            out[at + 6 + step] = 1 - holds[step, play]
            out[at + 9 + step] = (cards == size) * (1.1 - (play & 15) / 15)
            out[at + 12 + step] = 0 < cards < size


@kernel
def _open(positions: Ints, described: Floats, holds: Floats, plays: Ints) -> None:
    for row in range(len(positions)):
        position, out = positions[row], described[row]
        turn, over = position[TABLE, TURN], position[TABLE, TO_BEAT]
        _describe_trick(position, out)
        for seat in range(4):
            mark_holding(position[seat, TALLY], position[seat, CARDS], position[TABLE, LEVEL], holds[seat])
        for step in range(4):
            seat = (turn + step) & 3
            hand, of_hand = position[seat], out[_TRICK_SIZE + 2 + step * _OPEN_HAND_SIZE :]
            plays[-1 - step] = describe_hand(hand, holds[seat ^ 1], holds[seat ^ 3], plays, of_hand)
            _describe_answers(hand, over, holds[seat], holds[seat ^ 2], plays, of_hand[HAND_SIZE:])
        ours, theirs = max(plays[-1], plays[-3]), max(plays[-2], plays[-4])
        out[_TRICK_SIZE], out[_TRICK_SIZE + 1] = ours > theirs, theirs > ours
        for step in range(4):
            out[_TRICK_SIZE + 1 + (step + 1) * _OPEN_HAND_SIZE] = plays[-1 - step] > (
                ours if step & 1 else theirs
            )


@helper
def _describe_answers(hand: Ints, over: int, own: Floats, partner: Floats, plays: Ints, out: Floats) -> None:
    """How a hand stands to the play on the table, and whether it can hand the lead to its partner."""
    out[0], out[1], out[2] = hand[CARDS] / 14, hand[CARDS] == 0, 0 < hand[CARDS] <= 2
    out[3] = LEAD < over < ORDINARY_PLAYS and own[over] < 1
    count = list_plan(hand, plays)
    for place in range(count):
        play = plays[place]
        if over != LEAD and beats(play, over):
            out[4 + (play >= ORDINARY_PLAYS)] = 1
            out[6] = count == 1
            out[7] = count == 2
        if play < ORDINARY_PLAYS and partner[play] < 1:
            out[8] += 0.25
