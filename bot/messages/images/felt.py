"""The empty table. Its light and shade are worked out once for each weave, and a palette colours them."""

# NumPy's stubs give Any for much of this arithmetic.
# mypy: warn-return-any=false

import colorsys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from bot.messages.images.card_art import pip
from bot.messages.images.pen import CLEAR, WHITE, Pen
from engine.cards import Suit

WIDTH, HEIGHT = 720, 540

_Field: TypeAlias = NDArray[np.floating]  # a number for each pixel, or for each row or column

# The palette runs from the felt's brightest to black, and from there to the rail's brightest,
# so that the two blend smoothly where they meet.
_BLACK = 140
_CORNER, _MARGIN, _RAIL, _EMBLEM = 150, 5, 24, 96
_RAILS = (
    ("#24110a", "#6e3a1c", "#b9763f", "#ffe2a8"),  # walnut
    ("#0e0f13", "#2c2f38", "#666c7c", "#f0dca4"),  # black leather
    ("#230808", "#66201a", "#ad4d36", "#ffdca0"),  # rosewood
    ("#2a1b0a", "#8a6128", "#d3a45a", "#fff0c4"),  # oak
)


def _length(x: _Field, y: _Field) -> _Field:
    return np.sqrt(x * x + y * y)  # many times as quick as `np.hypot`


def _zigzag(along: _Field, period: int) -> _Field:
    return abs(along - np.floor(along / period) * period - period / 2)  # `%` is slow too


def _lattice(x: _Field, y: _Field) -> _Field:
    return np.minimum(_zigzag(x + 0.75 * y, 54), _zigzag(x - 0.75 * y, 54))


def _coins(x: _Field, y: _Field) -> _Field:
    rings = [abs(_length((x + shift) % 76 - 38, (y + shift) % 76 - 38) - 38) for shift in (0, 38)]
    return np.minimum(rings[0], rings[1])


def _waves(x: _Field, y: _Field) -> _Field:
    return _zigzag(y + 16 * abs(np.sin(x * np.pi / 72)), 30)


def _rays(x: _Field, y: _Field) -> _Field:
    return np.sin(np.arctan2(y, x) * 16) * _length(x, y) / 16 + 2


def _diamonds(x: _Field, y: _Field) -> _Field:
    return _zigzag(x, 64) * 1.3 + _zigzag(y + x // 64 * 32, 64) - 11


def _ripples(x: _Field, y: _Field) -> _Field:
    return _zigzag(_length(x, y), 34) - 2


# Each gives a pixel's distance from its pattern, for coordinates from the middle of the table.
_WEAVES: tuple[Callable[[_Field, _Field], _Field], ...] = (
    _lattice,
    _coins,
    _waves,
    _rays,
    _diamonds,
    _ripples,
)


def empty_table(accent: int, variety: int) -> Image.Image:
    rail, weave = divmod(variety % (len(_RAILS) * len(_WEAVES)), len(_WEAVES))
    return _coloured(_table_shades(weave), _palette(accent, rail))


def stage(accent: int) -> Image.Image:
    """The felt alone, with light streaming from above: the ground for a result."""
    return _coloured(_stage_shades(), _palette(accent, 0))


def _coloured(shades: Image.Image, palette: bytes) -> Image.Image:
    image = shades.copy()
    image.putpalette(palette)
    return image.convert("RGB")


def _coordinates() -> tuple[_Field, _Field]:
    y, x = np.indices((HEIGHT, WIDTH), dtype=np.float32, sparse=True)
    return x - (WIDTH - 1) / 2, y - (HEIGHT - 1) / 2


@cache
def _stage_shades() -> Image.Image:
    x, y = _coordinates()
    y += HEIGHT / 3
    rays = np.clip(0.5 - _rays(x, y) / 2, 0, 1)
    light = 0.3 + (0.55 + 0.15 * rays) * np.exp(-((_length(x, y) / 400) ** 2))
    return Image.fromarray((_BLACK * (1 - light)).round().astype(np.uint8))


@cache
def _table_shades(weave: int) -> Image.Image:
    x, y = _coordinates()
    inside = _from_the_edge(x, y)
    on_rail = np.clip(inside, 0, 1) * np.clip(_RAIL - inside, 0, 1)
    felt = _felt(x, y, inside - _RAIL, _WEAVES[weave](x, y)) * np.clip(inside - _RAIL, 0, 1)
    floor = np.clip(-inside / 160, 0, 0.16)
    shades = _BLACK * (1 - felt - floor) + (255 - _BLACK) * _rail(x, y, inside) * on_rail
    return Image.fromarray(shades.round().clip(0, 255).astype(np.uint8))


@cache
def _emblem() -> Image.Image:
    """The four suits in a double ring, as printed in the middle of the felt."""
    pen = Pen.on_sheet(_EMBLEM * 2, _EMBLEM * 2).at(_EMBLEM, _EMBLEM)
    for radius, paint in (92, WHITE), (88, CLEAR), (83, WHITE), (81, CLEAR):
        pen.disc(0, 0, radius, paint)
    for suit, x, y in (
        (Suit.SPADES, 0, -44),
        (Suit.HEARTS, -44, 0),
        (Suit.DIAMONDS, 44, 0),
        (Suit.CLUBS, 0, 44),
    ):
        pip(pen.at(x - 25, y - 25, 0.5), suit, WHITE)
    sheet = Image.new("L", (WIDTH, HEIGHT))
    sheet.paste(pen.finished().getchannel("A"), (WIDTH // 2 - _EMBLEM, HEIGHT // 2 - _EMBLEM))
    return sheet


def _from_the_edge(x: _Field, y: _Field) -> _Field:
    across, down = abs(x) - (WIDTH / 2 - _MARGIN - _CORNER), abs(y) - (HEIGHT / 2 - _MARGIN - _CORNER)
    return _CORNER - _length(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(None, 0)


def _felt(x: _Field, y: _Field, inside: _Field, pattern: _Field) -> _Field:
    lamp = 0.36 + 0.56 * np.exp(-((x / 330) ** 2) - ((y + 20) / 260) ** 2)
    under_the_rail = 1 - 0.7 * np.exp(-inside.clip(0) / 9)
    weave = np.clip(2.2 - pattern, 0, 1) * np.clip(inside - 30, 0, 1) * (_length(x, y) > _EMBLEM - 4)
    line = np.clip(1.8 - abs(inside - 28), 0, 1)
    return (
        lamp * under_the_rail + 0.045 * weave + 0.13 * line - 0.11 / 255 * np.asarray(_emblem(), np.float32)
    )


def _rail(x: _Field, y: _Field, inside: _Field) -> _Field:
    rounded = abs(np.sin(np.pi * np.clip(inside / (_RAIL - 3), 0, 1))) ** 0.6
    gloss = np.exp(-(((inside - 10 - 6 * y / HEIGHT) / 2.6) ** 2)) * (0.6 + 0.4 * np.cos(x / 110) ** 2)
    inlay = np.clip(inside - (_RAIL - 4), 0, 1)
    return np.maximum(0.1 + 0.38 * rounded + 0.24 * gloss, inlay * (0.92 + 0.06 * np.cos((x + y) / 70)))


@lru_cache(maxsize=64)
def _palette(accent: int, rail: int) -> bytes:
    hue, saturation, _value = colorsys.rgb_to_hsv(*(part / 255 for part in accent.to_bytes(3)))
    if 0.1 < hue < 0.2:  # darkened, yellow turns to mud, so it gets a slate that sets it off
        hue, saturation = 0.6, 0.22
    felt = [
        [255 * part for part in colorsys.hsv_to_rgb(hue, min(saturation + deeper, 0.92), value)]
        for deeper, value in ((0.02, 0.68), (0.16, 0.42), (0.2, 0.2))
    ]
    colours = np.array([*felt, (6, 6, 9), *(ImageColor.getrgb(colour) for colour in _RAILS[rail])])
    stops = (0, 55, 105, _BLACK, 155, 195, 228, 255)
    channels = [np.interp(np.arange(256), stops, channel) for channel in colours.T]
    return np.stack(channels, axis=1).astype(np.uint8).tobytes()
