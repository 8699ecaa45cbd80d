"""Who sits at a table, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.game import Carry
from storage.accounts import Preferences


class Presence(StrEnum):
    HERE = "here"
    AUTOPILOT = "autopilot"
    LEFT = "left"  # the seat is kept until the hand ends, and a move takes it back
    REMOVED = "removed"  # the same, with no way back


class Cause(StrEnum):
    """Why someone is on autopilot, away or sitting out, when they did not choose it."""

    TIME_OUTS = "time_outs"
    IDLE = "idle"
    NOT_READY = "not_ready"
    HANDS_MISSED = "hands_missed"
    FEW_CHIPS = "few_chips"


class Member(NamedTuple):
    """Someone as Discord presents them, who may have no account yet."""

    guild_id: int
    user_id: int
    name: str
    locale: str


@dataclass(frozen=True, slots=True)
class Person:
    account_id: int
    user_id: int  # 0 once they have had their data deleted
    name: str
    locale: str
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class Seat:
    person: Person | None = None  # None is a computer, at the table's level
    balance: int = 0
    total: int = 0  # over the hands at this table
    presence: Presence = Presence.HERE
    cause: Cause | None = None
    ready: bool = False  # for the next deal, on the terms as they stand
    must_agree: bool = False  # booked without having seen the terms, so not ready once seated
    hosts: bool = False
    stands_in: bool = False  # a computer that sat down only because the game needed one
    carry: Carry = None
    timeouts: int = 0  # in this hand
    hands_missed: int = 0  # in a row, by a time-out
    new_title: int | None = None  # that the last hand earned

    @property
    def gone(self) -> bool:
        return self.presence in (Presence.LEFT, Presence.REMOVED)


def people_in(seats: Sequence[Seat]) -> list[Person]:
    return [seat.person for seat in seats if seat.person]


def place_of(user_id: int, seats: Sequence[Seat]) -> int | None:
    for place, seat in enumerate(seats):
        if seat.person and seat.person.user_id == user_id:
            return place
    return None
