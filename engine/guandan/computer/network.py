"""Guandan's networks."""

from pathlib import Path

import numpy as np

from engine.guandan.computer.kernels import features
from engine.guandan.computer.kernels.candidates import SHORTLIST, shortlists
from engine.guandan.computer.kernels.position import FIRST_OUT, RESULT, TABLE, TURN
from engine.learned.jit import Floats, Ints
from engine.learned.network import Layers, best_of_each

WEIGHTS = Path(__file__).with_name("weights.npz")
WIN, LEVELS = 0, 1  # the two values of a position
# What the computers play for: to go out first, and then for as many levels as can be had.
AIM = np.array([0.7, 0.15], np.float32)


class Networks(Layers):
    """The policy scores moves; the critic values positions with every hand open; the reader guesses the
    hidden hands.
    """

    def best_moves(self, positions: Ints, limit: int = SHORTLIST) -> Ints:
        rows, moves = shortlists(positions, limit)
        situations, described = features.seen(positions, rows, moves)
        return moves[best_of_each(rows, self.scores(situations, rows, described))]

    def values(self, positions: Ints) -> Floats:
        """What seats 0 and 2 can expect: 1 for going out first and -1 for not; and the levels won."""
        values = positions[:, TABLE, [FIRST_OUT, RESULT]].astype(np.float32)
        live = values[:, LEVELS] == 0
        win, beyond = self.run("critic", features.open_positions(positions[live])).T * side_of(
            positions[live]
        )
        win = np.where(values[live, WIN], values[live, WIN], np.tanh(win))
        values[live, WIN], values[live, LEVELS] = win, 2 * win + beyond
        return values


def side_of(positions: Ints) -> Ints:
    """1 where seat 0 or 2 is to move, and -1 elsewhere."""
    return 1 - 2 * (positions[:, TABLE, TURN] & 1)
