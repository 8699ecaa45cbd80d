"""Digits, ranks and signs as pen strokes: narrow and heavy, to be read on a phone, and needing no font."""

from functools import cache
from math import ceil

from PIL import Image

from bot.messages.images.pen import WHITE, Paint, Pen

_HEIGHT, _WEIGHT, _GAP = 19.4, 3.4, 1.2  # the strokes' middles run from 0 to 16
_OVAL = "M4.5 0 C1 0 0 3 0 8 0 13 1 16 4.5 16 8 16 9 13 9 8 9 3 8 0 4.5 0"
_STROKES = {  # each figure's width, and its path
    "0": (9, _OVAL),
    "1": (4, "M0 2.6 4 0 4 16"),
    "2": (9, "M0.2 3.6 C0.6 -1.2 8.8 -1.2 8.8 4.2 8.8 8 4 11 0.2 16 L9 16"),
    "3": (9, "M0.4 2.6 C2 -1.2 8.4 -0.8 8.4 3.8 8.4 6.4 6.4 7.6 4 7.6 7 7.6 9 9 9 11.8 9 17 1.4 17.2 0 13"),
    "4": (10, "M7.6 16 7.6 0 6.8 0 0 11.6 10 11.6"),
    "5": (9, "M8.2 0 1.4 0 0.6 7.4 C4 4.8 9 6 9 11 9 17 1.6 17.2 0 13.4"),
    "6": (9, "M7.8 0.8 C2 -1.8 0 3 0 10 0 18 9 17.6 9 11.2 9 5 1 5 0 10.6"),
    "7": (9, "M0 0 9 0 3 16"),
    "8": (9, "M4.5 7.4 C-1 7 -0.6 0 4.5 0 9.6 0 10 7 4.5 7.4 -1.6 8 -1.6 16 4.5 16 10.6 16 10.6 8 4.5 7.4"),
    "9": (9, "M1.2 15.2 C7 17.8 9 13 9 6 9 -2 0 -1.6 0 4.8 0 11 8 11 9 5.4"),
    "A": (10.4, "M0 16 4.8 0 5.6 0 10.4 16 M1.8 11.6 8.6 11.6"),
    "D": (9.6, "M0 0 3 0 C12 0 12 16 3 16 L0 16 Z"),
    "J": (8, "M8 0 8 11.6 C8 17.4 0 17.4 0 12"),
    "K": (9.4, "M0 0 0 16 M8.8 0 0 10 M3.4 6.8 9.4 16"),
    "Q": (10, f"{_OVAL} M5.2 11.6 10 16"),
    "+": (9, "M0 8.5 9 8.5 M4.5 4 4.5 13"),
    "−": (7, "M0 8.5 7 8.5"),
    "×": (7.6, "M0 6 7.6 14 M7.6 6 0 14"),
    "→": (12, "M0 8.5 12 8.5 M7.6 3.8 12 8.5 7.6 13.2"),
    "/": (5, "M5 0 0 16"),
    ",": (1.2, "M1.2 15 0 19"),
}


def width_of(text: str, height: float) -> float:
    return (sum(_STROKES[figure][0] + _WEIGHT + _GAP for figure in text) - _GAP) * height / _HEIGHT


def write(
    pen: Pen, text: str, x: float, top: float, height: float, paint: Paint, widest: float = 1e9
) -> None:
    """Centred on `x`, and squeezed if it must be."""
    squeeze = min(widest / width_of(text, height), 1)
    pen = pen.at(x - squeeze * width_of(text, height) / 2, top, height / _HEIGHT, squeeze)
    weight, left = _WEIGHT * squeeze**0.5, _WEIGHT / 2
    for figure in text:
        width, path = _STROKES[figure]
        pen.at(left, _WEIGHT / 2).stroke(path, paint, weight)
        left += width + _WEIGHT + _GAP


def stamp(image: Image.Image, text: str, left: float, top: int, height: int, colour: str) -> None:
    """Quick enough for numbers that change with every frame."""
    for figure in text:
        image.paste(colour, (round(left) - 1, top - 1), _stencil(figure, height))
        left += width_of(figure, height) + _GAP * height / _HEIGHT


@cache
def _stencil(figure: str, height: int) -> Image.Image:
    width = width_of(figure, height)
    pen = Pen.on_sheet(ceil(width) + 2, round(height * 1.2) + 2)  # a comma hangs below the line
    write(pen, figure, width / 2 + 1, 1, height, WHITE)
    return pen.finished().getchannel("A")
