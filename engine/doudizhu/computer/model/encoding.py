"""From the referee's views and actions to positions and play numbers, and back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.doudizhu.actions import action_for_play
from engine.doudizhu.advice.seen_cards import known_ranks
from engine.doudizhu.computer.kernels.play_arrays import DECK, NUMBER_OF, PLAYS
from engine.doudizhu.computer.kernels.position import (
    BOTTOM,
    CLUMPED,
    COLUMNS,
    FOR_POINTS,
    HAND,
    KICKERS,
    MOST_ROOM,
    ROOM,
    WILD,
    minds_the_cap,
    replay,
)
from engine.doudizhu.computer.kernels.wild_cards import (
    NAMED_PLAY,
    at_face_value,
    cards_of,
    move_of,
    set_apart,
)
from engine.doudizhu.plays.catalogue import KICKER_RULES, Play
from engine.doudizhu.plays.ranks import STRENGTH, WHOLE_DECK, ranks_in, tally_of, tally_of_cards, without
from engine.doudizhu.plays.wild import as_named, stand_ins, wild_readings
from engine.doudizhu.view import SEATS, Move, OpenView, PublicView, Rules, SeatView
from engine.learned.jit import Ints


class PositionHistory(NamedTuple):
    """A hand so far, as one seat has seen it."""

    positions: Ints  # before each play, and after the last
    plays: Ints


def position_of(view: SeatView, for_points: bool) -> Ints:
    """The hand so far, with stand-ins of the right size for any hands that the view does not show."""
    position, plays = _opening_and_plays(view, for_points)
    replay(position, plays)
    return position


def history_of(view: SeatView, for_points: bool) -> PositionHistory:
    """Every position of the hand so far, with the same stand-ins."""
    opening, plays = _opening_and_plays(view, for_points)
    positions = [opening]
    for play in plays[:, None]:
        positions.append(positions[-1].copy())
        replay(positions[-1], play)
    return PositionHistory(np.array(positions), plays)


def _opening_and_plays(view: SeatView, for_points: bool) -> tuple[Ints, Ints]:
    public = view.public
    opening = at_first_lead(view, for_points and public.multiplier < public.rules.cap)
    if for_points and minds_the_cap(opening):
        doubles = dict(public.doubles)
        theirs = min(doubles.get(seat, 0) for seat in SEATS if not public.same_side(seat, view.seat))
        room = room_under_cap(public.rules, public.multiplier << doubles.get(view.seat, 0) + theirs)
        opening[[FOR_POINTS, ROOM]] = room > 0, room and room + public.bomb_doublings
    return opening, np.array([number_of_play(move.play) for move in public.history], np.int64)


def room_under_cap(rules: Rules, multiplier: int) -> int:
    """How many more doublings would count, up to the most that the networks tell apart."""
    return min(MOST_ROOM, ((rules.cap - 1) // multiplier).bit_length())


def openings(rules: Rules, hands: Ints, bottoms: Ints, wilds: Ints) -> Ints:
    """Positions before the first lead. Each row of `hands` starts with the landlord's 20 cards."""
    positions = np.zeros((len(hands), COLUMNS), np.int64)
    positions[:, HAND : HAND + 3] = set_apart(hands, wilds[:, None])
    positions[:, BOTTOM], positions[:, WILD] = set_apart(bottoms, wilds), wilds
    positions[:, KICKERS], positions[:, CLUMPED] = KICKER_RULES.index(rules.kickers), rules.no_shuffle
    return positions


def wild_of(public: PublicView) -> int:
    return STRENGTH[public.wild] + 1 if public.wild else 0


def at_first_lead(view: SeatView, for_points: bool) -> Ints:
    """Where the cap is minded, it is played to win until it is given some room."""
    public = view.public
    laid_down = sum(len(move.cards) for move in public.history)
    if public.landlord is None or sum(public.counts) + laid_down != len(WHOLE_DECK):
        raise ValueError("this is not a view of a hand in play")  # compiled code does not check its bounds
    order = [(public.landlord + step) % len(SEATS) for step in SEATS]
    played = [0] * len(SEATS)
    for move in public.history:
        played[move.seat] += move.play.tally if move.play else 0
    hands = _hands(view, order, played)
    dealt = [hands[seat] + played[seat] for seat in order]
    row = np.array([[*dealt, tally_of_cards(public.bottom), wild_of(public)]])
    position: Ints = openings(public.rules, row[:, :3], row[:, 3], row[:, 4])[0]
    position[FOR_POINTS] = for_points and not minds_the_cap(position)
    return position


def sees_every_hand(view: SeatView) -> bool:
    """True of the oracle, and of a peasant facing an open hand: what is left must be the partner's."""
    return isinstance(view, OpenView) or (view.public.open_hand and view.seat != view.public.landlord)


def _hands(view: SeatView, order: list[int], played: list[int]) -> dict[int, int]:
    public = view.public
    if isinstance(view, OpenView):
        return dict(enumerate(map(tally_of_cards, view.hands)))
    first, second = (seat for seat in order if seat != view.seat)
    mine = tally_of_cards(view.hand)
    unseen = DECK - mine - sum(played)
    known = known_ranks(public, first)
    stand_in = tally_of((known + without(ranks_in(unseen), known))[: public.counts[first]])
    return {view.seat: mine, first: stand_in, second: unseen - stand_in}


def play_of(public: PublicView, number: int) -> Play | None:
    """None is the pass."""
    named = PLAYS[number & NAMED_PLAY]
    if named is None or number <= NAMED_PLAY:
        return named
    cards = at_face_value(cards_of(int(number)), wild_of(public))
    readings = wild_readings(cards, public.rules.kickers, public.wild)
    return next(play for play in readings if play.shape is named.shape or (play.is_bomb and named.is_bomb))


@lru_cache(1024)  # every decision goes through the whole hand again
def number_of_play(play: Play | None) -> int:
    if play and play.wild:
        return move_of(NUMBER_OF[as_named(play)], tally_of(stand_ins(play)))
    return NUMBER_OF[play]


def move_of_number(view: SeatView, number: int) -> Move:
    play = play_of(view.public, number)
    return Move(view.seat, action_for_play(view, play).cards, play) if play else Move(view.seat)
