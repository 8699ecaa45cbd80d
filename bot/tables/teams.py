"""Who sits where in a game of teams. Its table always has every seat, with a computer in a free one."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.tables.people import Person, Seat
from bot.tables.reasons import TableReason
from bot.tables.table import Table
from engine.refusal import Refusal


def with_seated(table: Table, seat: Seat, team: int | None = None) -> Table:
    """Left to choose, people who come one after the other are partners."""
    seats = list(table.seats or [Seat()] * max(table.game.seats))
    teams = table.game.teams if team is None else table.game.teams[team : team + 1]
    if not (free := [place for places in teams for place in places if not seats[place].person]):
        raise Refusal(TableReason.TEAM_FULL)
    seats[min(free, key=lambda place: _claim_on(table, place, seat.person))] = seat
    return replace(table, seats=tuple(seats))


def moved(table: Table, place: int, team: int) -> Table:
    if any(place in places for places in table.game.teams[team : team + 1]):
        return table
    seats = (Seat() if each == place else seat for each, seat in enumerate(table.seats))
    return with_seated(replace(table, seats=tuple(seats)), table.seats[place], team)


def with_new_partners(table: Table) -> Table:
    """All but the first move round until the teams are different. Done again, it goes through them all."""
    first, *others = table.seats
    turned = (replace(table, seats=(first, *others[n:], *others[:n])) for n in range(1, len(others)))
    return next((each for each in turned if line_up(each) != line_up(table)), table)


def line_up(table: Table) -> int:
    """Stands for who partners whom, in a form that fits in a button."""
    return crc32(repr(sorted(_accounts(table.seats, places) for places in table.game.teams)).encode())


def had_a_seat(table: Table, person: Person | None) -> bool:
    """In the match that is going on."""
    return any(_same(owner, person) for owner in _owners(table))


def _claim_on(table: Table, place: int, person: Person | None) -> int:
    """The lowest is taken: their own seat, a leaver's, a computer's, and last that of someone sitting out."""
    if not (owners := _owners(table)) or not (owner := owners[place]):
        return 2
    return 0 if _same(owner, person) else 3 if table.seat_of(owner.user_id) else 1


def _owners(table: Table) -> tuple[Person | None, ...]:
    return table.match.players if table.match and table.match_goes_on else ()


def _same(one: Person | None, other: Person | None) -> bool:
    return bool(one and other and one.account_id == other.account_id)


def _accounts(seats: Sequence[Seat], places: Sequence[int]) -> list[int]:
    return sorted(person.account_id for place in places if seats and (person := seats[place].person))
