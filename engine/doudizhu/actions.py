"""What a player can do, and whether they may. The checks need only that player's view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias, overload

from engine.cards import Cards
from engine.doudizhu.bidding import TOP_BID, allowed_bids, highest
from engine.doudizhu.plays import Play, Shape, beats, best_readings, plays_from, readings
from engine.doudizhu.ranks import in_hand_order, ranks_of, take, tally_of_cards
from engine.doudizhu.view import Phase, PublicView, SeatView
from engine.game import Refusal


@dataclass(frozen=True, slots=True)
class Bid:
    value: int  # 0 passes; 1 is also a call or a grab


@dataclass(frozen=True, slots=True)
class Double:
    doubles: bool


@dataclass(frozen=True, slots=True)
class OpenHand:
    pass


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class PlayCards:
    cards: Cards
    shape: Shape | None = None  # None leaves the reading to the referee


Action: TypeAlias = Bid | Double | OpenHand | Pass | PlayCards

_PASS, _OPEN_HAND = Pass(), OpenHand()


def legal_actions(view: SeatView) -> Sequence[Action]:
    public = view.public
    if public.turn != view.seat:
        return ()
    if public.phase is Phase.PLAYING:
        others = (_PASS,) if public.to_beat else (_OPEN_HAND,) if may_open_hand(public, view.seat) else ()
        return _PlayingActions(view, plays_open_to(view), others)
    if public.phase is Phase.BIDDING:
        return [Bid(value) for value in allowed_bids(public.rules.bidding, public.bids)]
    return Double(False), Double(True)


def plays_open_to(view: SeatView) -> list[Play]:
    """What this hand could play on the table as it stands, whoever's turn it is."""
    return plays_from(tally_of_cards(view.hand), view.public.over, view.public.rules.kickers)


def may_open_hand(public: PublicView, seat: int) -> bool:
    return not (public.history or public.open_hand) and public.phase is Phase.PLAYING and public.turn == seat


def action_for_play(view: SeatView, play: Play) -> PlayCards:
    return PlayCards(take(view.hand, play.ranks), play.shape)


def actions_for_cards(view: SeatView, cards: Cards) -> list[PlayCards]:
    """The ways to play these cards now: two if a leader must be asked. Refuses as the referee would."""
    check_turn(view.public, view.seat, Phase.PLAYING)
    hand_without(view.hand, cards)
    return [PlayCards(in_hand_order(cards), play.shape) for play in judge(view.public, cards)]


def check_turn(public: PublicView, seat: int, phase: Phase) -> None:
    if public.turn is None:
        raise Refusal("hand_over")
    if public.turn != seat:
        raise Refusal("not_your_turn", turn=public.turn)
    if public.phase is not phase:
        raise Refusal("wrong_phase", phase=public.phase.value)


def check_bid(public: PublicView, value: int) -> None:
    allowed = allowed_bids(public.rules.bidding, public.bids)
    if value in allowed:
        return
    if public.rules.bidding == "points" and 0 < value < TOP_BID:
        raise Refusal("bid_too_low", value=value, highest=highest(public.bids))
    raise Refusal("no_such_bid", value=value, most=allowed[-1])


def hand_without(hand: Cards, cards: Cards) -> Cards:
    rest = tuple([card for card in hand if card not in cards])
    if len(rest) + len(cards) != len(hand):
        missing = [card for at, card in enumerate(cards) if card not in hand or card in cards[:at]]
        raise Refusal("cards_not_held", ranks=ranks_of(cards), missing=ranks_of(missing))
    return rest


def judge(public: PublicView, cards: Cards, shape: Shape | None = None) -> Sequence[Play]:
    """The readings in which the cards can go on the table: at least one, or a refusal that says why."""
    found = best_readings(tally_of_cards(cards), public.rules.kickers)
    if shape and found and (len(found) > 1 or found[0].shape is not shape):
        found = tuple(play for play in found if play.shape is shape)
    if not found:
        raise why_no_play(ranks_of(cards), public.rules.kickers)
    last = public.to_beat
    if last is None or last.play is None:
        return found
    if winning := [play for play in found if beats(play, last.play)]:
        return winning
    raise _why_it_loses(found, last.play, last.seat)


def why_no_play(ranks: str, kickers: str) -> Refusal:
    if not ranks:
        return Refusal("no_cards")
    if readings(ranks) and not readings(ranks, kickers):
        return Refusal("kickers_forbidden", ranks=ranks)
    return Refusal("not_a_play", ranks=ranks)


def _why_it_loses(found: Sequence[Play], over: Play, seat: int) -> Refusal:
    for play in found:
        if beats(over, play) or (play.shape, play.length) == (over.shape, over.length):
            return Refusal("too_low", play=play, over=over, seat=seat)
    return Refusal("wrong_shape", play=found[0], over=over, seat=seat)


class _PlayingActions(Sequence[Action]):
    """A lead can have hundreds of plays, so suits are picked only for those that are looked at."""

    def __init__(self, view: SeatView, plays: list[Play], others: tuple[Action, ...]) -> None:
        self._view = view
        self._choices = [*plays, *others]

    def __len__(self) -> int:
        return len(self._choices)

    @overload
    def __getitem__(self, at: int) -> Action: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Action]: ...
    def __getitem__(self, at: int | slice) -> Action | Sequence[Action]:
        if isinstance(at, slice):
            return list(self)[at]
        choice = self._choices[at]
        return action_for_play(self._view, choice) if isinstance(choice, Play) else choice
