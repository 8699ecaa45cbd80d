"""From what a player typed to their action."""

from engine.doudizhu.actions import Action, Bid, Double, Pass, PlayCards, check_turn, judge
from engine.doudizhu.notation.bids import read_bid
from engine.doudizhu.notation.plays import read_from_hand
from engine.doudizhu.suits import pick_suits
from engine.doudizhu.view import Phase, SeatView


def typed_play(view: SeatView, text: str) -> Action:
    """A pass, or cards that can be played now. They have no shape if the player must be asked for it."""
    ranks, named, shape = read_from_hand(text, view.hand, view.public.wild)
    if not ranks:
        return passing(view)
    check_turn(view.public, view.seat, Phase.PLAYING)
    cards = pick_suits(view, ranks, named)
    play, *others = judge(view.public, cards, shape)
    return PlayCards(cards, None if others else play.shape)


def typed_bid(view: SeatView, text: str) -> Action:
    bidding = view.public.phase is Phase.BIDDING
    bid = read_bid(text, view.public.rules.bidding if bidding else None)
    return Double(0) if bid == Bid(0) and view.public.phase is Phase.DOUBLING else bid


def passing(view: SeatView) -> Action:
    """What it is to pass at this point of the hand."""
    passes: dict[Phase, Action] = {Phase.BIDDING: Bid(0), Phase.DOUBLING: Double(0)}
    return passes.get(view.public.phase, Pass())
