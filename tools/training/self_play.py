"""Games of the networks against themselves, turned into things to learn.

At each turn the critic values a few likely moves on the true deal. The luck of the deal is the same
for all of them, so their differences teach the policy far more than the game's result would.
"""

from dataclasses import dataclass

import numpy as np

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import SHORTLIST, after, shortlists
from engine.doudizhu.computer.kernels.position import (
    BOMBS,
    FOR_POINTS,
    LANDLORD,
    RESULT,
    TURN,
)
from engine.doudizhu.computer.model.network import POINTS, WIN, usual_points

CONTENDERS = 4  # moves valued at each turn, at most
MARGIN = 4.0  # a contender is this close to the best move, in log-odds with noise
EXPLORATION = 0.12  # the share of turns at which any contender is as likely as another
RAREST = 0.1  # a move's surprise is weighted by 1 / its chance, but no more than by 1 / this
POINTS_SCALE = 0.7  # brings advantages in points to about the size of those in wins


@dataclass
class Turns:
    """One row for each turn, and one column for each contender."""

    games: np.ndarray
    positions: np.ndarray
    situations: np.ndarray
    moves: np.ndarray  # the features of each contender that is present, row by row
    present: np.ndarray
    policy: np.ndarray
    values: np.ndarray  # the critic's, after each contender
    taken: np.ndarray
    chance_taken: np.ndarray


@dataclass
class Lessons:
    positions: np.ndarray
    targets: np.ndarray  # for the critic, leaving out the bombs already played
    situations: np.ndarray
    moves: np.ndarray
    present: np.ndarray
    advantages: np.ndarray  # of each contender, to the side that moves


def play(networks, positions, trace, rng):
    """`trace` is how much of a surprise is passed back to the turn before it."""
    count = len(positions)
    games, history = np.arange(count), []
    while len(games):
        turns, positions = _take_turns(networks, games, positions, rng)
        history.append(turns)
        live = positions[:, RESULT] == 0
        games, positions = games[live], positions[live]
    return _lessons(history, count, trace)


def _take_turns(networks, games, positions, rng):
    rows, plays = shortlists(positions)
    situations, moves = features.situations(positions), features.moves(positions, rows, plays)
    scores = networks.scores(situations, rows, moves)
    places, present = _contenders(rows, scores, rng)
    policy = _shares(np.exp(scores[places] - scores[places[:, :1]]) * present)
    behaviour = (1 - EXPLORATION) * policy + EXPLORATION * _shares(present)
    taken = (behaviour / rng.exponential(size=behaviour.shape)).argmax(axis=1)

    contenders = places[present]
    outcomes = after(positions[rows[contenders]], plays[contenders])
    values = np.zeros((*present.shape, 2), np.float32)
    values[present] = networks.values(outcomes)
    chance = behaviour[np.arange(len(games)), taken]
    turns = Turns(games, positions, situations, moves[contenders], present, policy, values, taken, chance)
    counts = present.sum(axis=1)
    return turns, outcomes[counts.cumsum() - counts + taken]


def _contenders(rows, scores, rng):
    """The places of each row's best few moves under Gumbel noise, and which of those are close enough."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    noisy = np.full((len(starts), SHORTLIST), -np.inf)
    noisy[rows, np.arange(len(rows)) - starts[rows]] = scores + rng.gumbel(size=len(rows))
    order = np.argsort(-noisy, axis=1)[:, :CONTENDERS]
    best = np.take_along_axis(noisy, order, axis=1)
    present = best > best[:, :1] - MARGIN
    return starts[:, None] + np.where(present, order, order[:, :1]), present


def _shares(weights):
    return weights / weights.sum(axis=1, keepdims=True)


def _lessons(history, count, trace):
    """Work back from the end of each game, as Retrace does."""
    returns, ended, parts = np.zeros((count, 2)), np.ones(count, bool), []
    for turns in reversed(history):
        taken = np.arange(len(turns.games)), turns.taken
        surprise = np.where(ended[turns.games, None], 0, returns[turns.games] - turns.values[taken])
        kept = trace * np.minimum(1, turns.policy[taken] / turns.chance_taken)
        returns[turns.games] = np.einsum("tc,tcv->tv", turns.policy, turns.values) + kept[:, None] * surprise
        ended[turns.games] = False

        worth = turns.values.copy()
        worth[taken] += trace * surprise / np.maximum(turns.chance_taken, RAREST)[:, None]
        targets = returns[turns.games].astype(np.float32)
        targets[:, POINTS] /= 1 << turns.positions[:, BOMBS]
        advantages = _for_the_mover(turns.positions, turns.situations, worth)
        parts.append((turns.positions, targets, turns.situations, turns.moves, turns.present, advantages))
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def _for_the_mover(positions, situations, worth):
    points = worth[..., POINTS] * POINTS_SCALE / usual_points(positions, situations)[:, None]
    side = np.where(positions[:, TURN, None] == LANDLORD, 1, -1)
    return (side * np.where(positions[:, FOR_POINTS, None], points, worth[..., WIN])).astype(np.float32)


def match(networks, rival, deals):
    """The share of games won and the mean points, with each deal played from both sides."""
    results = []
    for side, (landlord, peasants) in ((1, (networks, rival)), (-1, (rival, networks))):
        positions = deals.copy()
        while (live := positions[:, RESULT] == 0).any():
            for player, rows in ((landlord, positions[:, TURN] == 0), (peasants, positions[:, TURN] != 0)):
                if len(waiting := positions[rows & live]):
                    positions[rows & live] = after(waiting, player.best_plays(waiting))
        results.append(side * positions[:, RESULT] * (2 << positions[:, BOMBS]))
    return np.mean(np.array(results) > 0), np.mean(results)
