"""What a player can do, and whether they may. The checks need only that player's view."""

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from engine.cards import Card, Cards
from engine.guandan import tribute
from engine.guandan.cards import in_hand_order, without
from engine.guandan.holding import holding
from engine.guandan.plays import Form, Play, Shape, beats, readings
from engine.guandan.reasons import GuandanReason
from engine.guandan.view import Phase, PublicView, SeatView
from engine.refusal import MoveReason, Refusal


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Give:
    """Pays tribute, or gives a card back."""

    card: Card


Action: TypeAlias = Play | Pass | Give


def legal_actions(view: SeatView) -> list[Action]:
    public = view.public
    if view.seat not in public.waiting:
        return []
    if public.phase is not Phase.PLAYING:
        return [Give(card) for card in givable(view)]
    plays = map(holding(view.hand, public.level).play, forms_open_to(view))
    return [*plays, Pass()] if public.to_beat else [*plays]


def forms_open_to(view: SeatView) -> list[Form]:
    """What this hand could play on the table as it stands, whoever's turn it is."""
    return holding(view.hand, view.public.level).forms(view.public.over)


def play_for(view: SeatView, form: Form) -> Play:
    return holding(view.hand, view.public.level).play(form)


def givable(view: SeatView) -> Cards:
    """The different cards that this seat may give now, highest first."""
    public = view.public
    if view.seat not in public.waiting or public.phase is Phase.PLAYING:
        return ()
    allowed = tribute.payable if public.phase is Phase.TRIBUTE else tribute.returnable
    return allowed(view.hand, public.level)


def check_turn(public: PublicView, seat: int, *phases: Phase) -> None:
    if public.phase is Phase.OVER:
        raise Refusal(MoveReason.HAND_OVER)
    if public.phase not in phases:
        raise Refusal(GuandanReason.WRONG_PHASE, phase=public.phase.value)
    if seat not in public.waiting:
        raise Refusal(MoveReason.NOT_YOUR_TURN, turn=min(public.waiting))


def check_gift(view: SeatView, card: Card) -> None:
    if view.chosen is not None:
        raise Refusal(GuandanReason.ALREADY_CHOSEN)
    check_turn(view.public, view.seat, Phase.TRIBUTE, Phase.RETURN)
    rest_of(view.hand, (card,))
    if card not in (allowed := givable(view)):
        paying = view.public.phase is Phase.TRIBUTE
        raise Refusal(
            GuandanReason.BAD_TRIBUTE if paying else GuandanReason.BAD_RETURN, card=card, allowed=allowed
        )


def rest_of(hand: Cards, cards: Cards) -> Cards:
    try:
        return without(hand, cards)
    except ValueError:
        missing = (Counter(cards) - Counter(hand)).elements()
        raise Refusal(GuandanReason.CARDS_NOT_HELD, missing=tuple(missing)) from None


def judge(public: PublicView, cards: Cards, shape: Shape | None = None) -> list[Play]:
    """The readings in which the cards can go on the table: at least one, or a refusal that says why."""
    if not cards:
        raise Refusal(GuandanReason.NO_CARDS)
    level, last = public.level, public.to_beat
    found = [play for play in readings(cards, level) if shape in (None, play.shape)]
    if not found:
        raise Refusal(GuandanReason.NOT_A_PLAY, cards=in_hand_order(cards, level))
    if last is None or last.play is None:
        return found
    if winning := [play for play in found if beats(play, last.play, level)]:
        return winning
    for play in reversed(found):
        if play.shape is last.play.shape or last.play.is_bomb:
            raise Refusal(GuandanReason.TOO_LOW, play=play, over=last.play, seat=last.seat)
    raise Refusal(GuandanReason.WRONG_SHAPE, play=found[0], over=last.play, seat=last.seat)
