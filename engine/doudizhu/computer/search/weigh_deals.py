"""What the others have shown: a deal is likelier if they, holding it, would have moved as they did.

Each of them may play much as the policy does, or only loosely so. Their own moves tell which: one who
plays loosely soon makes a move that the policy would make on no deal.
"""

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import shortlists
from engine.doudizhu.computer.kernels.position import HAND, TURN
from engine.doudizhu.computer.model.encoding import PositionHistory
from engine.doudizhu.computer.model.network import WIN, Networks
from engine.doudizhu.computer.search.sample_deals import likely_deals
from engine.doudizhu.view import SEATS
from engine.learned.jit import Floats, Ints

CANDIDATES = 3  # deals weighed for each one wanted, while the hand is in the balance
MEMORY = 24  # the others' latest moves that are weighed
# A move is made keenly, loosely or at random: one that trails by this much, in the policy's log-odds, is
# e times less likely. Each style of player has its own shares of the three.
LOOSENESS = np.array([0.3, 5.0, np.inf], np.float32)
STYLES = np.array([[0.85, 0.05, 0.10], [0.20, 0.75, 0.05]])
WHIM = 0.003  # added to every move's chance, so that no move rules a deal out
CULL = 0.4  # deals below this share of the mean weight are thinned out, which saves half the work
_GLANCE = 32
_HANDS = slice(HAND, HAND + 3)


def telling_deals(networks: Networks, history: PositionHistory, count: int, rng: np.random.Generator) -> Ints:
    """Copies of the present position, drawn by the reader and then weighed by the moves that led to it."""
    now = history.positions[-1]
    deals = likely_deals(networks, now, count * CANDIDATES, rng)
    balance = 1 - networks.values(deals[:_GLANCE])[:, WIN].mean() ** 2
    deals = deals[: max(count, round(balance * len(deals)))]
    deals, copies = np.unique(deals, axis=0, return_counts=True)
    weights = copies.astype(np.float64)
    styles = np.full((len(SEATS), len(STYLES), len(deals)), 1 / len(STYLES))  # how likely, given each deal
    for turn in np.flatnonzero(history.positions[:-1, TURN] != now[TURN])[::-1][:MEMORY]:
        back_then, seat = np.tile(history.positions[turn], (len(deals), 1)), history.positions[turn, TURN]
        back_then[:, _HANDS] += deals[:, _HANDS] - now[_HANDS]
        styles[seat] *= WHIM + STYLES @ _chances(networks, back_then, history.plays[turn])
        chances = styles[seat].sum(axis=0)
        styles[seat] /= chances
        weights *= chances
        floor = CULL * weights.mean()
        kept = rng.random(len(deals)) * floor < weights
        deals, styles, weights = deals[kept], styles[..., kept], np.maximum(weights[kept], floor)
    evenly = (rng.random() + rng.permutation(count)) / count
    drawn: Ints = deals[np.searchsorted(weights.cumsum()[:-1], evenly * weights.sum())]
    return drawn


def _chances(networks: Networks, positions: Ints, play: int) -> Floats:
    """Of this play being made, at each looseness (a row) in each position (a column)."""
    rows, plays = shortlists(positions)
    odds = np.ones((len(LOOSENESS), len(plays)), np.float32)
    choosing = np.bincount(rows)[rows] > 1
    choosers, places = np.unique(rows[choosing], return_inverse=True)
    moves = features.moves(positions, rows[choosing], plays[choosing])
    scores = networks.scores(features.situations(positions[choosers]), places, moves)
    best = np.full(len(choosers), -np.inf, np.float32)
    np.maximum.at(best, places, scores)
    odds[:, choosing] = np.exp((scores - best[places]) / LOOSENESS[:, None])
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    of_the_play = np.add.reduceat(odds * (plays == play), starts, axis=1)
    return np.asarray(of_the_play / np.add.reduceat(odds, starts, axis=1), np.float32)
