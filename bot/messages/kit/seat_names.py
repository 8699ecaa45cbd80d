"""The people and computers of a table, by name."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.locales import N_, _, remembered
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.names import escape, plain_name, told_apart
from bot.tables.people import Presence, Seat

ROBOT = "🤖"  # only a computer's name has it

_COMPUTERS = N_("Bolt"), N_("Pixel"), N_("Gizmo"), N_("Sprocket"), N_("Dynamo"), N_("Widget")
_MARKS = {
    Presence.AUTOPILOT: N_("autopilot"),
    Presence.LEFT: N_("away"),
    Presence.REMOVED: N_("removed"),
}


class SeatNames(NamedTuple):
    """Who sits in each seat, and what cards look like."""

    names: Sequence[str]  # safe in message text
    labels: Sequence[str]  # for buttons
    marks: Sequence[str]  # such as being on autopilot
    timed_out: Sequence[bool]  # whether the clock made the seat's last move
    faces: CardFaces
    practice: bool = False  # so scores are points, not chips


def names_of(seats: Sequence[Seat], faces: CardFaces) -> SeatNames:
    return _marked(faces, *[(seat.person.name if seat.person else None, seat.presence) for seat in seats])


@remembered
def _marked(faces: CardFaces, *seats: tuple[str | None, Presence]) -> SeatNames:
    named = seat_names([name for name, _presence in seats], faces)
    return named._replace(
        marks=[_(_MARKS[presence]) if presence in _MARKS else "" for _name, presence in seats]
    )


def seat_names(names: Sequence[str | None], faces: CardFaces) -> SeatNames:
    """None stands for a computer, and no name for someone who has had their data deleted."""
    computers = iter(_COMPUTERS)
    labels = told_apart(
        [f"{ROBOT} {_(next(computers))}" if name is None else _person(name) for name in names]
    )
    return SeatNames([*map(escape, labels)], labels, [""] * len(names), [False] * len(names), faces)


def _person(name: str) -> str:
    return plain_name(name.replace(ROBOT, "")) if name else _("Deleted player")
