"""Whether to let a partner give up."""

import numpy as np

from engine.doudizhu.computer.kernels.position import TURN
from engine.doudizhu.computer.model.encoding import history_of, sees_every_hand
from engine.doudizhu.computer.model.network import WIN, Networks
from engine.doudizhu.computer.search.rollouts import play_on
from engine.doudizhu.computer.search.sample_deals import imagine
from engine.doudizhu.view import SEATS, SeatView

DEALS, DEPTH = 128, 4
HOPELESS = 0.04  # a chance to win


def is_lost(networks: Networks, view: SeatView, rng: np.random.Generator) -> bool:
    """For a peasant, in turn or out of it."""
    history = history_of(view, for_points=False)
    deals = history.positions[-1:]
    if not sees_every_hand(view):
        turn = deals[0, TURN]  # deals are imagined for the seat whose turn it is
        history.positions[-1, TURN] = (view.seat - (view.public.landlord or 0)) % len(SEATS)
        deals = imagine(history, DEALS, rng).deals
        deals[:, TURN] = turn
    play_on(networks, deals, DEPTH)
    return bool((1 - networks.values(deals)[:, WIN].mean()) / 2 < HOPELESS)
