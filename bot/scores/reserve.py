"""A lead counts on the boards only as far as it has been tested.

A few lucky hands, or partners who lose on purpose, can make a lead. So most of a newcomer's is held in
reserve, and hands against computers and established players release it. A deficit always counts in full.
"""

from typing import NamedTuple

from bot.scores.ratings import NEWCOMER
from storage.standings import Standing

HANDS_TO_BE_TESTED = 100
SHARE_COUNTED_AT_FIRST = 0.1


class Reserve(NamedTuple):
    points: float = 0
    chips: int = 0
    hands: float = 0  # until all is released


UNTESTED = Reserve(hands=HANDS_TO_BE_TESTED)


def reserve_of(standing: Standing) -> Reserve:
    return Reserve._make(standing.reserve or Reserve())


def in_full(standing: Standing) -> Standing:
    """With its reserve put back."""
    points, chips, _ = reserve_of(standing)
    return standing._replace(rating=standing.rating + points, winnings=standing.winnings + chips)


def held_back(standing: Standing, test: float) -> Standing:
    """From a standing in full, after a hand that counts as this much of a test."""
    hands = max(reserve_of(standing).hands - test, 0)
    share = (1 - SHARE_COUNTED_AT_FIRST) * hands / HANDS_TO_BE_TESTED
    points = share * max(standing.rating - NEWCOMER.points, 0)
    chips = round(share * max(standing.winnings, 0))
    return standing._replace(
        rating=standing.rating - points,
        winnings=standing.winnings - chips,
        reserve=Reserve(points, chips, hands),
    )
