"""What a trick looks like in a picture of the table: each seat's last play, and the cards that it holds."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.messages.images import icons
from bot.messages.images.deck import Size, card_image
from bot.messages.images.icons import Icon
from bot.messages.images.table import Spread, TablePicture
from bot.messages.images.tags import Tone
from engine.cards import Card

PLAY_SIZES = (Size.LARGE, Size.MEDIUM, Size.SMALL)


class Spot(NamedTuple):
    """Where a seat's plays lie."""

    x: int  # the middle of a short play
    y: int
    left: int  # the edges of the room for a long one
    right: int
    rows: int


def lay_play(
    picture: TablePicture, cards: Sequence[Card], spot: Spot, spent: bool, has_turn: bool, bomb: Icon | None
) -> None:
    """A `spent` play has been beaten. `bomb` is its sign, if it is one."""
    spread = Spread.of(len(cards), spot.right - spot.left, PLAY_SIZES[1:] if spent else PLAY_SIZES, spot.rows)
    x = min(max(spot.x, spot.left + spread.width / 2), spot.right - spread.width / 2)
    if bomb and not spent:
        picture.icon(icons.blast, x, spot.y, 320)
    picture.cards(cards, spread, x, spot.y, dim=spent)
    if bomb:
        picture.icon(bomb, x + spread.width / 2 + 16, spot.y - 40, 52 if spent else 84)
    if has_turn:
        picture.icon(icons.clock, x + (spread.width - spread.size) / 2 + 16, spot.y + 34, 68)


def lay_turn(picture: TablePicture, spot: Spot) -> None:
    picture.icon(icons.clock, spot.x, spot.y, 88)


def lay_pass(picture: TablePicture, spot: Spot) -> None:
    picture.tag(icons.no, x=spot.x, y=spot.y, tone=Tone.GREY, height=60)


def lay_held(picture: TablePicture, count: int, x: int, y: int, few: bool) -> None:
    for tilt in {1: (0,), 2: (-6, 6)}.get(count, (-10, 0, 10)):
        picture.put(card_image(None, Size.SMALL, tilt=tilt), x + 0.7 * tilt, y - 4)
    picture.tag(str(count), x=x, y=y + 22, tone=Tone.RED if few else Tone.DARK, height=48)
