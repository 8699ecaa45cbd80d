"""Small networks, run with NumPy. `tools/training` makes their weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np

from engine.learned.jit import Floats, Ints


class Layers:
    """Stacks of layers, by name. Every game has a `situation` and a `policy`, which together score moves."""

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


def best_of_each(rows: Ints, scores: Floats) -> Ints:
    """The place of the highest score in each run of equal rows."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[rows])
    return best[np.searchsorted(best, starts)]
