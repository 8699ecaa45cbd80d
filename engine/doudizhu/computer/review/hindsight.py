"""Whether a lost hand could have been won. Only this part of a review looks at the hidden cards."""

from collections.abc import Sequence

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import after, shortlists
from engine.doudizhu.computer.kernels.position import RESULT
from engine.doudizhu.computer.kernels.solver.search import LOST, WON
from engine.doudizhu.computer.model.encoding import history_of, move_of_number, number_of_play
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.computer.review.findings import Hindsight, Proof, turn_of
from engine.doudizhu.computer.search import endgames, rollouts
from engine.doudizhu.view import OpenView, SeatView
from engine.learned.jit import Ints
from engine.learned.network import best_of_each

REPLAYS = 40
SOLVER_WORK = 300_000  # positions
_VARIETY = 0.6  # the noise on the policy's log-odds, so that no two replays are alike


def hindsight(networks: Networks, views: Sequence[SeatView], end: SeatView) -> Hindsight:
    """`views` are the player's at each of their turns at play."""
    positions = history_of(
        OpenView(end.public, end.seat, end.hand, end.public.shown), for_points=False
    ).positions
    results = replayed(networks, positions[0], REPLAYS)
    won = int(np.count_nonzero(results == (1 if end.seat == end.public.landlord else -1)))
    return Hindsight(REPLAYS, won, _proof(networks, views, end, positions))


def replayed(networks: Networks, start: Ints, times: int) -> Ints:
    """The result of each playing. Every seat sees only its own cards."""
    positions, rng = np.tile(start, (times, 1)), np.random.default_rng(0)
    while (live := positions[:, RESULT] == 0).any():
        now = positions[live]
        rows, plays = shortlists(now)
        scores = networks.scores(features.situations(now), rows, features.moves(now, rows, plays))
        scores += rng.gumbel(0, _VARIETY, len(scores)).astype(np.float32)
        positions[live] = after(now, plays[best_of_each(rows, scores)])
    return positions[:, RESULT]


def _proof(networks: Networks, views: Sequence[SeatView], end: SeatView, positions: Ints) -> Proof | None:
    """Works back from the last turn, until one was not lost or the solver can go no further."""
    solver, proof = endgames.Solver(SOLVER_WORK), None
    conceded = end.public.score and end.public.score.conceded
    for view in reversed(views):
        moment = len(view.public.history)
        position, made = positions[moment], number_of_play(end.public.history[moment].play)
        if not endgames.is_solvable(position):
            break
        favourites = rollouts.ranked(networks, position)[0]
        for play in dict.fromkeys([made, *favourites, *endgames.legal_moves(position)]):
            outcome = solver.outcome(position, play)
            if outcome == WON and conceded and not proof:
                return None  # it was given up, and not lost
            if outcome == WON:
                chance = None if play == made else move_of_number(view, play)
                return Proof(turn_of(view) + 1, chance, partner_missed=play == made)
            if outcome != LOST:
                return proof
        proof = Proof(turn_of(view))
    return proof
