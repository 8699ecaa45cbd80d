"""One bid or double, weighed by what it scores on average over deals that fit the bids so far."""

import numpy as np

from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.computer.review.findings import BadBet
from engine.doudizhu.computer.search import bidding
from engine.doudizhu.view import SECRET, Phase, PublicView, SeatView

LEAST_COST = 0.6  # stakes
_HIGH_STAKES = 4  # times as much, for each rule that puts about so much more at stake
_OPINIONS = 3  # each on deals of its own; all must agree


def bad_bet(networks: Networks, view: SeatView, made: Bid | Double) -> BadBet | None:
    rng = np.random.default_rng(view.public.turn_number)
    opinions = [_scores(networks, view, made, rng)]
    better = max(opinions[0], key=opinions[0].__getitem__)
    while opinions[-1][better] - opinions[-1][made] >= _least_cost(view.public):
        if len(opinions) == _OPINIONS:
            return BadBet(view, made, better, sum(each[better] - each[made] for each in opinions) / _OPINIONS)
        opinions.append(_scores(networks, view, made, rng))
    return None


def _scores(
    networks: Networks, view: SeatView, made: Bid | Double, rng: np.random.Generator
) -> dict[Bid | Double, float]:
    if isinstance(made, Bid):
        return {Bid(value): points for value, points in bidding.points_by_bid(networks, view, rng).items()}
    return {Double(times): points for times, points in bidding.points_by_double(networks, view, rng).items()}


def _least_cost(public: PublicView) -> float:
    rules = public.rules
    many_bombs = _HIGH_STAKES if rules.no_shuffle or rules.wild_cards else 1
    in_secret = _HIGH_STAKES if public.phase is Phase.DOUBLING and rules.doubling == SECRET else 1
    return LEAST_COST * many_bombs * in_secret
