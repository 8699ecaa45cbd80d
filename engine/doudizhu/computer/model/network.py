"""Dou Dizhu's networks."""

from functools import cache
from pathlib import Path

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import SHORTLIST, shortlists
from engine.doudizhu.computer.kernels.position import BOMBS, CLUMPED, RESULT, WILD
from engine.learned.jit import Floats, Ints
from engine.learned.network import Layers, best_of_each

WIN, POINTS = 0, 1  # the two values of a position
_USUAL_SHARE = 0.4  # of the most that bombs could yet multiply the score by


class Networks(Layers):
    """The policy scores moves; the critic values positions with every hand open; the bidder values 17 cards
    as the landlord's.
    """

    def best_plays(self, positions: Ints, limit: int = SHORTLIST) -> Ints:
        rows, plays = shortlists(positions, limit)
        scores = self.scores(features.situations(positions), rows, features.moves(positions, rows, plays))
        return plays[best_of_each(rows, scores)]

    def values(self, positions: Ints) -> Floats:
        """What the landlord can expect: 1 for a win and -1 for a loss, and that doubled by each bomb."""
        values = np.repeat(positions[:, RESULT, None], 2, axis=1).astype(np.float32)
        live = positions[:, RESULT] == 0
        shown = features.open_positions(positions[live])
        win, from_bombs = self.run("critic", shown).T
        values[live] = np.tanh(win)[:, None]
        values[live, POINTS] += from_bombs * reach(positions[live], shown)
        values[:, POINTS] *= 1 << positions[:, BOMBS]
        return values

    def log_odds(self, positions: Ints) -> Floats:
        """Of the landlord's winning, in positions that are not over."""
        return 2 * self.run("critic", features.open_positions(positions))[:, WIN]


def weights_of(mode: str) -> Path:
    return Path(__file__).with_name(f"{mode}.npz")


@cache
def reader() -> Layers:
    """It guesses the hidden hands from the moves so far, in every mode."""
    return Layers.read(weights_of("reader"))


@cache
def habit() -> Networks:
    """A policy that has learnt to move as `easy` does."""
    return Networks.read(weights_of("habit"))


def reach(positions: Ints, shown: Floats) -> Floats:
    """The unit in which the critic gives the points from bombs. `shown` is what it was shown."""
    minding = (positions[:, WILD] | positions[:, CLUMPED]) > 0
    return np.where(minding, np.exp2(shown[:, features.AT_STAKE]) - 1, shown[:, features.ANY_BOMB])


def usual_points(positions: Ints, situations: Floats) -> Floats:
    """The size of a usual result. It rests on what the mover can see, so to divide by it favours no move."""
    to_come = np.maximum(1, _USUAL_SHARE * np.exp2(situations[:, features.AT_STAKE]))
    return np.asarray(to_come * (1 << positions[:, BOMBS]), np.float32)
