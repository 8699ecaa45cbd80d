"""The levels that play by the networks: `hard`, `master` and `oracle`."""

from random import Random

import numpy as np

from engine.doudizhu.actions import Action, Bid, Double
from engine.doudizhu.computer import auction, search
from engine.doudizhu.computer.network import Networks
from engine.doudizhu.computer.seeing import action_of, position_of, sees_every_hand
from engine.doudizhu.view import Phase, SeatView


def choose(networks: Networks, view: SeatView, rng: Random, effort: float, for_points: bool) -> Action:
    """With no effort the policy's favourite is played, which is `hard`."""
    if view.public.phase is Phase.BIDDING:
        return Bid(auction.choose_bid(networks, view, _generator(rng)))
    if view.public.phase is Phase.DOUBLING:
        return Double(auction.choose_double(networks, view, _generator(rng)))
    position = position_of(view, for_points)
    if effort <= 0:
        return action_of(view, search.ranked(networks, position)[0][0])
    if sees_every_hand(view):
        return action_of(view, search.best_play_in_the_open(networks, position))
    return action_of(view, search.best_play(networks, position, _generator(rng), effort))


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))
