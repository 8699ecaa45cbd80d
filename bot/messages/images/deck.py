"""Cards as they lie on a table, where often only a corner shows."""

from enum import IntEnum
from functools import cache

from PIL import Image

from bot.messages.images import figures
from bot.messages.images.card_art import (
    JOKER_GROUNDS,
    WILD_GROUND,
    back,
    courtier,
    ink_of,
    jester,
    jesters_cap,
    pip,
    pip_of,
    rank_label,
)
from bot.messages.images.pen import GOLD, Pen, dimmed, shadowed
from bot.messages.images.wild import is_wild_face
from engine.cards import Card

CORNER_ACROSS, CORNER_DOWN = 0.45, 0.86  # how much of a card tells which it is, as shares of its width
_PAPER = ("#ffffff", "#f1ece0")


class Size(IntEnum):
    """A card's width."""

    SMALL = 58
    MEDIUM = 70
    LARGE = 92

    @property
    def height(self) -> int:
        return round(self * 1.38)


def card_image(card: Card | None, size: Size, dim: bool = False, tilt: int = 0) -> Image.Image:
    """A face, or for None the back. Dimming is too quick to be worth keeping."""
    return dimmed(_drawn(card, size, tilt)) if dim else _drawn(card, size, tilt)


@cache
def _drawn(card: Card | None, size: Size, tilt: int) -> Image.Image:
    if tilt:
        return _drawn(card, size, 0).rotate(-tilt, Image.Resampling.BICUBIC, expand=True)
    pen = Pen.on_sheet(size, size.height, size / 100)
    pen.box(0, 0, 100, 138, 10, "#8b8f99")
    pen.box(1.2, 1.2, 98.4, 136.4, 9, WILD_GROUND if card and is_wild_face(card) else _PAPER)
    if card is None:
        back(pen)
    else:
        _face(pen, card)
    return shadowed(pen.finished())


def _face(pen: Pen, card: Card) -> None:
    suit, rank, ink = pip_of(card), rank_label(card), ink_of(card)
    if card in JOKER_GROUNDS:
        pen.box(4, 4, 96, 134, 7, JOKER_GROUNDS[card])
        jesters_cap(pen.at(5, 9, 0.38, squeeze=0.95), ink)
        jester(pen.at(30, 60, 0.66), ink)
        pip(pen.at(9, 46, 0.28), suit, GOLD)
        return
    figures.write(pen, rank, 23, 7, 43, ink, widest=37)
    pip(pen.at(9, 54, 0.28), suit, ink)
    if rank in "JQK" and not is_wild_face(card):
        courtier(pen.at(39, 72, 0.58), rank, ink)
    else:
        pip(pen.at(46, 85, 0.46), suit, ink)
