"""Rounded plates that hold a few icons and numbers."""

from enum import Enum
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from bot.messages.images import figures
from bot.messages.images.icons import Icon, icon_image
from bot.messages.images.pen import GOLD, WHITE, Pen, shadowed

Part: TypeAlias = Icon | str

_FIGURES, _ICONS, _GAP, _ENDS = 0.6, 0.78, 0.12, 0.5  # as shares of the height


class Tone(Enum):
    """The plate, its rim and its figures."""

    DARK = ("#252a35", "#0d0f14"), "#6b7280", WHITE
    PRIZE = ("#2c2415", "#0f0c07"), GOLD, "#ffdf6e"
    GOLDEN = GOLD, "#fff6d0", "#3d2300"
    GREY = ("#76839a", "#414b5e"), "#c9d1de", WHITE
    GREEN = ("#35b562", "#13773a"), "#b9f5c9", WHITE
    BLUE = ("#4a9dff", "#1748c0"), "#cfe4ff", WHITE
    RED = ("#f5554a", "#b3141f"), "#ffd0c7", WHITE


def tag_image(parts: tuple[Part, ...], tone: Tone, height: int, widest: int) -> Image.Image:
    """It is made smaller if that is the only way to fit."""
    length = sum(_width(part) + _GAP for part in parts) - _GAP
    height = min(height, int(widest / (length + _ENDS)) // 2 * 2)
    tag = _plate(tone, round(height * (length + _ENDS) / 4) * 4, height).copy()
    left = (tag.width - length * height) / 2
    for part in parts:
        if isinstance(part, str):
            tall = round(_FIGURES * height)
            figures.stamp(tag, part, left, (tag.height - tall) // 2, tall, tone.value[2])
        else:
            icon = icon_image(part, round(_ICONS * height))
            tag.alpha_composite(icon, (round(left) - 3, (tag.height - icon.height) // 2))
        left += (_width(part) + _GAP) * height
    return tag


def _width(part: Part) -> float:
    return figures.width_of(part, _FIGURES) if isinstance(part, str) else _ICONS


@lru_cache(maxsize=64)
def _plate(tone: Tone, width: int, height: int) -> Image.Image:
    plate, rim, _figures = tone.value
    pen = Pen.on_sheet(width, height)
    pen.box(0, 0, width, height, height / 2.2, rim)
    pen.box(2, 2, width - 2.3, height - 2.3, height / 2.2 - 2, plate)
    return shadowed(pen.finished())
