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
from engine.doudizhu.computer.model.network import POINTS, WIN, Networks, habit, usual_points
from engine.doudizhu.computer.search.endgames import is_solvable, worth_if_open
from engine.doudizhu.computer.search.sample_deals import imagine
from engine.doudizhu.computer.search.weigh_deals import telling_deals
from engine.learned.jit import Flags, Floats, Ints
from engine.learned.race import race

CONTENDERS = 6
MARGIN = 10.0  # a play this far below the policy's favourite, in log-odds, is not tried
PRIOR = 0.006  # what a unit of the policy's log-odds is worth against the search's values
DEPTH = 9  # choices played before the critic is asked
ROUNDS, DEALS_A_ROUND = 7, 24
ENDGAME = 22  # cards in all, from which each deal is also solved
SOUNDNESS = 0.2  # the weight of that. It is small, since the others do not see the cards
SOLVER_WORK = 40_000  # positions a round
DEALS_A_GLANCE = 16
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

    deals, by_habit, drawn = telling_deals(networks, history, rounds * DEALS_A_ROUND, rng)
    worth, tried = np.zeros((count, len(deals)), np.float32), np.zeros(len(deals), bool)

    def worth_on(rows: Ints, racing: Ints) -> Floats:
        """A likely deal is drawn many times, but played once."""
        if len(new := np.unique(rows[~tried[rows]])):
            found = try_out(networks, deals[new], plays[racing], DEPTH, by_habit[new])
            if is_solvable(deals[0], ENDGAME):
                found += SOUNDNESS * worth_if_open(deals[new], plays[racing], SOLVER_WORK)
            worth[np.ix_(racing, new)], tried[new] = found, True
        return worth[np.ix_(racing, rows)]

    return int(plays[race(np.arange(count), PRIOR * behind[:count], np.split(drawn, rounds), worth_on)])


def after_a_glance(
    networks: Networks, history: PositionHistory, plays: Ints, behind: Floats, rng: np.random.Generator
) -> int:
    """The one of a few close plays that the critic prefers, on a few likely deals."""
    worth = try_out(networks, imagine(history, DEALS_A_GLANCE, rng).deals, plays, 0)
    return int(plays[np.argmax(worth.mean(axis=1) - 2 * PRIOR * behind)])


def ranked_in_the_open(networks: Networks, position: Ints, plays: Ints, behind: Floats) -> list[int]:
    """With every hand known there is one deal to try, so every play is tried, and to more than one depth."""
    worth = np.mean([try_out(networks, position[None], plays, depth) for depth in (0, DEPTH, 60)], axis=0)
    return [int(play) for play in plays[np.argsort(PRIOR / 2 * behind - worth[:, 0], kind="stable")]]


def try_out(
    networks: Networks, deals: Ints, plays: Ints, depth: int, by_habit: Flags | None = None
) -> Floats:
    """What each play (a row) is worth on each deal (a column) to the side that moves: 1 is a usual win.

    `by_habit` marks, deal by deal, the seats that play by rules of thumb.
    """
    positions = after(np.tile(deals, (len(plays), 1)), np.repeat(plays, len(deals)))
    play_on(networks, positions, depth, None if by_habit is None else np.tile(by_habit, (len(plays), 1)))
    values, start = networks.values(positions), deals[0]
    values[_springs(positions), POINTS] *= 2
    usual = usual_points(deals[:1], features.situations(deals[:1]))
    worth = values[:, POINTS] / usual if start[FOR_POINTS] else values[:, WIN]
    signed: Floats = worth if start[TURN] == LANDLORD else -worth
    return signed.reshape(len(plays), -1)


def play_on(networks: Networks, positions: Ints, depth: int, by_habit: Flags | None = None) -> None:
    """So many more choices are made in each, in place: by the policy, but for the seats marked `by_habit`."""
    for _ in range(depth):
        live = positions[:, RESULT] == 0
        if not live.any():
            break
        habitual = live & (by_habit is not None and by_habit[np.arange(len(live)), positions[:, TURN]])
        for policy, its in ((networks, live & ~habitual), (habit(), habitual)):
            if its.any():
                positions[its] = after(positions[its], policy.best_plays(positions[its], _ROLLOUT_SHORTLIST))


def _springs(positions: Ints) -> list[int]:
    """The rows that have ended in one that counts."""
    ended = np.argwhere((positions[:, HAND : HAND + 3] == 0) & (positions[:, FOR_POINTS, None] > 0)).tolist()
    return [row for row, winner in ended if plays_to_stop_spring(positions[row], winner)]
