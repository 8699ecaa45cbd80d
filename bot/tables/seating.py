"""Who sits where. Each function returns the next table or raises a refusal."""

from collections.abc import Callable
from dataclasses import replace

from bot.tables import teams
from bot.tables.people import Cause, Person, Presence, Seat, people_in
from bot.tables.reasons import TableReason
from bot.tables.table import Closure, Stage, Table
from engine.refusal import Refusal

SEATS_FILLED_BY_START = 3


def join(table: Table, person: Person, balance: int, ready: bool, team: int | None = None) -> Table:
    """Seat a newcomer, or someone who sat out. During a hand, book them for the next."""
    if table.arrangement:
        raise Refusal(TableReason.ARRANGED)
    known = table.seat_of(person.user_id)
    owners = {owner.account_id for owner in table.seats_fixed if owner}
    if table.seats_fixed and person.account_id not in owners:
        raise Refusal(TableReason.SEATS_FIXED)
    if not (table.has_room or (known and known.ready)):
        raise Refusal(TableReason.TABLE_FULL)
    totals = dict(table.leavers_totals)
    seat = known or Seat(total=totals.pop(person.account_id, 0), hosts=not table.people)
    seat = replace(seat, person=person, balance=balance, ready=ready, cause=None, hands_missed=0)
    bench = tuple(other for other in table.bench if other is not known)
    table = replace(table, bench=bench, leavers_totals=totals, removed=table.removed - {person.user_id})
    if table.stage is Stage.PLAYING:
        return replace(table, bench=(*bench, replace(seat, ready=True, must_agree=not ready)))
    return _with_seated(table, seat, team)


def seat_the_booked(table: Table) -> Table:
    booked = [seat for seat in table.bench if seat.ready]
    for seat in sorted(booked, key=lambda seat: not teams.had_a_seat(table, seat.person)):
        table = _with_seated(table, replace(seat, ready=not seat.must_agree, must_agree=False))
    return replace(table, bench=tuple(seat for seat in table.bench if not seat.ready))


def let_go(table: Table, leaves: Callable[[Seat], bool], closure: Closure = Closure.EMPTY) -> Table:
    """These people leave, and the table closes if nobody is left."""
    if table.arrangement:  # whoever arranges it must see that they have gone
        return table.with_everyone(
            lambda s: replace(s, presence=Presence.LEFT, ready=False) if leaves(s) and not s.gone else s
        )
    leavers = [seat for seat in table.seats + table.bench if seat.person and leaves(seat)]
    totals = {seat.person.account_id: seat.total for seat in leavers if seat.person and seat.total}
    table = replace(
        table,
        seats=_without(table, leavers),
        bench=tuple(seat for seat in table.bench if seat not in leavers),
        leavers_totals=table.leavers_totals | totals,
    )
    return table if table.people else close(table, closure)


def sit_out(table: Table, cause_of: Callable[[Seat], Cause | None]) -> Table:
    """Each person with a cause goes to the bench. If it is crowded, those longest on it leave."""
    if table.arrangement:
        return table
    causes = [(seat, cause_of(seat) if seat.person else None) for seat in table.seats]
    out = (replace(s, ready=False, presence=Presence.HERE, cause=cause) for s, cause in causes if cause)
    table = replace(
        table, seats=_without(table, [s for s, cause in causes if cause]), bench=(*table.bench, *out)
    )
    longest_out = [seat for seat in table.bench if not seat.ready][: -max(table.game.seats)]
    return let_go(table, longest_out.__contains__) if longest_out else table


def not_ready(table: Table) -> list[Person]:
    """Who holds up the next deal. Someone who cannot afford it does not."""
    needed = table.chips_needed
    unready = people_in([seat for seat in table.seats if not seat.ready and seat.balance >= needed])
    return [*unready, *(table.arrangement.expected if table.arrangement else ())]


def is_expected(table: Table, user_id: int) -> bool:
    """Whether this person is in a hand or a match, or has said that they will play the next."""
    seat, has_place = table.seat_of(user_id), table.find(user_id) is not None
    free_to_go = table.stage is Stage.RESULT and not (table.match_goes_on or table.arrangement)
    return bool(seat and seat.ready) or (has_place and not free_to_go)


def add_computer(table: Table) -> Table:
    if len(table.seats) == max(table.game.seats):
        raise Refusal(TableReason.TABLE_FULL)
    return replace(table, seats=(*table.seats, Seat()))


def remove_computer(table: Table) -> Table:
    place = _last_computer(table)
    if place is None or table.game.teams:
        return table
    return replace(table, seats=table.seats[:place] + table.seats[place + 1 :])


def fill(table: Table) -> Table:
    """With computers, if the game needs any: enough for a lively first hand, and later as few as will do."""
    if len(table.seats) in table.game.seats:
        return table
    first = table.stage is Stage.LOBBY
    wanted = min(table.game.seats, key=lambda count: abs(count - SEATS_FILLED_BY_START) if first else count)
    return replace(table, seats=table.seats + (Seat(stands_in=not first),) * (wanted - len(table.seats)))


def take_fixed_seats(table: Table) -> Table:
    """Everyone in their own seat of the match, and a computer in that of anyone who is missing."""
    present = {seat.person.account_id: seat for seat in table.seats if seat.person}
    seats = (present.get(p.account_id, Seat(stands_in=True)) if p else Seat() for p in table.seats_fixed)
    return replace(table, seats=tuple(seats))


def close(table: Table, closure: Closure) -> Table:
    hand = table.hand if table.last_hand_seats else None
    return replace(table, stage=Stage.CLOSED, closure=closure, seats=(), bench=(), hand=hand, salt=None)


def _without(table: Table, gone: list[Seat]) -> tuple[Seat, ...]:
    """Partners stay opposite each other."""
    if table.game.teams:
        return tuple(Seat() if seat in gone else seat for seat in table.seats)
    return tuple(seat for seat in table.seats if seat not in gone)


def _with_seated(table: Table, seat: Seat, team: int | None = None) -> Table:
    if table.game.teams:
        return teams.with_seated(table, seat, team)
    seats, stand_ins = list(table.seats), [n for n, other in enumerate(table.seats) if other.stands_in]
    place = stand_ins[-1] if stand_ins else _last_computer(table)
    if place is not None and (seats[place].stands_in or len(seats) == max(table.game.seats)):
        seats[place] = seat
    else:
        seats.append(seat)
    return replace(table, seats=tuple(seats))


def _last_computer(table: Table) -> int | None:
    return max((place for place, seat in enumerate(table.seats) if seat.person is None), default=None)
