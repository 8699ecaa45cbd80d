"""The moves worth thinking about: the legal ones, less plain blunders, and not too many."""

import numpy as np

from engine.doudizhu.computer.kernels.planning import plan
from engine.doudizhu.computer.kernels.play_arrays import IS_BOMB, LEAD, MOST_PLAYS, PASS, size_of
from engine.doudizhu.computer.kernels.position import (
    HAND,
    LANDLORD,
    PLAYED_BY,
    RESULT,
    TO_BEAT,
    TURN,
    are_enemies,
    list_legal,
    make,
)
from engine.doudizhu.computer.kernels.threats import NOBODY, guessed, risk_of
from engine.doudizhu.computer.kernels.wild_cards import cards_of, family_of
from engine.learned.jit import Ints, helper, kernel

SHORTLIST = 20


def after(positions: Ints, plays: Ints) -> Ints:
    """Each position after its play and any forced ones that follow: at a real choice, or over."""
    positions = positions.copy()
    _advance(positions, plays, np.empty(MOST_PLAYS, np.int64))
    return positions


@kernel
def _advance(positions: Ints, chosen: Ints, plays: Ints) -> None:
    for row in range(len(positions)):
        position = positions[row]
        make(position, chosen[row])
        while not position[RESULT] and _list_sensible(position, plays) == 1:
            make(position, plays[0])


def shortlists(positions: Ints, limit: int = SHORTLIST) -> tuple[Ints, Ints]:
    """The moves to consider in all these positions, as the row of each and its play."""
    rows, plays = np.empty((2, len(positions) * limit), np.int64)
    count = _shortlists(positions, limit, rows, plays, *np.empty((2, MOST_PLAYS), np.int64))
    return rows[:count], plays[:count]


@kernel
def _shortlists(positions: Ints, limit: int, rows: Ints, kept: Ints, plays: Ints, burdens: Ints) -> int:
    total = 0
    for row in range(len(positions)):
        position = positions[row]
        count = _list_sensible(position, plays)
        if count > limit:
            _put_lightest_first(position[HAND + position[TURN]], plays[:count], burdens, limit)
        for place in range(min(count, limit)):
            rows[total], kept[total] = row, plays[place]
            total += 1
    return total


@helper
def _list_sensible(position: Ints, plays: Ints) -> int:
    """Go out when you can; never hand the lead to an enemy's last card, or take it from a partner's."""
    seat, leader = position[TURN], position[PLAYED_BY]
    count = list_legal(position, plays)
    out = PASS
    for place in range(count):
        if cards_of(plays[place]) == position[HAND + seat] and (not out or IS_BOMB[family_of(plays[place])]):
            out = plays[place]
    if out:
        plays[0] = out
        return 1
    if count == 1 or position[TO_BEAT] == LEAD or size_of(position[HAND + leader]) > 1:
        return count
    last_to_answer = (seat + 1) % 3 == leader
    if are_enemies(seat, leader):
        return count - 1 if last_to_answer else count
    if last_to_answer or not risk_of(position[TO_BEAT], guessed(position, LANDLORD), NOBODY):
        plays[0] = PASS
        return 1
    return count


@helper
def _put_lightest_first(hand: int, plays: Ints, burdens: Ints, wanted: int) -> None:
    for place in range(len(plays)):
        burdens[place] = -(1 << 30) if plays[place] == PASS else plan(hand - cards_of(plays[place]))[0]
    for place in range(wanted):
        best = place
        for other in range(place + 1, len(plays)):
            if burdens[other] < burdens[best]:
                best = other
        plays[place], plays[best] = plays[best], plays[place]
        burdens[place], burdens[best] = burdens[best], burdens[place]
