"""Finds the moves that cost a player most, judged only on what they could see."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.guandan.actions import Action, Pass, forms_open_to
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import WILD_CARD, without
from engine.guandan.computer import evaluate
from engine.guandan.holding import holding
from engine.guandan.match import SEATS, partner_of, team_of
from engine.guandan.plays import RUNS, Play, power
from engine.guandan.view import SeatView

CLEAR_LOSS = 0.07  # in the chance to win: several times the estimates' own noise
MOST_MISTAKES = 3
_NEARLY_OUT = 5


class Fault(Enum):
    DID_NOT_GO_OUT = auto()
    OVERTOOK_PARTNER = auto()
    LEFT_IT_TO_PARTNER = auto()
    WASTED_BOMB = auto()
    SAT_ON_BOMB = auto()
    GAVE_UP_LEAD = auto()
    BROKE_UP = auto()
    SPENT_WILD_CARD = auto()
    SHOULD_HAVE_WAITED = auto()
    LET_ENEMY_OUT = auto()
    DID_NOT_FEED_PARTNER = auto()
    SPENT_HIGH_CARDS = auto()
    UNEXPLAINED = auto()


class Why(NamedTuple):
    fault: Fault
    seat: int | None = None  # whom it concerns
    play: Play | None = None  # that was broken up


class Mistake(NamedTuple):
    turn: int  # the player's own, from 1
    view: SeatView
    played: Play | Pass
    better: Play | Pass
    chances: tuple[float, float]  # after the better move, and after the one played


class Review(NamedTuple):
    chances: list[float]  # after each turn
    won: bool
    mistakes: list[Mistake]
    choices: int  # the turns that were judged
    not_their_own: int


def review(turns: Sequence[tuple[SeatView, Action | None]], end: SeatView) -> Review:
    """Of the race to go out first, which decides who wins."""
    chances, mistakes, choices, not_their_own = list[float](), list[Mistake](), 0, 0
    racing = [(view, own) for view, own in turns if view.public.turn is not None and not view.public.out]
    for turn, (view, own) in enumerate(racing, 1):
        made = end.public.history[len(view.public.history)].play or Pass()
        valued = evaluate(view, also=made)
        chances.append(valued[0][1])
        if not forms_open_to(view):
            continue
        choices, not_their_own = choices + (own is not None), not_their_own + (own is None)
        better, best = max(valued, key=lambda each: each[1])
        if own is not None and best - chances[-1] >= CLEAR_LOSS:
            mistakes.append(Mistake(turn, view, made, better, (best, chances[-1])))
    worst = sorted(mistakes, key=lambda mistake: mistake.chances[1] - mistake.chances[0])[:MOST_MISTAKES]
    won = team_of(end.public.out[0]) == team_of(end.seat)
    return Review(chances, won, sorted(worst, key=lambda mistake: mistake.turn), choices, not_their_own)


def why(mistake: Mistake) -> Why:
    """The first rule of thumb that the move broke and the better one keeps."""
    _turn, view, played, better, _chances = mistake
    last, partner = view.public.to_beat, partner_of(view.seat)
    if isinstance(better, Play) and better.size == len(view.hand):
        return Why(Fault.DID_NOT_GO_OUT)
    if isinstance(played, Pass):
        assert last and isinstance(better, Play)
        if last.seat == partner:
            return Why(Fault.LEFT_IT_TO_PARTNER, partner)
        return Why(Fault.SAT_ON_BOMB if better.is_bomb else Fault.GAVE_UP_LEAD, last.seat)
    if isinstance(better, Play):
        return _why_this_play(view, played, better)
    if last and last.seat == partner:
        return Why(Fault.OVERTOOK_PARTNER, partner)
    if played.is_bomb:
        return Why(Fault.WASTED_BOMB)
    broken = _broken_by(view, played)
    return Why(Fault.BROKE_UP, play=broken) if broken else Why(Fault.SHOULD_HAVE_WAITED)


def _why_this_play(view: SeatView, played: Play, better: Play) -> Why:
    public, wild = view.public, WILD_CARD[view.public.level]
    if played.is_bomb != better.is_bomb:
        return Why(Fault.WASTED_BOMB if played.is_bomb else Fault.SAT_ON_BOMB)
    for seat in SEATS if played.size != better.size and not played.is_bomb else ():
        if seat != view.seat and public.counts[seat] <= _NEARLY_OUT:
            if seat != partner_of(view.seat) and public.counts[seat] == played.size:
                return Why(Fault.LET_ENEMY_OUT, seat)
            if seat == partner_of(view.seat) and public.counts[seat] == better.size:
                return Why(Fault.DID_NOT_FEED_PARTNER, seat)
    if (broken := _broken_by(view, played)) and not _broken_by(view, better):
        return Why(Fault.BROKE_UP, play=broken)
    if played.cards.count(wild) > better.cards.count(wild):
        return Why(Fault.SPENT_WILD_CARD)
    higher = played.shape is better.shape and power(played, public.level) > power(better, public.level)
    return Why(Fault.SPENT_HIGH_CARDS if higher else Fault.UNEXPLAINED)


def _broken_by(view: SeatView, play: Play) -> Play | None:
    """The best of the hand's planned bombs and runs that is neither this play nor possible after it."""
    level = view.public.level
    left = holding(without(view.hand, play.cards), level)
    for group in best_plan(view.hand, level).groups:
        valued = (group.is_bomb or group.shape in RUNS) and (group.shape, group.rank) != (
            play.shape,
            play.rank,
        )
        if valued and all((f.rank, f.size) != (group.rank, group.size) for f in left.of_shape(group.shape)):
            return group
    return None
