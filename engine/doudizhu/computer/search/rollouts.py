"""Looking ahead: try each promising play on the same deals, let the policy play on, and ask the critic."""

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import after, shortlists
from engine.doudizhu.computer.kernels.position import (
    FOR_POINTS,
    HAND,
    LANDLORD,
    RESULT,
    TURN,
    plays_to_stop_spring,
)
from engine.doudizhu.computer.model.encoding import PositionHistory
from engine.doudizhu.computer.model.network import POINTS, WIN, Networks, usual_points
from engine.doudizhu.computer.search.endgames import is_solvable, worth_if_open
from engine.doudizhu.computer.search.sample_deals import likely_deals
from engine.doudizhu.computer.search.weigh_deals import telling_deals
from engine.learned.jit import Floats, Ints
from engine.learned.race import race

CONTENDERS = 6
MARGIN = 10.0  # a play this far below the policy's favourite, in log-odds, is not tried
PRIOR = 0.006  # what a unit of the policy's log-odds is worth against the search's values
DEPTH = 9  # choices played before the critic is asked
ROUNDS, DEALS_A_ROUND = 8, 16
ENDGAME = 22  # cards in all, from which each deal is also solved
SOUNDNESS = 0.2  # the weight of that. It is small, since the others do not see the cards
SOLVER_WORK = 40_000  # positions a round
GLANCED_AT, CLOSE, DEALS_A_GLANCE = 3, 1.0, 16
_ROLLOUT_SHORTLIST = 8


def ranked(networks: Networks, position: Ints) -> tuple[Ints, Floats]:
    """The plays worth a thought, the policy's favourite first, and how far each trails it in log-odds."""
    positions = position[None]
    rows, plays = shortlists(positions)
    if len(plays) == 1:
        return plays, np.zeros(1, np.float32)
    scores = networks.scores(features.situations(positions), rows, features.moves(positions, rows, plays))
    order = np.argsort(-scores, kind="stable")
    return plays[order], scores.max() - scores[order]


def best_play(
    networks: Networks,
    history: PositionHistory,
    plays: Ints,
    behind: Floats,
    rng: np.random.Generator,
    effort: float,
) -> int:
    """Search over likely deals, round by round, until one play stands out or the effort is spent."""
    count = min(CONTENDERS, int(np.count_nonzero(behind < MARGIN)))
    rounds = round(ROUNDS * effort)
    if count == 1 or not rounds:
        return int(plays[0])

    def worth(deals: Ints, plays: Ints) -> Floats:
        tried = try_out(networks, deals, plays, DEPTH)
        if is_solvable(deals[0], ENDGAME):
            tried += SOUNDNESS * worth_if_open(deals, plays, SOLVER_WORK)
        return tried

    deals = np.split(telling_deals(networks, history, rounds * DEALS_A_ROUND, rng), rounds)
    return int(race(plays[:count], PRIOR * behind[:count], deals, worth))


def after_a_glance(
    networks: Networks, position: Ints, plays: Ints, behind: Floats, rng: np.random.Generator
) -> int:
    """The policy's favourite, unless another is close and the critic prefers it on a few likely deals."""
    count = min(GLANCED_AT, int(np.count_nonzero(behind < CLOSE)))
    if count == 1:
        return int(plays[0])
    worth = try_out(networks, likely_deals(networks, position, DEALS_A_GLANCE, rng), plays[:count], 0)
    return int(plays[np.argmax(worth.mean(axis=1) - 2 * PRIOR * behind[:count])])


def ranked_in_the_open(networks: Networks, position: Ints, plays: Ints, behind: Floats) -> list[int]:
    """With every hand known there is one deal to try, so every play is tried, and to more than one depth."""
    worth = np.mean([try_out(networks, position[None], plays, depth) for depth in (0, DEPTH, 60)], axis=0)
    return [int(play) for play in plays[np.argsort(PRIOR / 2 * behind - worth[:, 0], kind="stable")]]


def try_out(networks: Networks, deals: Ints, plays: Ints, depth: int) -> Floats:
    """What each play (a row) is worth on each deal (a column) to the side that moves: 1 is a usual win."""
    # Finding the deals that are alike costs more than one look at each.
    distinct, copies = (
        np.unique(deals, axis=0, return_inverse=True) if depth else (deals, np.arange(len(deals)))
    )
    positions = after(np.tile(distinct, (len(plays), 1)), np.repeat(plays, len(distinct)))
    play_on(networks, positions, depth)
    values, start = networks.values(positions), deals[0]
    values[_springs(positions), POINTS] *= 2
    usual = usual_points(deals[:1], features.situations(deals[:1]))
    worth = values[:, POINTS] / usual if start[FOR_POINTS] else values[:, WIN]
    signed: Floats = worth if start[TURN] == LANDLORD else -worth
    return signed.reshape(len(plays), -1)[:, copies]


def play_on(networks: Networks, positions: Ints, depth: int) -> None:
    """The policy makes so many more choices in each, in place."""
    for _ in range(depth):
        live = positions[:, RESULT] == 0
        if not live.any():
            break
        positions[live] = after(positions[live], networks.best_plays(positions[live], _ROLLOUT_SHORTLIST))


def _springs(positions: Ints) -> list[int]:
    """The rows that have ended in one that counts."""
    ended = np.argwhere((positions[:, HAND : HAND + 3] == 0) & (positions[:, FOR_POINTS, None] > 0)).tolist()
    return [row for row, winner in ended if plays_to_stop_spring(positions[row], winner)]
