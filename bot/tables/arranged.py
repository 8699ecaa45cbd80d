"""A table that somebody else seats, readies for each deal and closes. Each function returns the next table.

`seen` is the table as it was when the change was decided on. If it has moved on since, nothing changes.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.tables import playing, seating
from bot.tables.people import Person, Presence, Seat, people_in
from bot.tables.reasons import TableReason
from bot.tables.table import Arrangement, Closure, Stage, Table
from engine.refusal import Refusal


def amended(table: Table, **changes: Any) -> Table:
    return replace(table, arrangement=replace(plan_of(table), **changes))


def prepared(
    seen: Table,
    deal: int,
    seed: str,
    paused: bool,
    people: Sequence[Person | None],
    expected: Sequence[Person],
    table: Table,
) -> Table:
    """For its next deal, to these people."""
    if _moved_on(seen, table):
        return table
    plan, seated = plan_of(table), {seat.person.account_id: seat for seat in table.seats if seat.person}
    computers = {place: seat for place, seat in enumerate(table.seats) if not seat.person}
    seats = tuple(
        seated.get(person.account_id, Seat(person)) if person else computers.get(place, Seat())
        for place, person in enumerate(people)
    )
    newcomers = any(person.account_id not in seated for person in people_in(seats))
    gathering = plan.gathering or paused or newcomers or bool(expected)
    table = amended(table, deal=deal, paused=paused, expected=tuple(expected), gathering=gathering)
    return _counting_down(replace(table, seats=seats, seed=seed))


def needs_a_place(table: Table) -> bool:
    return not plan_of(table).placed


def placed(thread_id: int | None, table: Table) -> Table:
    venue = table.venue
    venue = replace(venue, channel_id=thread_id, parent_id=venue.channel_id) if thread_id else venue
    return _counting_down(amended(replace(table, venue=venue), placed=True))


def ready(user_id: int, table: Table) -> Table:
    place = table.place(user_id)
    if table.stage is Stage.PLAYING or not table.arrangement:
        raise Refusal(TableReason.ALREADY_DEALT)
    return back(user_id, table).with_seat(place, ready=True)


def back(user_id: int, table: Table) -> Table:
    return playing.set_presence(table, table.place(user_id), Presence.HERE)


def leavers(table: Table) -> list[Person]:
    """During a hand, any move may still bring them back."""
    return [] if table.stage is Stage.PLAYING else people_in([seat for seat in table.seats if seat.gone])


def dismissed(seen: Table, table: Table) -> Table:
    return table if _moved_on(seen, table) else seating.close(table, Closure.ROUND_OVER)


def called_off(table: Table) -> Table:
    return seating.close(table, Closure.CALLED_OFF)


def worth_a_look(before: Table, after: Table) -> bool:
    """Whether this change, at any table, could matter to somebody who arranges tables."""
    return _outline(before) != _outline(after)


def _counting_down(table: Table) -> Table:
    """If there is anybody to deal to, and nothing holds the deal back."""
    plan = plan_of(table)
    return replace(table, salt=plan.series if plan.placed and not plan.paused and table.people else None)


def _outline(table: Table) -> object:
    people = [(seat.person and seat.person.account_id, seat.gone) for seat in table.seats + table.bench]
    return table.stage, table.arrangement, people


def _moved_on(seen: Table, table: Table) -> bool:
    return (seen.stage, seen.hand and seen.hand.id) != (table.stage, table.hand and table.hand.id)


def plan_of(table: Table) -> Arrangement:
    assert table.arrangement
    return table.arrangement
