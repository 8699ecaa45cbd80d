"""The betting at thousands of tables at once, for the trainer and the search for rules. Cards are theirs."""

from typing import NamedTuple

import numpy as np

from engine.zhajinhua.computer.moves import CHALLENGE, FIRST_RAISE, LOOK_OR_FOLD
from engine.zhajinhua.computer.policy import (
    BETS,
    CLAIM,
    CLAIMS_BEATEN,
    FACTS,
    LIVE,
    PAID,
    PLACES,
    SEEN_BETS,
    SEEN_RAISES,
    STACK,
    VICTIMS,
    Betting,
    offers,
)

EVERY_PLACE = np.arange(PLACES)


class Turn(NamedTuple):
    """A move at each table."""

    move: np.ndarray
    price: np.ndarray
    all_in: np.ndarray
    defenders: np.ndarray  # by place


def dealt(stacks, rounds):
    """`stacks` is by table and place, with 0 for an empty one."""
    seats, count = np.zeros((*stacks.shape, FACTS), np.float32), len(stacks)
    seats[..., LIVE] = seats[..., PAID] = stacks > 0
    seats[..., STACK] = np.maximum(stacks - 1, 0)
    ones = np.ones(count, np.float32)
    return Betting(seats, np.zeros(count, int), np.zeros(count, bool), ones, ones, ones * np.float32(rounds))


def drawn(odds, rng):
    """A move for each table."""
    totals = odds.cumsum(1)
    return (totals <= rng.random((len(odds), 1)) * totals[:, -1:]).sum(1)


def turn_of(betting, move, defender):
    prices, _, all_in = offers(betting)
    challenges = move == CHALLENGE
    defenders = np.where(all_in[:, None], opponents(betting), defender[:, None] == EVERY_PLACE)
    return Turn(
        move, prices[np.arange(len(move)), move], all_in & challenges, defenders & challenges[:, None]
    )


def opponents(betting):
    return (betting.seats[..., LIVE] > 0) & (betting.turn[:, None] != EVERY_PLACE)


def after(betting, turn, won):
    """`won` says whether each challenge succeeds."""
    seats, tables, own, move = betting.seats.copy(), np.arange(len(won)), betting.own, turn.move
    own[:, PAID] += turn.price
    own[:, STACK] -= turn.price
    raises, bets = (move >= FIRST_RAISE) & (move < CHALLENGE), betting.looked & (move != LOOK_OR_FOLD)
    own[:, SEEN_BETS] += bets
    own[:, SEEN_RAISES] += bets & raises
    own[:, CLAIM] += bets * turn.price / (seats[..., PAID].sum(1) + turn.price)
    own[:, LIVE] = bets | ~betting.looked
    seats[tables, betting.turn] = own
    if len(at := np.flatnonzero(move == CHALLENGE)):
        seats[at] = _judged(
            seats[at], betting.turn[at, None] == EVERY_PLACE, turn.defenders[at], won[at, None]
        )
    looks = ~betting.looked & (move == LOOK_OR_FOLD)
    steps = np.where(seats[..., LIVE], (EVERY_PLACE - betting.turn[:, None] - 1) % PLACES, PLACES)
    place = np.where(looks, betting.turn, steps.argmin(1))
    return Betting(
        seats,
        place,
        looks | (seats[tables, place, SEEN_BETS] > 0),
        np.where(raises, BETS.take(move - FIRST_RAISE, mode="clip"), betting.bet),
        betting.round + (place < betting.turn),
        betting.rounds,
    )


def _judged(seats, challenger, defenders, won):
    winners, losers = np.where(won, challenger, defenders), np.where(won, defenders, challenger)
    shares = winners / defenders.sum(1, keepdims=True)
    for fact, passed in (VICTIMS, 1), (CLAIMS_BEATEN, seats[..., CLAIM]):
        seats[..., fact] += shares * (losers * (passed + seats[..., fact])).sum(1, keepdims=True)
    seats[..., LIVE] *= ~losers
    return seats


def is_over(betting):
    return (betting.seats[..., LIVE].sum(1) == 1) | (betting.round > betting.rounds)


def takings_if_won(betting, turn):
    """What each place gets from the pot, if the seat in turn challenges everyone and wins."""
    challenger = betting.turn[:, None] == EVERY_PLACE
    paid = betting.seats[..., PAID] + challenger * turn.price[:, None]
    sent_back = np.maximum(paid - 2 * paid[challenger][:, None], 0) * turn.all_in[:, None]
    return sent_back + challenger * (paid - sent_back).sum(1, keepdims=True)
