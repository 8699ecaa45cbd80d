"""Cards for emojis and lessons. They show about 22 pixels high, so each is one huge rank over one suit."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from PIL import Image

from bot.messages.images import figures
from bot.messages.images.card_art import (
    JOKER_GROUNDS,
    WILD_GROUND,
    back,
    ink_of,
    jester,
    pip,
    pip_of,
    rank_label,
)
from bot.messages.images.pen import WHITE, Pen
from bot.messages.images.wild import is_wild_face
from engine.cards import Card, Cards

__all__ = ["SIZE", "VERSION", "emoji_image", "picture", "rank_label"]

VERSION = 2  # in every emoji's name: raise it when the art changes, and the faces upload again

SIZE = 128
_MARGIN = 9  # beside the card, in its square


def _drawn(card: Card | None) -> Image.Image:
    pen = Pen.on_sheet(SIZE, SIZE)
    pen.box(_MARGIN, 0, SIZE - _MARGIN, SIZE, 16, "#8d939e")
    pen.box(
        _MARGIN + 3,
        3,
        SIZE - _MARGIN - 3,
        SIZE - 3,
        13,
        WILD_GROUND if card and is_wild_face(card) else WHITE,
    )
    if card is None:
        back(pen.at(_MARGIN + 2, 2, 0.9, squeeze=1.18))
    elif card in JOKER_GROUNDS:
        pen.box(_MARGIN + 7, 7, SIZE - _MARGIN - 7, SIZE - 7, 10, JOKER_GROUNDS[card])
        jester(pen.at(14, 16), ink_of(card))
    else:
        figures.write(pen.at(SIZE / 2, 9, squeeze=1.15), rank_label(card), 0, 0, 62, ink_of(card))
        pip(pen.at(41, 76, 0.46), pip_of(card), ink_of(card))
    return pen.finished()


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@cache
def emoji_image(card: Card | None) -> bytes:
    """A face, or for None the back, as a square PNG."""
    return _png(_drawn(card))


def picture(rows: Sequence[Cards]) -> bytes:
    """Rows of cards as one PNG with a clear background. Too slow for the event loop."""
    step_x, step_y = SIZE - _MARGIN, SIZE + 2 * _MARGIN
    width = step_x * max(map(len, rows)) + _MARGIN
    sheet = Image.new("RGBA", (width, step_y * len(rows)))
    for line, row in enumerate(rows):
        for column, card in enumerate(row):
            sheet.alpha_composite(_drawn(card), (column * step_x, line * step_y + _MARGIN))
    return _png(sheet)
