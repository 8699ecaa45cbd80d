"""Choosing among a few moves by trying them all on the same deals."""

from collections.abc import Callable, Iterable

import numpy as np

from engine.learned.jit import Floats, Ints

DOUBT = 1.5  # a move is dropped once it trails by this many standard errors
TRIFLE = 0.01  # or once it could not gain more than this


def race(
    moves: Ints, handicaps: Floats, rounds: Iterable[Ints], try_out: Callable[[Ints, Ints], Floats]
) -> Ints:
    """The move that stands out, or leads after the last round of deals.

    `try_out(deals, moves)` gives what each move (a row) is worth on each deal (a column).
    """
    worth = np.empty((len(moves), 0), np.float32)
    for deals in rounds:
        worth = np.hstack([worth, try_out(deals, moves) - handicaps[:, None]])
        leader = worth.mean(axis=1).argmax()
        gaps = worth[leader] - worth
        close = DOUBT * gaps.std(axis=1) / np.sqrt(worth.shape[1]) - gaps.mean(axis=1) > TRIFLE
        close[leader] = True
        moves, handicaps, worth = moves[close], handicaps[close], worth[close]
        if len(moves) == 1:
            break
    best: Ints = moves[worth.mean(axis=1).argmax()]
    return best
