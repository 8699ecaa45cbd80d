"""One play of a finished hand, weighed against the others that were open."""

import numpy as np

from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.computer.kernels.position import HAND, WILD
from engine.doudizhu.computer.kernels.solver.search import WON
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model.encoding import (
    history_of,
    move_of_number,
    number_of_play,
    play_of,
    sees_every_hand,
)
from engine.doudizhu.computer.model.network import Networks
from engine.doudizhu.computer.review.findings import Fault, Mistake, Reason
from engine.doudizhu.computer.review.reasons import reason_for
from engine.doudizhu.computer.search import endgames, rollouts
from engine.doudizhu.computer.search.sample_deals import imagine
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.plays.ranks import tally_of_cards
from engine.doudizhu.view import SeatView
from engine.learned.jit import Floats, Ints

LEAST_COST = 0.04  # of the chance to win; anything smaller is a matter of taste
LEAST_SHARE, SMALLEST_COST = 0.25, 0.015  # unless it is this share of a slim chance, and at least this much
DOUBT = 2.5  # standard errors
_RIVALS = 3
_SOLVER_WORK = 50_000  # positions
_HOPE = 0.25  # with a smaller chance, that a play costs little says nothing for it
_NEARLY_SURE = 0.5  # on every deal: without the solver, only one that looks lost shows a win thrown away
_USUAL = 2.0  # a play this near the policy's favourite, in log-odds, is one that it might have made


class SecondLook:
    """A glance picks the best rival. The verdict uses fresh deals, so that the glance's luck is left out."""

    def __init__(self, networks: Networks, view: SeatView, played: Play | None) -> None:
        self.view, self.played = view, played
        self._networks, self._rng = networks, np.random.default_rng(view.public.turn_number)
        self._history, number = history_of(view, for_points=False), number_of_play(played)
        self._position = self._history.positions[-1]
        favourites, behind = rollouts.ranked(networks, self._position)
        self._sure = _sure_win(view, [played, *(play_of(view.public, play) for play in favourites)])
        rivals = [number_of_play(self._sure)] if self._sure else favourites[:_RIVALS]
        plays = np.array(list(dict.fromkeys([number, *rivals])))
        chances = self._chances(self._deals(32), plays, depth=2).mean(axis=1)
        if self._sure:
            chances[-1] = 1
        self._plays = plays[[0, int(chances.argmax())]]
        self.chance = float(chances[0])
        self._usual = not self._sure and number in favourites[behind < _USUAL]
        self.suspicion = float(chances.max() - chances[0]) / self._least_cost(float(chances.max()))
        self.is_sound = self._usual or (self.suspicion < 1 and self.chance > _HOPE)

    def verdict(self) -> Mistake | None:
        """Only if the difference is beyond doubt."""
        if self.suspicion < 1 / 3:
            return None
        deals = self._deals(160)
        played, better = self._chances(deals, self._plays, rollouts.DEPTH)
        if self._sure:
            if self._may_be_sure(deals, played):
                return None  # the move made may be another way to the same sure win
            better[:] = 1
        gain = better - played
        doubt = DOUBT * gain.std() / np.sqrt(len(gain))
        if gain.mean() < max(self._least_cost(float(better.mean())), doubt):
            return None
        made, remedy = (move_of_number(self.view, play) for play in self._plays)
        return Mistake(self.view, made, remedy, float(played.mean()), float(better.mean()), self._why(deals))

    def _may_be_sure(self, deals: Ints, chances: Floats) -> bool:
        if not endgames.is_solvable(self._position):
            return bool(chances.min() > _NEARLY_SURE)
        return bool((endgames.Solver(_SOLVER_WORK).outcomes(deals, self._plays[:1]) == WON).all())

    def _least_cost(self, chance: float) -> float:
        """It takes twice as much to fault a usual play, since then the estimate is more often at fault."""
        return min(LEAST_COST, max(SMALLEST_COST, LEAST_SHARE * chance)) * (2 if self._usual else 1)

    def _why(self, deals: Ints) -> Reason:
        if self._sure:
            at_once = len(self._sure.ranks) == len(self.view.hand)
            return Reason(Fault.DID_NOT_GO_OUT if at_once else Fault.MISSED_SURE_WIN)
        hands = at_face_value(deals[:, HAND : HAND + 3], deals[:, WILD, None])
        by_seat = np.roll(hands, self.view.public.landlord or 0, axis=1)
        return reason_for(self.view, self.played, play_of(self.view.public, self._plays[1]), by_seat.tolist())

    def _deals(self, count: int) -> Ints:
        if sees_every_hand(self.view):
            return self._history.positions[-1:]
        return imagine(self._history, count, self._rng).deals

    def _chances(self, deals: Ints, plays: Ints, depth: int) -> Floats:
        return (rollouts.try_out(self._networks, deals, plays, depth) + 1) * np.float32(0.5)


def _sure_win(view: SeatView, favourites: list[Play | None]) -> Play | None:
    """Going out comes before a longer way that scores more, since the review is about winning."""
    last = (play for play in favourites if play and play.tally == tally_of_cards(view.hand))
    return next(last, None) or best_sure_win(view, favourites)
