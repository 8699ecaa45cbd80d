"""The small networks, run with NumPy. `tools/training` makes their weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import SHORTLIST, shortlists
from engine.doudizhu.computer.kernels.jit import Floats, Ints
from engine.doudizhu.computer.kernels.position import BOMBS, CLUMPED, RESULT, WILD

WIN, POINTS = 0, 1  # the two values of a position
_USUAL_SHARE = 0.4  # of the most that bombs could yet multiply the score by


class Networks:
    """The policy scores moves; the critic values positions with every hand open; the reader guesses the
    hidden hands; the bidder values 17 cards as the landlord's.
    """

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._layers: dict[str, list[tuple[Floats, Floats]]] = {}
        for name in weights:
            if name.endswith(".weight"):
                matrix, bias = weights[name].T, weights[name.replace("weight", "bias")]
                layer = np.ascontiguousarray(matrix, np.float32), bias.astype(np.float32)
                self._layers.setdefault(name.split(".")[0], []).append(layer)

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as weights:
            return cls(weights)

    def run(self, name: str, signal: Floats, extra: Floats | None = None) -> Floats:
        """One stack of layers. `extra` is added to the first layer's sums."""
        for depth, (matrix, bias) in enumerate(self._layers[name]):
            if depth:
                np.maximum(signal, 0, out=signal)
            signal = signal @ matrix
            signal += bias
            if extra is not None and not depth:
                signal += extra
        return signal

    def scores(self, situations: Floats, rows: Ints, moves: Floats) -> Floats:
        """The log-odds of each move. A situation's share of the work is done once for all its moves."""
        return self.run("policy", moves, self.run("situation", situations)[rows])[:, 0]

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


def reach(positions: Ints, shown: Floats) -> Floats:
    """The unit in which the critic gives the points from bombs. `shown` is what it was shown."""
    minding = (positions[:, WILD] | positions[:, CLUMPED]) > 0
    return np.where(minding, np.exp2(shown[:, features.AT_STAKE]) - 1, shown[:, features.ANY_BOMB])


def usual_points(positions: Ints, situations: Floats) -> Floats:
    """The size of a usual result. It rests on what the mover can see, so to divide by it favours no move."""
    to_come = np.maximum(1, _USUAL_SHARE * np.exp2(situations[:, features.AT_STAKE]))
    return np.asarray(to_come * (1 << positions[:, BOMBS]), np.float32)


def best_of_each(rows: Ints, scores: Floats) -> Ints:
    """The place of the highest score in each run of equal rows."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[rows])
    return best[np.searchsorted(best, starts)]
