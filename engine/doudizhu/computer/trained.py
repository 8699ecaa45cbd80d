"""The levels that play by the networks: all but `easy`."""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.doudizhu.actions import Action, Bid, Double, Pass, action_for_play, answer, is_asked
from engine.doudizhu.advice.heuristics import play_by_habit
from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.computer.kernels.play_arrays import size_of
from engine.doudizhu.computer.kernels.position import FOR_POINTS, HAND, plays_to_stop_spring
from engine.doudizhu.computer.model.encoding import (
    history_of,
    number_of_play,
    play_of,
    position_of,
    sees_every_hand,
)
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.computer.search import bidding, conceding, endgames, rollouts
from engine.doudizhu.view import SEATS, Phase, SeatView
from engine.learned.jit import Floats, Ints


class Style(NamedTuple):
    searches: bool = False  # on every turn, and not only when a spring is near
    habit: float = 0  # the share of turns at which it follows a rule of thumb, unless that is a howler
    solver_work: int = 600_000  # when it sees every hand


STYLES = {
    "normal": Style(habit=0.7),
    "hard": Style(),
    "master": Style(searches=True),
    "oracle": Style(searches=True, solver_work=3_000_000),
}
HOWLER = 8.0  # a play that trails the policy's favourite by this much, in log-odds
NEARLY_SPRUNG = 8  # cards
EFFORT_FOR_A_SPRING = 0.25  # of `master`'s
GLANCED_AT, CLOSE = 3, 1.0  # plays, and how near the favourite they are, in log-odds
SOLVABLE = 45  # cards in all; with more, the solver's work would nearly always be wasted


def choose(
    networks: Networks, view: SeatView, rng: Random, level: str, effort: float, for_points: bool
) -> Action:
    if is_asked(view):
        return answer(view, conceding.is_lost(networks, view, _generator(rng)))
    if view.public.phase is Phase.BIDDING:
        return Bid(bidding.choose_bid(networks, view, _generator(rng)))
    if view.public.phase is Phase.DOUBLING:
        return Double(bidding.choose_double(networks, view, _generator(rng)))
    play = play_of(view.public, _play(networks, view, rng, STYLES[level], effort, for_points))
    return action_for_play(view, play) if play else Pass()


def _play(
    networks: Networks, view: SeatView, rng: Random, style: Style, effort: float, for_points: bool
) -> int:
    position = position_of(view, for_points)
    plays, behind = rollouts.ranked(networks, position)
    sure = best_sure_win(view, (play_of(view.public, number) for number in plays))
    if sees_every_hand(view) and effort > 0:
        favourites = [
            *[number_of_play(sure)] * bool(sure),
            *rollouts.ranked_in_the_open(networks, position, plays, behind),
        ]
        if not endgames.is_solvable(position, SOLVABLE):
            return favourites[0]
        return endgames.surest_play(position, favourites, round(style.solver_work * effort))
    if sure or len(plays) == 1:
        return number_of_play(sure) if sure else int(plays[0])
    if style.searches or _spring_is_near(position):
        effort *= 1 if style.searches else EFFORT_FOR_A_SPRING
        return rollouts.best_play(
            networks, history_of(view, for_points), plays, behind, _generator(rng), effort
        )
    close = np.flatnonzero(behind < CLOSE)[:GLANCED_AT]
    if view.public.wild and not style.habit and effort > 0 and len(close) > 1:  # the policy's weakest mode
        history = history_of(view, for_points)
        return rollouts.after_a_glance(networks, history, plays[close], behind[close], _generator(rng))
    return _by_habit(view, plays, behind) if rng.random() < style.habit else int(plays[0])


def _spring_is_near(position: Ints) -> bool:
    """The networks were trained without springs, so only a search can see one coming."""
    return bool(position[FOR_POINTS]) and any(
        size_of(position[HAND + seat]) <= NEARLY_SPRUNG and plays_to_stop_spring(position, seat)
        for seat in SEATS
    )


def _by_habit(view: SeatView, plays: Ints, behind: Floats) -> int:
    habit = number_of_play(play_by_habit(view))
    return habit if habit in plays[behind < HOWLER] else int(plays[0])


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))
