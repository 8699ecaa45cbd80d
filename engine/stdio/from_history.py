"""A Dou Dizhu seat's view, rebuilt from what an outside program knows. The referee checks every move."""

from collections.abc import Sequence

from engine.cards import DECK_WITH_JOKERS, Cards
from engine.doudizhu.actions import Bid, Pass, action_for_play, judge
from engine.doudizhu.piles import HAND_SIZE
from engine.doudizhu.plays.catalogue import Play, Shape
from engine.doudizhu.plays.ranks import STRENGTH, WHOLE_DECK, take, without
from engine.doudizhu.rules import State, apply, start
from engine.doudizhu.view import SEATS, SeatView
from engine.game import Deal
from engine.refusal import MoveReason, Refusal
from engine.stdio.errors import RequestReason

LANDLORD = 0
BOTTOM_SIZE = 3


def view_after(history: Sequence[str], hand: str, bottom: str, kickers: str, wild: str = "") -> SeatView:
    """The view of whoever is next, in a hand that seat 0 took for a bid of 1."""
    seat = len(history) % len(SEATS)
    decks = (
        _possible_deck(history, seat, hand, bottom),
        take(DECK_WITH_JOKERS, wild),
    )  # the last names the rank
    state = start(Deal(decks, {"kickers": kickers, "wild_cards": bool(wild)}, 1, (1, 1, 1), LANDLORD))
    for bidder in SEATS:
        state = apply(state, bidder, Bid(int(bidder == LANDLORD)))
    # A play can have several shapes, and only the answers to it tell which was meant.
    candidates = [state]
    for number, ranks in enumerate(history):
        candidates = _after_move(candidates, number, ranks)
    if candidates[0].turn is None:
        raise Refusal(MoveReason.HAND_OVER)
    return SeatView(candidates[0].public, seat, candidates[0].hands[seat])


def likeliest_first(readings: Sequence[Play]) -> list[Play]:
    """Cards that come with no shape are taken as plain trios, or else in their highest reading."""
    return sorted(
        readings, key=lambda play: (play.shape is not Shape.TRIO, not play.is_bomb, -STRENGTH[play.rank])
    )


def _after_move(candidates: list[State], number: int, ranks: str) -> list[State]:
    states, refusals = [], []
    for state in candidates:
        try:
            states += _each_reading(state, number % len(SEATS), ranks)
        except Refusal as refusal:
            refusals.append(refusal)
    if not states:
        raise Refusal(RequestReason.ILLEGAL_MOVE, index=number, refusal=refusals[0])
    return states


def _each_reading(state: State, seat: int, ranks: str) -> list[State]:
    if not ranks:
        return [apply(state, seat, Pass())]
    view = SeatView(state.public, seat, state.hands[seat])
    plays = judge(state.public, take(view.hand, ranks))
    return [apply(state, seat, action_for_play(view, play)) for play in likeliest_first(plays)]


def _possible_deck(history: Sequence[str], seat: int, hand: str, bottom: str) -> Cards:
    """Any deal that fits. Where the unseen cards go does not matter, since no view shows them."""
    if len(bottom) != BOTTOM_SIZE:
        raise Refusal(RequestReason.WRONG_BOTTOM, size=len(bottom))
    known = ["".join(history[other :: len(SEATS)]) + hand * (other == seat) for other in SEATS]
    if extra := without("".join(known), WHOLE_DECK):
        raise Refusal(RequestReason.MORE_THAN_A_DECK, ranks=extra)
    for other, ranks in enumerate(known):
        dealt = HAND_SIZE + BOTTOM_SIZE * (other == LANDLORD)
        if len(ranks) > dealt or (other == seat and len(ranks) < dealt):
            raise Refusal(RequestReason.WRONG_CARD_COUNT, seat=other, size=len(ranks), dealt=dealt)
    known[LANDLORD] = without(known[LANDLORD], bottom)
    if len(known[LANDLORD]) > HAND_SIZE or without("".join(known) + bottom, WHOLE_DECK):
        raise Refusal(RequestReason.BOTTOM_NOT_HELD, ranks=bottom)
    unseen = iter(without(WHOLE_DECK, "".join(known) + bottom))
    hands = [ranks + "".join(next(unseen) for _ in range(HAND_SIZE - len(ranks))) for ranks in known]
    return _with_suits([*hands, bottom])


def _with_suits(piles: list[str]) -> Cards:
    deck: Cards = ()
    for pile in piles:
        deck += take(tuple(set(DECK_WITH_JOKERS).difference(deck)), pile)
    return deck
