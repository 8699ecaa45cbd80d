"""What the others have shown: a deal is likelier if they, holding it, would have moved as they did.

Each of them may play much as the policy does, only loosely so, or by habit. Their own moves tell which: one
who plays otherwise soon makes a move that the policy would make on no deal.
"""

from typing import NamedTuple

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import shortlists
from engine.doudizhu.computer.kernels.position import HAND, TURN
from engine.doudizhu.computer.model.encoding import PositionHistory
from engine.doudizhu.computer.model.network import WIN, Networks, habit
from engine.doudizhu.computer.search.sample_deals import imagine
from engine.doudizhu.view import SEATS
from engine.learned.jit import Flags, Floats, Ints

CANDIDATES = 3  # deals weighed for each one wanted, while the hand is in the balance
MEMORY = 24  # the others' latest moves that are weighed
# A move is made keenly, loosely, at random or by habit. One that trails by this much, in the policy's or the
# habit's log-odds, is e times less likely. Each style of player has its own shares of the four.
LOOSENESS = np.array([0.3, 5.0, np.inf, 1.0], np.float32)
STYLES = np.array([[0.85, 0.05, 0.10, 0], [0.15, 0.50, 0.05, 0.30], [0, 0.06, 0.02, 0.92]])
WHIM = 0.003  # added to every move's chance, so that no move rules a deal out
TRUST = 0.65  # the power to which chances are raised, or a few deals would have all the weight
OVERLAP = 0.35  # the share of the reader's leaning that is taken back, since it saw the same moves
CULL = 0.4  # deals below this share of the mean weight are thinned out, which saves half the work
_GLANCE = 32
_HANDS = slice(HAND, HAND + 3)


class Weighed(NamedTuple):
    deals: Ints  # copies of the present position, with the hidden cards dealt again
    by_habit: Flags  # by deal and seat
    drawn: Ints  # rows of those, the likelier more often


def telling_deals(
    networks: Networks, history: PositionHistory, count: int, rng: np.random.Generator
) -> Weighed:
    """Drawn by the reader, and then weighed by the moves that led here."""
    now = history.positions[-1]
    deals, leanings, habits = imagine(history, count * CANDIDATES, rng)
    balance = 1 - networks.values(deals[:_GLANCE])[:, WIN].mean() ** 2
    wanted = max(count, round(balance * len(deals)))
    deals, firsts, copies = np.unique(deals[:wanted], axis=0, return_index=True, return_counts=True)
    weights = copies * np.exp(-OVERLAP * leanings[firsts])
    styles = np.column_stack([0.7 * (1 - habits), 0.3 * (1 - habits), habits])  # how likely, by seat
    styles = np.repeat(styles[..., None], len(deals), axis=2)
    for turn in np.flatnonzero(history.positions[:-1, TURN] != now[TURN])[::-1][:MEMORY]:
        back_then, seat = np.tile(history.positions[turn], (len(deals), 1)), history.positions[turn, TURN]
        back_then[:, _HANDS] += deals[:, _HANDS] - now[_HANDS]
        styles[seat] *= WHIM + STYLES @ _chances(networks, back_then, history.plays[turn])
        chances = styles[seat].sum(axis=0)
        styles[seat] /= chances
        weights *= chances**TRUST
        floor = CULL * weights.mean()
        kept = rng.random(len(deals)) * floor < weights
        deals, styles, weights = deals[kept], styles[..., kept], np.maximum(weights[kept], floor)
    evenly = (rng.random() + rng.permutation(count)) / count
    drawn = np.searchsorted(weights.cumsum()[:-1], evenly * weights.sum())
    return Weighed(deals, rng.random((len(deals), len(SEATS))) < styles[:, -1].T, drawn)


def _chances(networks: Networks, positions: Ints, play: int) -> Floats:
    """Of this play being made, at each looseness (a row) in each position (a column)."""
    rows, plays = shortlists(positions)
    odds = np.ones((len(LOOSENESS), len(plays)), np.float32)
    choosing = np.bincount(rows)[rows] > 1
    choosers, places = np.unique(rows[choosing], return_inverse=True)
    situations = features.situations(positions[choosers])
    moves = features.moves(positions, rows[choosing], plays[choosing])
    for policy, manners in ((networks, slice(-1)), (habit(), slice(-1, None))):
        scores, best = policy.scores(situations, places, moves), np.full(len(choosers), -np.inf, np.float32)
        np.maximum.at(best, places, scores)
        odds[manners, choosing] = np.exp((scores - best[places]) / LOOSENESS[manners, None])
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    of_the_play = np.add.reduceat(odds * (plays == play), starts, axis=1)
    return np.asarray(of_the_play / np.add.reduceat(odds, starts, axis=1), np.float32)
