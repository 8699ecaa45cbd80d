"""The cards that a player has picked and not yet played. The panel's draft is all that holds them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.cards import CARD_NAMES, Cards
from engine.doudizhu.actions import action_for_play, judge
from engine.doudizhu.advice.hints import hints
from engine.doudizhu.plays.catalogue import Play, Shape
from engine.doudizhu.view import SeatView
from engine.refusal import Refusal


class Picked(NamedTuple):
    cards: Cards = ()
    hint: int = -1  # which hint they are, if they are one
    plays: Sequence[Play] = ()  # the ways to play them
    refusal: Refusal | None = None  # why there is none


def read_draft(view: SeatView, draft: str) -> Picked:
    match draft.split():
        case ["pick", *names] if cards := tuple(card for card in view.hand if CARD_NAMES[card] in names):
            return _judged(view, Picked(cards))
        case ["hint", number] if plays := hints(view):
            with suppress(ValueError):
                at = int(number) % len(plays)
                return _judged(view, Picked(action_for_play(view, plays[at]).cards, at), plays[at].shape)
    return Picked()


def _judged(view: SeatView, picked: Picked, shape: Shape | None = None) -> Picked:
    # Before the player's turn, there is no telling what they will have to beat.
    public = view.public if view.public.turn == view.seat else view.public._replace(to_beat=None)
    try:
        return picked._replace(plays=judge(public, picked.cards, shape))
    except Refusal as refusal:
        return picked._replace(refusal=refusal)
