"""Lists of places, as events and leagues show them."""

from collections.abc import Sequence

from bot.locales import _, listed, ngettext
from bot.messages.kit.markdown import lines, small
from bot.messages.kit.names import safe_name
from bot.services.events.scoring import Standing, together

MOST_ROWS = 20

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def name_of(user_id: int | None, name: str) -> str:
    return safe_name(name) if user_id else _("Deleted player")


def pair_name(names: Sequence[str]) -> str:
    return " & ".join(names)


def row_of(standing: Standing, *partner: Standing, signed: bool = True) -> str:
    place = _MEDALS.get(standing.place, f"`{standing.place}`")
    points = f"{standing.points:+,}" if signed else f"{standing.points:,}"
    names = [name_of(each.user_id, each.name) for each in (standing, *partner)]
    return f"{place} **{pair_name(names)}** `{points}`"


def table_of(standings: Sequence[Standing], signed: bool = True) -> str:
    shown = together(standings[:MOST_ROWS])
    return lines(*(row_of(*entry, signed=signed) for entry in shown), more(len(standings) - MOST_ROWS))


def more(count: int) -> str:
    return small(ngettext("and {count} more", "and {count} more", count)) if count > 0 else ""


def mentions(standings: Sequence[Standing]) -> str:
    return listed(
        f"<@{each.user_id}>" if each.user_id else _("Deleted player") for each in standings[:MOST_ROWS]
    )
