"""A hand in play as one row of integers, and the compiled rules that move it on.

Seats are numbered from the landlord, who is 0.
"""

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    ALLOWED,
    ANSWER_COUNT,
    BODY,
    FIRST_PLAY,
    IS_BOMB,
    LEAD,
    MOST_PLAYS,
    PASS,
    RANK_COUNT,
    SIZE,
    SOFT_BOMB,
    TALLY,
    WILD_BOMB,
    count_of,
    holds,
    nth_answer,
    size_of,
)
from engine.doudizhu.computer.kernels.wild_cards import WILDS, cards_of, family_of, list_wild_moves
from engine.doudizhu.plays.ranks import ONE_OF, WHOLE_DECK
from engine.learned.jit import Ints, helper, kernel

LANDLORD = 0

# Columns. The first five are the start of three, one for each seat.
HAND, PLAYED, LAST_LEAD, PASSED_SINGLE, PASSED_PAIR = range(0, 15, 3)
TURN, TO_BEAT, PLAYED_BY, BOMBS, BOTTOM, RESULT, KICKERS, FOR_POINTS = range(15, 23)
WILD, CLUMPED, ROOM, COLUMNS = range(23, 27)
# BOTTOM is the bottom cards not yet played. RESULT is 1 once the landlord has won, -1 once they have lost.
# BOMBS counts their doublings. Wild cards and clumped decks make so many that the table's cap matters:
# there, only the next ROOM of them count, and after those the hand is no longer FOR_POINTS.
MOST_ROOM = 4

_DECK = np.array([ONE_OF[rank] for rank in WHOLE_DECK])


def random_deals(count: int, rng: np.random.Generator) -> Ints:
    """Positions before the first lead, with no bidding."""
    return dealt_from(rng.permuted(np.tile(_DECK, (count, 1)), axis=1))


def dealt_from(decks: Ints) -> Ints:
    """Each card is a tally. The bottom cards come first, and then the rest of the landlord's."""
    positions = np.zeros((len(decks), COLUMNS), np.int64)
    positions[:, HAND : HAND + 3] = np.add.reduceat(decks, [0, 20, 37], axis=1)
    positions[:, BOTTOM] = decks[:, :3].sum(axis=1)
    return positions


def play_at_random(positions: Ints, rng: np.random.Generator) -> int:
    """Play each position to its end, in place, by uniformly random legal moves. Returns how many."""
    return _play_at_random(positions, int(rng.integers(1, _MODULUS)), np.empty(MOST_PLAYS, np.int64))


_MODULUS, _MULTIPLIER = 2**31 - 1, 48271  # Park and Miller's generator


@kernel
def _play_at_random(positions: Ints, random: int, plays: Ints) -> int:
    moves = 0
    for row in range(len(positions)):
        position = positions[row]
        while not position[RESULT]:
            random = random * _MULTIPLIER % _MODULUS
            make(position, plays[random % list_legal(position, plays)])
            moves += 1
    return moves


def after_each(positions: Ints, plays: Ints) -> Ints:
    """Each position after its play."""
    positions = positions.copy()
    _make_each(positions, plays)
    return positions


@kernel
def _make_each(positions: Ints, plays: Ints) -> None:
    for row in range(len(positions)):
        make(positions[row], plays[row])


@kernel
def replay(position: Ints, history: Ints) -> None:
    for turn in range(len(history)):
        make(position, history[turn])


@helper
def are_enemies(seat: int, other: int) -> bool:
    return (seat == LANDLORD) != (other == LANDLORD)


@helper
def list_legal(position: Ints, plays: Ints) -> int:
    """Write the legal moves into `plays`, the pass last, and return how many there are."""
    hand, over, kickers = position[HAND + position[TURN]], position[TO_BEAT], position[KICKERS]
    count = list_plays(hand, over, kickers, plays)
    if hand >> WILDS:
        count = list_wild_moves(hand, over, kickers, position[WILD], plays, count)
    if position[TO_BEAT] == LEAD:
        return count
    plays[count] = PASS
    return count + 1


@helper
def list_plays(hand: int, over: int, kickers: int, plays: Ints) -> int:
    """Write what the hand can play on `over`, in the table's order, and return how many there are."""
    count = 0
    for answer in range(ANSWER_COUNT[over]):
        family = nth_answer(over, answer)
        if holds(hand, BODY[family]):
            for play in range(FIRST_PLAY[family], FIRST_PLAY[family + 1]):
                if holds(hand, TALLY[play]) and ALLOWED[kickers, play]:
                    plays[count] = play
                    count += 1
    return count


@helper
def plays_to_stop_spring(position: Ints, seat: int) -> int:
    """How many plays the enemies of this seat must still make, so that its win is no spring."""
    if seat == LANDLORD:
        return int(not position[PLAYED + 1] + position[PLAYED + 2])
    played = size_of(position[PLAYED + LANDLORD])
    return int(played == SIZE[position[LAST_LEAD + LANDLORD]]) + (not played)


@helper
def minds_the_cap(position: Ints) -> bool:
    return bool(position[WILD] or position[CLUMPED])


@helper
def doublings_of(position: Ints, family: int) -> int:
    """Those that a play of this family adds to the score."""
    if not minds_the_cap(position):
        return int(IS_BOMB[family])
    twice = position[WILD] > 0 and not SOFT_BOMB <= family < WILD_BOMB
    return int(min(IS_BOMB[family] * (1 + twice), position[ROOM]))


@helper
def make(position: Ints, play: int) -> None:
    seat = position[TURN]
    position[TURN] = (seat + 1) % 3
    if play == PASS:
        _note_pass(position, seat)
    else:
        _lay_down(position, seat, play)


@helper
def _note_pass(position: Ints, seat: int) -> None:
    over = position[TO_BEAT]
    if are_enemies(seat, position[PLAYED_BY]) and SIZE[over] <= 2 and not IS_BOMB[over]:
        position[(PASSED_SINGLE if SIZE[over] == 1 else PASSED_PAIR) + seat] = over
    if position[TURN] == position[PLAYED_BY]:
        position[TO_BEAT] = LEAD


@helper
def _lay_down(position: Ints, seat: int, play: int) -> None:
    family, cards = family_of(play), cards_of(play)
    if position[TO_BEAT] == LEAD:
        position[LAST_LEAD + seat] = family
    position[HAND + seat] -= cards
    position[PLAYED + seat] += cards
    position[TO_BEAT], position[PLAYED_BY] = family, seat
    doublings = doublings_of(position, family)
    position[BOMBS] += doublings
    if minds_the_cap(position):
        position[ROOM] -= doublings
        position[FOR_POINTS] = position[ROOM] > 0
    if seat == LANDLORD and position[BOTTOM]:
        for rank in range(RANK_COUNT + 1):
            position[BOTTOM] -= min(count_of(position[BOTTOM], rank), count_of(cards, rank)) << 4 * rank
    if not position[HAND + seat]:
        position[RESULT] = 1 if seat == LANDLORD else -1
