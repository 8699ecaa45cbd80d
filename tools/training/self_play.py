"""Games of the networks against themselves, turned into things to learn.

At each turn the critic values a few likely moves on the true deal. The luck of the deal is the same
for all of them, so their differences teach the policy far more than the game's result would.
"""

from dataclasses import dataclass

import numpy as np

from engine.learned.network import best_of_each

CONTENDERS = 4  # moves valued at each turn, at most
MARGIN = 4.0  # a contender is this close to the best move, in log-odds with noise
EXPLORATION = 0.12  # the share of turns at which any contender is as likely as another
RAREST = 0.1  # a move's surprise is weighted by 1 / its chance, but no more than by 1 / this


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
    targets: np.ndarray  # for the critic
    situations: np.ndarray
    moves: np.ndarray
    present: np.ndarray
    advantages: np.ndarray  # of each contender, to the side that moves


def play(game, networks, positions, trace, rng):
    """`trace` is how much of a surprise is passed back to the turn before it."""
    games, history = np.arange(len(positions)), []
    while len(games):
        turns, positions = _take_turns(game, networks, games, positions, rng)
        history.append(turns)
        live = game.results(positions) == 0
        games, positions = games[live], positions[live]
    return _lessons(game, history, trace)


def _take_turns(game, networks, games, positions, rng):
    rows, plays, situations, moves = game.choices(positions)
    scores = networks.scores(situations, rows, moves)
    places, present = _contenders(rows, scores, rng)
    policy = _shares(np.exp(scores[places] - scores[places[:, :1]]) * present)
    behaviour = (1 - EXPLORATION) * policy + EXPLORATION * _shares(present)
    taken = (behaviour / rng.exponential(size=behaviour.shape)).argmax(axis=1)

    contenders = places[present]
    outcomes = game.after(positions[rows[contenders]], plays[contenders])
    values = np.zeros((*present.shape, 2), np.float32)
    values[present] = networks.values(outcomes)
    chance = behaviour[np.arange(len(games)), taken]
    turns = Turns(games, positions, situations, moves[contenders], present, policy, values, taken, chance)
    counts = present.sum(axis=1)
    return turns, outcomes[counts.cumsum() - counts + taken]


def _contenders(rows, scores, rng):
    """The places of each row's best few moves under Gumbel noise, and which of those are close enough."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    columns = np.arange(len(rows)) - starts[rows]
    noisy = np.full((len(starts), CONTENDERS + columns.max()), -np.inf)
    noisy[rows, columns] = scores + rng.gumbel(size=len(rows))
    order = np.argsort(-noisy, axis=1)[:, :CONTENDERS]
    best = np.take_along_axis(noisy, order, axis=1)
    present = best > best[:, :1] - MARGIN
    return starts[:, None] + np.where(present, order, order[:, :1]), present


def _shares(weights):
    return weights / weights.sum(axis=1, keepdims=True)


def _lessons(game, history, trace):
    """Work back from the end of each game, as Retrace does."""
    count = len(history[0].games)
    returns, ended, parts = np.zeros((count, 2)), np.ones(count, bool), []
    for turns in reversed(history):
        taken = np.arange(len(turns.games)), turns.taken
        surprise = np.where(ended[turns.games, None], 0, returns[turns.games] - turns.values[taken])
        kept = trace * np.minimum(1, turns.policy[taken] / turns.chance_taken)
        returns[turns.games] = np.einsum("tc,tcv->tv", turns.policy, turns.values) + kept[:, None] * surprise
        ended[turns.games] = False

        worth = turns.values.copy()
        worth[taken] += trace * surprise / np.maximum(turns.chance_taken, RAREST)[:, None]
        targets = game.targets(turns.positions, returns[turns.games]).astype(np.float32)
        gains = game.gains(turns.positions, turns.situations, worth)
        advantages = (game.side_of(turns.positions)[:, None] * gains).astype(np.float32)
        parts.append((turns.positions, targets, turns.situations, turns.moves, turns.present, advantages))
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def match(game, networks, rival, deals):
    """The share of games won, with each deal played from both sides."""
    wins = []
    for side in (1, -1):
        positions = deals.copy()
        while not game.results(positions).all():
            for player, its_side in ((networks, side), (rival, -side)):
                waiting = (game.results(positions) == 0) & (game.side_of(positions) == its_side)
                if waiting.any():
                    rows, plays, situations, moves = game.choices(positions[waiting])
                    best = best_of_each(rows, player.scores(situations, rows, moves))
                    positions[waiting] = game.after(positions[waiting], plays[best])
        wins.append(side * game.results(positions) > 0)
    return np.mean(wins)
