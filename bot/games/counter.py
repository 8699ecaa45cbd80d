"""The card counter: every rank in its own column, and under it how many the reader has not seen."""

from collections.abc import Iterable, Mapping
from functools import cache

from bot.locales import _, pgettext, remembered
from bot.messages.kit.markdown import lines, small

_GONE = "-"
# Under a Chinese character, only another full-width one lines up in every font.
_FULL_WIDTH = str.maketrans("-12", "－１２")


def counter(unseen: Mapping[str, int], captioned: bool = False) -> str:
    """`unseen` has every rank, from the highest."""
    headings, top = _headings(*unseen)
    caption = _("Cards that you have not seen:") if captioned else ""
    return lines(small(caption), top, small(_cells(map(_under, headings, unseen.values()))))


@remembered
def _headings(*ranks: str) -> tuple[list[str], str]:
    jokers = {
        "R": pgettext("big joker in the counter", "R"),
        "B": pgettext("small joker in the counter", "B"),
    }
    headings = [jokers.get(rank, rank.replace("T", "10")) for rank in ranks]
    return headings, small(_cells(headings))


@cache
def _under(heading: str, count: int) -> str:
    cell = str(count or _GONE)
    return cell.rjust(len(heading)) if heading.isascii() else cell.translate(_FULL_WIDTH)


def _cells(cells: Iterable[str]) -> str:
    return f"`{' '.join(cells)}`".replace(" ", "\N{NO-BREAK SPACE}")
