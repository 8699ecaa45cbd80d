"""The levels that play by the networks, and what a review asks of them."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.cards import Cards
from engine.guandan.actions import Pass
from engine.guandan.computer import easy, search
from engine.guandan.computer.encoding import action_of, first_lead, move_of, position_of
from engine.guandan.computer.kernels import features
from engine.guandan.computer.network import WIN, Networks, side_of
from engine.guandan.plays import Play
from engine.guandan.tactics.moves import PLAY
from engine.guandan.tactics.planning import TALLY
from engine.guandan.view import SeatView
from engine.learned.jit import Ints

HABIT = 0.7  # the share of turns at which `normal` plays as `easy`, unless that is a howler
HOWLER = 12.0  # a move that trails the policy's favourite by this much, in log-odds
ROUNDS = {"hard": 2, "master": 5}  # of deals, at most
DEPTH = 8  # choices that `master` plays on
MIDDLE_GAME = 75  # cards in all; with more, playing on tells it little that the critic does not
REVIEW_MOVES, REVIEW_DEALS, REVIEW_DEPTH = 4, 96, 1


def choose(networks: Networks, view: SeatView, level: str, rng: Random, effort: float) -> Play | Pass:
    if level == "normal":
        return _by_habit(networks, view, rng)
    depth = DEPTH if level == "master" and sum(view.public.counts) <= MIDDLE_GAME else 0
    generator, rounds = np.random.default_rng(rng.getrandbits(64)), round(ROUNDS[level] * effort)
    return action_of(view, search.best_move(networks, view, generator, rounds, depth))


def _by_habit(networks: Networks, view: SeatView, rng: Random) -> Play | Pass:
    moves, behind = search.ranked(networks, position_of(view))
    if rng.random() < HABIT:
        habit = easy.choose_play(view)
        if _alike(moves[behind < HOWLER], move_of(view, habit)).any():
            return habit
    return action_of(view, moves[0])


def appraise(networks: Networks, hands: Sequence[Cards], level: str, leader: int) -> float:
    position = first_lead(hands, level, leader)[None]
    return float(2 * networks.run("critic", features.open_positions(position))[0, WIN] * side_of(position)[0])


def evaluate(networks: Networks, view: SeatView, also: Play | Pass) -> list[tuple[Play | Pass, float]]:
    position, made = position_of(view), move_of(view, also)
    moves = search.ranked(networks, position)[0][:REVIEW_MOVES]
    moves = moves[~_alike(moves, made)]
    deals = search.likely_deals(networks, view, position, REVIEW_DEALS, np.random.default_rng(0))
    wins = search.values_after(networks, deals, np.vstack([made, moves]), REVIEW_DEPTH)[..., WIN]
    actions = [also, *(action_of(view, move) for move in moves)]
    return list(zip(actions, ((1 + wins.mean(axis=1)) / 2).tolist(), strict=True))


def _alike(moves: Ints, move: Ints) -> NDArray[np.bool]:
    """Which of them differ from `move` in their suits at most."""
    return np.asarray((moves[:, TALLY] == move[TALLY]) & (moves[:, PLAY] >> 4 == move[PLAY] >> 4))
