"""How far a player has got in choosing a play. The panel's draft is all that holds it.

A draft names cards by their places in the hand, a letter each, since a hand may hold a card twice.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from operator import and_
from string import ascii_letters
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.guandan.actions import judge
from engine.guandan.advice.hints import hints
from engine.guandan.notation.moves import Question, typed_play
from engine.guandan.plays import Play, Shape
from engine.guandan.view import SeatView
from engine.refusal import Refusal

OPTIONS_IN_A_MENU = 25


class Picked(NamedTuple):
    """Card by card."""

    cards: Cards = ()
    hint: int = -1  # which hint they are, if they are one
    plays: Sequence[Play] = ()  # the ways to play them
    refusal: Refusal | None = None  # why there is none
    question: Question | None = None  # if they were typed, and are not quite what was said


class Browsing(NamedTuple):
    """Through the plays of one shape."""

    shape: Shape
    page: int = 0
    trio: str = ""  # a full house's, once it is chosen

    @property
    def draft(self) -> str:
        return f"shape {self.shape} {self.page} {self.trio}".rstrip()


def letters(hand: Cards, cards: Iterable[Card]) -> str:
    wanted, found = Counter(cards), ""
    for letter, card in zip(ascii_letters, hand, strict=False):
        if wanted[card]:
            wanted[card] -= 1
            found += letter
    return found


def read_draft(view: SeatView, draft: str) -> Picked | Browsing | None:
    with suppress(ValueError, Refusal):
        match draft.split():
            case ["pick", *places]:
                named = "".join(places)
                cards = tuple(card for at, card in enumerate(view.hand) if ascii_letters[at] in named)
                return _judged(view, Picked(cards)) if cards else Picked()
            case ["hint", number] if plays := hints(view):
                at = int(number) % len(plays)
                return Picked(plays[at].cards, at, [plays[at]])
            case ["typed", *words] if isinstance(asked := typed_play(view, " ".join(words)), Question):
                in_all = reduce(and_, (Counter(play.cards) for play in asked.plays))
                return Picked(tuple(in_all.elements()), plays=asked.plays, question=asked)
            case ["shape", shape]:
                return Browsing(Shape(shape))
            case ["shape", shape, page, *trio]:
                return Browsing(Shape(shape), int(page), "".join(trio))
    return None


def _judged(view: SeatView, picked: Picked) -> Picked:
    # Before the player's turn, there is no telling what they will have to beat.
    public = view.public if view.public.turn == view.seat else view.public._replace(to_beat=None)
    try:
        return picked._replace(plays=judge(public, picked.cards))
    except Refusal as refusal:
        return picked._replace(refusal=refusal)
