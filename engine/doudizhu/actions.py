"""What a player can do, and whether they may. The checks need only that player's view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, overload

from engine.cards import Cards
from engine.doudizhu.bidding import TOP_BID, allowed_bids, highest
from engine.doudizhu.conceding import asked_seat, least_multiplier
from engine.doudizhu.plays.catalogue import Play, Shape, beats, best_readings, plays_from
from engine.doudizhu.plays.ranks import in_hand_order, ranks_of, tally_of, tally_of_cards
from engine.doudizhu.plays.wild import wild_plays, wild_readings
from engine.doudizhu.reasons import DouDizhuReason
from engine.doudizhu.suits import pick_suits
from engine.doudizhu.view import PLAYING, SECRET, Phase, PublicView, SeatView, build
from engine.refusal import MoveReason, Refusal


@dataclass(frozen=True, slots=True)
class Bid:
    value: int  # 0 passes; 1 is also a call or a grab


@dataclass(frozen=True, slots=True)
class Double:
    doubles: int  # 0, 1 or, in secret, 2 times


@dataclass(frozen=True, slots=True)
class OpenHand:
    pass


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Concede:
    """From a peasant, it asks their partner."""

    multiplier: int  # the `least_multiplier` that the player was shown


@dataclass(frozen=True, slots=True)
class Agree:
    multiplier: int


@dataclass(frozen=True, slots=True)
class PlayOn:
    pass


class PlayCards(NamedTuple):
    cards: Cards
    shape: Shape | None = None  # None leaves the reading to the referee


Action: TypeAlias = Bid | Double | OpenHand | Pass | PlayCards | Concede | Agree | PlayOn

_PASS = Pass()


def legal_actions(view: SeatView) -> Sequence[Action]:
    """Conceding, like resigning at chess, is not listed."""
    public, seat = view.public, view.seat
    if public.offer is not None and is_asked(view):
        unasked = SeatView(public._replace(offer=None), seat, view.hand)
        return [*legal_actions(unasked), answer(view, True), answer(view, False)]
    if public.turn != seat:
        return doubles_open_to(view) if public.turn is None else ()
    if public.phase is PLAYING:
        plays = plays_open_to(view)
        if public.to_beat:
            return _Choices(view, [*plays, _PASS]) if plays else (_PASS,)
        return _Choices(view, [*plays, OpenHand()] if may_open_hand(public, seat) else plays)
    if public.phase is Phase.BIDDING:
        return [Bid(value) for value in allowed_bids(public.rules.bidding, public.bids)]
    return doubles_open_to(view)


def is_asked(view: SeatView) -> bool:
    return asked_seat(view.public) == view.seat


def answer(view: SeatView, agrees: bool) -> Action:
    """To a partner who asks to give up."""
    return Agree(least_multiplier(view.public, view.seat)) if agrees else PlayOn()


def doubles_open_to(view: SeatView) -> list[Double]:
    if view.public.phase is not Phase.DOUBLING:
        return []
    if view.public.rules.doubling == SECRET:
        return [Double(0), Double(1), Double(2)] if view.sealed is None else []
    return [Double(0), Double(1)] if view.public.turn == view.seat else []


def plays_open_to(view: SeatView) -> Sequence[Play]:
    """What this hand could play on the table as it stands, whoever's turn it is."""
    public, hand = view.public, tally_of_cards(view.hand)
    over = public.to_beat.play if public.to_beat else None
    if public.wild:
        return wild_plays(hand, over, public.rules.kickers, public.wild)
    return plays_from(hand, over, public.rules.kickers)


def may_open_hand(public: PublicView, seat: int) -> bool:
    return not (public.history or public.open_hand) and public.phase is PLAYING and public.turn == seat


def action_for_play(view: SeatView, play: Play) -> PlayCards:
    return build(PlayCards, (pick_suits(view, play.ranks), play.shape))


def check_turn(public: PublicView, seat: int, phase: Phase) -> None:
    if public.turn != seat:
        if public.phase is Phase.OVER:
            raise Refusal(MoveReason.HAND_OVER)
        if public.turn is not None:
            raise Refusal(MoveReason.NOT_YOUR_TURN, turn=public.turn)
    if public.phase is not phase:
        raise Refusal(DouDizhuReason.WRONG_PHASE, phase=public.phase.value)


def check_bid(public: PublicView, value: int) -> None:
    if value in allowed_bids(public.rules.bidding, public.bids):
        return
    if public.rules.bidding != "points":
        raise Refusal(DouDizhuReason.NO_POINTS_HERE)
    if 0 < value < TOP_BID:
        raise Refusal(DouDizhuReason.BID_TOO_LOW, value=value, highest=highest(public.bids))
    raise Refusal(DouDizhuReason.NO_SUCH_BID, value=value, most=TOP_BID)


def split_hand(hand: Cards, cards: Cards) -> tuple[Cards, Cards]:
    """These cards in the hand's order, and the rest of it."""
    rest = [*hand]
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        missing = (Counter(cards) - Counter(hand)).elements()
        raise Refusal(
            DouDizhuReason.CARDS_NOT_HELD, ranks=ranks_of(cards), missing=ranks_of(missing)
        ) from None
    return in_hand_order(cards) if len(cards) > 1 else tuple(cards), tuple(rest)


def judge(public: PublicView, cards: Cards, shape: Shape | None = None) -> Sequence[Play]:
    """The readings in which the cards can go on the table: at least one, or a refusal that says why."""
    tally, kickers, wild = tally_of_cards(cards), public.rules.kickers, public.wild
    found = wild_readings(tally, kickers, wild) if wild else best_readings(tally, kickers)
    if shape and found and (len(found) > 1 or found[0].shape is not shape):
        found = tuple(play for play in found if play.shape is shape)
    if not found:
        raise why_no_play(ranks_of(cards), kickers, shape, wild)
    last = public.to_beat
    if last is None or last.play is None:
        return found
    if len(found) == 1 and beats(found[0], last.play):
        return found
    if winning := [play for play in found if beats(play, last.play)]:
        return winning
    raise _why_it_loses(found, last.play, last.seat)


def why_no_play(ranks: str, kickers: str, shape: Shape | None = None, wild: str = "") -> Refusal:
    if not ranks:
        return Refusal(DouDizhuReason.NO_CARDS)
    if kickers != "classic" and any(
        shape in (None, play.shape) for play in wild_readings(tally_of(ranks), "classic", wild)
    ):
        return Refusal(DouDizhuReason.KICKERS_FORBIDDEN, ranks=ranks, wild=wild)
    return Refusal(DouDizhuReason.NOT_A_PLAY, ranks=ranks, wild=wild)


def _why_it_loses(found: Sequence[Play], over: Play, seat: int) -> Refusal:
    if (bomb := found[-1]).is_bomb:
        kinds_differ = bomb.shape is not over.shape and over.shape is not Shape.ROCKET
        reason = DouDizhuReason.WEAKER_BOMB if kinds_differ else DouDizhuReason.TOO_LOW
        return Refusal(reason, play=bomb, over=over, seat=seat)
    for play in found:
        if beats(over, play) or (play.shape, play.length) == (over.shape, over.length):
            return Refusal(DouDizhuReason.TOO_LOW, play=play, over=over, seat=seat)
    return Refusal(DouDizhuReason.WRONG_SHAPE, play=found[0], over=over, seat=seat)


class _Choices(Sequence[Action]):
    """A lead can have hundreds of plays, so suits are picked only for those that are looked at."""

    __slots__ = ("_choices", "_view")

    def __init__(self, view: SeatView, choices: Sequence[Play | Action]) -> None:
        self._view = view
        self._choices = choices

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
