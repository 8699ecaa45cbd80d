"""Ratings by openskill's Bradley-Terry model, on the scale that chess players know."""

from collections.abc import Sequence
from math import hypot, log, tanh
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from engine.contest import Contest


class Rating(NamedTuple):
    points: float
    doubt: float  # one standard deviation


NEWCOMER = Rating(1500, 90)

_LUCK = 400 / log(10) / 2**0.5  # so that a lead of 400 points means odds of ten to one
_DRIFT = 3  # the doubt that each hand adds, since skill changes
_NO_DOUBT = 1e-6  # openskill divides by it
_MODEL = BradleyTerryFull(beta=_LUCK, tau=0)


def rated(before: Sequence[Rating], contests: Sequence[Contest]) -> list[Rating]:
    """Each seat's rating after a hand. One that is beyond doubt stays as it is."""
    after = list(before)
    drifted = [Rating(points, doubt and hypot(doubt, _DRIFT)) for points, doubt in before]
    for contest in contests:
        if any(before[seat].doubt for seat in contest.side):
            for seat, rating in zip(contest.side, _contested(drifted, contest), strict=True):
                after[seat] = rating if before[seat].doubt else before[seat]
    return after


def chance(contest: Contest, ratings: Sequence[Rating]) -> float:
    """That the side wins. If it wins so often, its ratings stay as they are."""
    side, rivals = _shares(ratings, contest.side), _shares(ratings, contest.rivals)
    lead = (_points(side) - _points(rivals)) / _spread(side + rivals)
    return (1 + tanh((contest.par + lead) / 2)) / 2


def standard_of_play(contest: Contest, ratings: Sequence[Rating]) -> float:
    """How far the two sides stand above newcomers, in log-odds."""
    points = _points(_shares(ratings, contest.side) + _shares(ratings, contest.rivals)) / 2
    return (points - NEWCOMER.points) / _spread([])


def _contested(ratings: Sequence[Rating], contest: Contest) -> list[Rating]:
    side, rivals = _shares(ratings, contest.side), _shares(ratings, contest.rivals)
    # The cards join the side as one more member, just strong enough to make the odds par.
    cards = Rating(contest.par * _spread(side + rivals), 0)
    ours, theirs = (
        [_MODEL.rating(mu, sigma or _NO_DOUBT) for mu, sigma in team] for team in ([*side, cards], rivals)
    )
    # Winners first. Given ranks instead, openskill leaves cycles for the collector.
    rated_side = _MODEL.rate([ours, theirs])[0] if contest.score else _MODEL.rate([theirs, ours])[1]
    after = []
    for share, new in zip(side, rated_side, strict=False):
        points = share.points + contest.weight * (new.mu - share.points)
        after.append(Rating(points * len(side), new.sigma * len(side)))
    return after


def _shares(ratings: Sequence[Rating], seats: Sequence[int]) -> list[Rating]:
    """openskill adds a team up, but two peasants are not twice as good as one landlord."""
    return [Rating(ratings[seat].points / len(seats), ratings[seat].doubt / len(seats)) for seat in seats]


def _points(shares: Sequence[Rating]) -> float:
    return sum(share.points for share in shares)


def _spread(shares: Sequence[Rating]) -> float:
    """The points that make one unit of log-odds."""
    return hypot(*(share.doubt for share in shares), _LUCK, _LUCK)
