"""What happens at a table next, and when, if nobody presses anything."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables import playing
from bot.tables.table import TURN_SECONDS, Person, Presence, Stage, Stamp, Table

IDLE_SECONDS = 15 * 60
SECONDS_TO_AGREE = 30
DEALING_FRAMES = 2
PAUSES_A_FRAME = 0.6
PAUSES_WHEN_ALL_ARE_OUT = 0.25


class Event(Enum):
    NEXT_FRAME = auto()
    COMPUTER_MOVES = auto()
    AUTO_PASS = auto()
    NUDGE = auto()
    TIME_OUT = auto()
    COUNTDOWN_ENDS = auto()
    IDLE = auto()


class Due(NamedTuple):
    at: float
    event: Event
    stamp: Stamp


def next_due(table: Table, pause: float) -> Due | None:
    if table.stage is Stage.CLOSED:
        return None
    waits = [_wait(table, pause)]
    if any(seat.person and not seat.gone for seat in table.seats):
        waits.append((table.clock.active_at + IDLE_SECONDS, Event.IDLE))
    return Due(*min(filter(None, waits), key=lambda wait: wait[0]), table.stamp)


def deadline(table: Table) -> float | None:
    """When the turn, or the countdown to another hand, runs out."""
    if table.stage is Stage.RESULT:
        return table.clock.since + SECONDS_TO_AGREE if any(seat.ready for seat in table.seats) else None
    if waits_for_person(table) and len(table.people) > 1:
        return table.clock.since + int(table.rules[TURN_SECONDS.name])
    return None


def awaited(table: Table) -> list[Person]:
    """Who has to press something for play to go on."""
    if table.stage is Stage.RESULT:
        return [seat.person for seat in table.seats if seat.person and not seat.ready]
    person = table.seats[table.turn or 0].person if waits_for_person(table) else None
    return [person] if person and not passes_by_itself(table) else []


def waits_for_person(table: Table) -> bool:
    if (turn := table.turn) is None:
        return False
    return table.seats[turn].person is not None and table.seats[turn].presence is Presence.HERE


def passes_by_itself(table: Table) -> bool:
    turn = table.turn
    if turn is None or not (person := table.seats[turn].person) or not person.preferences.auto_pass:
        return False
    return table.game.forced_pass(playing.seat_view(table, turn)) is not None


def _wait(table: Table, pause: float) -> tuple[float, Event] | None:
    since, ends = table.clock.since, deadline(table)
    if table.stage is not Stage.PLAYING:
        return (ends, Event.COUNTDOWN_ENDS) if ends else None
    if table.clock.dealing:
        return since + pause * PAUSES_A_FRAME, Event.NEXT_FRAME
    if not waits_for_person(table):
        return since + (
            pause if _anyone_cares(table) else pause * PAUSES_WHEN_ALL_ARE_OUT
        ), Event.COMPUTER_MOVES
    if passes_by_itself(table):
        return since + pause, Event.AUTO_PASS
    if ends is None:
        return None
    return (ends, Event.TIME_OUT) if table.clock.nudged else ((since + ends) / 2, Event.NUDGE)


def _anyone_cares(table: Table) -> bool:
    """People who have all folded are only waiting for the next hand."""
    state = playing.live_hand(table).state
    return any(seat.person and table.game.still_in(state, place) for place, seat in enumerate(table.seats))
