"""Components V2 as plain data, which is quick to build and can be compared with what was last sent."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import discord

from bot.content import Content, Part, Upload

BUTTONS_IN_A_ROW = 5

_ROW, _BUTTON, _MENU, _TEXT, _GALLERY, _FILE, _DIVIDER, _CONTAINER = 1, 2, 3, 10, 12, 13, 14, 17


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


def control_id(verb: str, *arguments: object) -> str:
    return ":".join((verb, *map(str, arguments)))


def card(*parts: Part | str | None, accent: int | None = None) -> Content:
    """A message in one container. Strings become text, and anything empty is left out."""
    inside = [text(part) if isinstance(part, str) else part for part in parts if part]
    return Content.of({"type": _CONTAINER, "accent_color": accent, "components": inside})


def note(words: str) -> Content:
    return Content.of(text(words))


def text(words: str) -> Part:
    return {"type": _TEXT, "content": words}


def divider() -> Part:
    return {"type": _DIVIDER}


def picture(upload: Upload, description: str) -> Part:
    item = {"media": {"url": f"attachment://{upload.name}"}, "description": description}
    return {"type": _GALLERY, "items": [item]}


def download(upload: Upload) -> Part:
    return {"type": _FILE, "file": {"url": f"attachment://{upload.name}"}}


def button(
    label: str, control: str, style: Style = Style.GREY, emoji: str = "", enabled: bool = True
) -> Part:
    part: Part = {
        "type": _BUTTON,
        "style": int(style),
        "label": label,
        "custom_id": control,
    }
    if emoji:
        part["emoji"] = {"name": emoji}
    if not enabled:
        part["disabled"] = True
    return part


def link_button(label: str, url: str) -> Part:
    return {
        "type": _BUTTON,
        "style": discord.ButtonStyle.link.value,
        "label": label,
        "url": url,
    }


def row(*controls: Part | None) -> Part | None:
    present = [control for control in controls if control]
    return {"type": _ROW, "components": present} if present else None


def rows(buttons: Sequence[Part], each: int = BUTTONS_IN_A_ROW) -> list[Part | None]:
    return [row(*buttons[start : start + each]) for start in range(0, len(buttons), each)]


def option(
    label: str, value: object, chosen: bool = False, emoji: discord.PartialEmoji | None = None
) -> Part:
    part: Part = {"label": label, "value": str(value), "default": chosen}
    if emoji:
        part["emoji"] = {"id": str(emoji.id), "name": emoji.name}
    return part


def menu(control: str, options: Iterable[Part], placeholder: str = "", several: bool = False) -> Part | None:
    choices = list(options)
    part: Part = {"type": _MENU, "custom_id": control, "options": choices}
    if placeholder:
        part["placeholder"] = placeholder
    if several:
        part |= {"min_values": 0, "max_values": len(choices)}
    return row(part)
