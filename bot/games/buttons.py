"""Buttons for moves. They keep their places out of turn, so that nothing slides under a second tap."""

from collections.abc import Iterable
from functools import lru_cache

from bot.content import Part
from bot.locales import _, pgettext
from bot.messages.game_ui import Blocks, Controls
from bot.messages.kit.components import BUTTONS_IN_A_ROW, Style, button, row

# Pixels on a phone, near enough to tell which buttons can share a line.
_LINE, _BUTTON, _EMOJI = 272, 33, 26


def move_button(
    controls: Controls, label: str, action: object, allowed: bool, style: Style = Style.GREY, emoji: str = ""
) -> Part:
    if allowed:
        return button(label, controls.move(action), style, emoji)
    return button(label, controls.draft(f"off {label}"), emoji=emoji, enabled=False)


def pass_button(
    controls: Controls, action: object, allowed: bool, can_play: bool, partner_winning: bool
) -> Part:
    """Pass stands out when it is the natural move."""
    label = pgettext("cannot beat", "Pass") if allowed and not can_play else _("Pass")
    style = Style.BLUE if partner_winning or not can_play else Style.GREY
    return move_button(controls, label, action, allowed, style)


def packed(buttons: Iterable[Part]) -> Blocks:
    """A row for each line of a phone. Discord wraps each row by itself, which leaves lines half empty."""
    phone_lines: list[list[Part]] = [[]]
    for each in buttons:
        line = phone_lines[-1]
        if len(line) == BUTTONS_IN_A_ROW or sum(map(_width, [*line, each])) > _LINE:
            phone_lines.append([])
        phone_lines[-1].append(each)
    return [row(*line) for line in phone_lines]


def _width(part: Part) -> int:
    return _BUTTON + _EMOJI * ("emoji" in part) + _text_width(part["label"])


@lru_cache(1024)
def _text_width(label: str) -> int:
    return sum(4 if c == " " else 14 if not c.isascii() else 7 if c.islower() else 9 for c in label)
