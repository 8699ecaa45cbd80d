"""Exact answers for positions with every hand open."""

from collections.abc import Sequence
from math import inf

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    FAMILY,
    MOST_PLAYS,
    NUMBER_OF,
    PLAYS,
    SOFT_BOMB,
    size_of,
)
from engine.doudizhu.computer.kernels.position import (
    BOMBS,
    COLUMNS,
    FOR_POINTS,
    HAND,
    KICKERS,
    PLAYED_BY,
    TO_BEAT,
    TURN,
    after_each,
    list_legal,
)
from engine.doudizhu.computer.kernels.solver.search import LOST, UNKNOWN, WON, solve
from engine.doudizhu.computer.kernels.solver.workspace import new_workspace
from engine.doudizhu.computer.kernels.wild_cards import WILDS
from engine.doudizhu.plays.catalogue import KICKER_RULES, Play
from engine.doudizhu.plays.ranks import tally_of
from engine.learned.jit import Floats, Ints

_GLANCES = 0.25  # their share of the work


class Solver:
    """Searches at most `work` positions over all its calls, and remembers them. For one rule of kickers."""

    def __init__(self, work: int, cards: int = 54) -> None:
        self._space = new_workspace(work, cards)

    def outcomes(self, deals: Ints, plays: Ints, doublings: int = 0) -> Ints:
        """WON, LOST or UNKNOWN for the side that moves, after each play (a row) on each deal (a column).

        To count as won, a hand must end with `doublings` more bombs and springs.
        """
        positions = after_each(np.repeat(deals, len(plays), axis=0), np.tile(plays, len(deals)))
        outcomes = np.empty(len(positions), np.int64)
        solve(self._space, positions, deals[0, TURN], deals[0, BOMBS] + doublings, outcomes)
        return outcomes.reshape(len(deals), len(plays)).T

    def outcome(self, position: Ints, play: int, doublings: int = 0, limit: float = inf) -> int:
        """Of one play, for no more than `limit` of the work that is left."""
        kept_back = int(max(0, self._space.work_left - limit))
        self._space.work_left -= kept_back
        outcome: int = self.outcomes(position[None], np.array([play]), doublings).item()
        self._space.work_left += kept_back
        return outcome


def legal_moves(position: Ints) -> Ints:
    plays = np.empty(MOST_PLAYS, np.int64)
    return plays[: list_legal(position, plays)]


def cards_left(position: Ints) -> int:
    return int(size_of(position[HAND : HAND + 3].sum()))


def is_solvable(position: Ints, most_cards: int = 54) -> bool:
    """The solver knows nothing of wild cards, so they must all have been played, and not be there to beat."""
    wild = position[HAND : HAND + 3].sum() >> WILDS or position[TO_BEAT] >= SOFT_BOMB
    return not wild and cards_left(position) <= most_cards


def surest_play(position: Ints, favourites: Sequence[int], work: int) -> int:
    """The first favourite, or else any play, that wins the most; failing that, the first that may win.

    Each play has a glance before any has a long look, so that one hard proof hides no easy one.
    """
    solver, undecided = (
        Solver(work, cards_left(position)),
        [*dict.fromkeys([*favourites, *legal_moves(position)])],
    )
    best, doublings = None, 0
    for limit in (round(_GLANCES * work / len(undecided)), work):
        plays, undecided = undecided, []
        for play in plays:
            while (outcome := solver.outcome(position, play, doublings, limit)) == WON:
                if not position[FOR_POINTS]:
                    return play
                best, doublings = play, doublings + 1
            if outcome != LOST:
                undecided.append(play)
    return (
        best if best is not None else next((play for play in undecided if play in favourites), favourites[0])
    )


def worth_if_open(deals: Ints, plays: Ints, work: int) -> Floats:
    """For each play (a row) and deal: 1 if it wins with the hands open, or else -1. Unsolved deals get 0."""
    outcomes = Solver(work, cards_left(deals[0])).outcomes(deals, plays)
    return np.where((outcomes == UNKNOWN).any(axis=0), 0, np.where(outcomes == WON, 1, -1)).astype(np.float32)


def winning_plays(position: Ints, work: int) -> list[Play | None] | None:
    """Every move that wins for the side to play, or None if that takes more work."""
    plays = legal_moves(position)
    outcomes = Solver(work, cards_left(position)).outcomes(position[None], plays)[:, 0]
    return None if UNKNOWN in outcomes else [PLAYS[play] for play in plays[outcomes == WON]]


def open_position(
    hands: Sequence[str], turn: int = 0, over: Play | None = None, by: int = 0, kickers: str = "classic"
) -> Ints:
    """Seat 0 is the landlord. A seat with no cards only passes, which makes a game for two."""
    position = np.zeros(COLUMNS, np.int64)
    position[HAND : HAND + 3] = list(map(tally_of, hands))
    position[[TURN, TO_BEAT, PLAYED_BY]] = turn, FAMILY[NUMBER_OF[over]], by
    position[KICKERS] = KICKER_RULES.index(kickers)
    return position
