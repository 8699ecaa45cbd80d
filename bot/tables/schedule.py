"""What happens at a table next, and when, if nobody presses anything."""

import random
import time
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from bot.tables import playing, seating
from bot.tables.people import Person, Presence, people_in
from bot.tables.table import Clock, Stage, Table

IDLE_SECONDS = 15 * 60
SECONDS_TO_AGREE = 30
SECONDS_TO_GATHER, SECONDS_TO_READ_A_RESULT = 120, 20  # at an arranged table
SECONDS_BEFORE_FORCED_PASS = (2, 4)  # as if thinking, so that others learn little from the timing
DEALING_FRAMES = 2
PAUSES_A_FRAME = 0.6
PAUSES_WHEN_ALL_ARE_OUT = 0.25


class Event(Enum):
    NEXT_FRAME = auto()
    COMPUTER_MOVES = auto()
    FORCED_PASS = auto()
    STANDING_ORDER = auto()
    NUDGE = auto()
    TIME_OUT = auto()
    COUNTDOWN_ENDS = auto()
    IDLE = auto()


class Due(NamedTuple):
    at: float
    event: Event
    seat: int = 0
    moves: int = 0  # made so far, since an answer to one position will not do for the next


def restarted(table: Table, date: float, dealing: int = 0) -> Table:
    now = time.monotonic()
    return table.progressed(clock=Clock(now, now, date, random.random(), dealing=dealing))


def next_due(table: Table, pause: float) -> Due | None:
    if table.stage is Stage.CLOSED:
        return None
    if table.clock.dealing:
        dues = [Due(table.clock.since + pause * PAUSES_A_FRAME, Event.NEXT_FRAME)]
    elif table.stage is Stage.PLAYING:
        asked = [
            seat for seat in table.game.asked(playing.live_hand(table).state) if not is_here(table, seat)
        ]
        dues = [due for seat in (*asked, *sorted(table.waiting)) if (due := _for_seat(table, seat, pause))]
    else:
        seconds = seconds_allowed(table)
        dues = [] if seconds is None else [_by_the_clock(table, seconds, Event.COUNTDOWN_ENDS)]
    if not table.arrangement and (table.bench or any(seat.person and not seat.gone for seat in table.seats)):
        dues.append(Due(table.clock.active_at + IDLE_SECONDS, Event.IDLE))
    first = min(dues, key=attrgetter("at"), default=None)
    return first and Due(first.at, first.event, first.seat, table.hand.moves if table.hand else 0)


def seconds_allowed(table: Table) -> int | None:
    """For the turn, or for the countdown to a deal, if a clock is running."""
    plan = table.arrangement
    if (plan and plan.paused) or (table.stage is not Stage.PLAYING and table.salt is None):
        return None
    if table.stage is not Stage.PLAYING:
        return (
            SECONDS_TO_AGREE
            if not plan
            else SECONDS_TO_GATHER
            if plan.gathering
            else SECONDS_TO_READ_A_RESULT
        )
    if any(is_here(table, seat) for seat in table.waiting) and not _alone(table):
        return table.turn_seconds
    return None


def awaited(table: Table) -> list[Person]:
    """Who has to press something for play to go on."""
    if table.stage is not Stage.PLAYING:
        return seating.not_ready(table)
    places = (seat for seat in sorted(table.waiting) if is_here(table, seat))
    return people_in([table.seats[seat] for seat in places if not _moves_by_itself(table, seat)])


def _for_seat(table: Table, seat: int, pause: float) -> Due | None:
    since = table.clock.since
    if not is_here(table, seat):
        return Due(
            since + pause * (1 if _anyone_cares(table) else PAUSES_WHEN_ALL_ARE_OUT),
            Event.COMPUTER_MOVES,
            seat,
        )
    if event := _moves_by_itself(table, seat):
        disguised = event is Event.FORCED_PASS and not _alone(table)
        least, most = SECONDS_BEFORE_FORCED_PASS if disguised else (pause, pause)
        return Due(since + least + (most - least) * table.clock.chance, event, seat)
    seconds = seconds_allowed(table)
    return None if seconds is None else _by_the_clock(table, seconds, Event.TIME_OUT, seat)


def _by_the_clock(table: Table, seconds: int, event: Event, seat: int = 0) -> Due:
    """A nudge comes half way."""
    since = table.clock.since
    return Due(since + seconds, event, seat) if table.clock.nudged else Due(since + seconds / 2, Event.NUDGE)


def is_here(table: Table, seat: int) -> bool:
    return table.seats[seat].person is not None and table.seats[seat].presence is Presence.HERE


def _alone(table: Table) -> bool:
    """Nobody is kept waiting."""
    return len(people_in(table.seats)) == 1 and not table.arrangement


def _moves_by_itself(table: Table, seat: int) -> Event | None:
    """How a person who is there gets through this turn without a press, if they do."""
    game, view, person = table.game, playing.seat_view(table, seat), table.seats[seat].person
    if game.standing_move(view) is not None:
        return Event.STANDING_ORDER
    passes = person and person.preferences.auto_pass and game.forced_pass(view) is not None
    return Event.FORCED_PASS if passes else None


def _anyone_cares(table: Table) -> bool:
    """People who have all folded are only waiting for the next hand."""
    state = playing.live_hand(table).state
    return any(seat.person and table.game.still_in(state, place) for place, seat in enumerate(table.seats))
