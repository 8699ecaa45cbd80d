"""What the table knows, and what one seat knows besides."""

from enum import StrEnum
from typing import NamedTuple

from engine.cards import Cards
from engine.zhajinhua.actions import Play


class HouseRules(NamedTuple):
    two_three_five: str = "trips"  # what 2-3-5 beats: "trips", "aces" or, when "off", nothing
    rounds: int = 10
    bonus: bool = False


class Status(StrEnum):
    BLIND = "blind"
    SEEN = "seen"
    FOLDED = "folded"
    BEATEN = "beaten"


class Seat(NamedTuple):
    paid: int  # the ante included
    stack: int  # what is left to bet
    looked: bool = False
    out: Status | None = None  # folded or beaten

    @property
    def status(self) -> Status:
        return self.out or (Status.SEEN if self.looked else Status.BLIND)


class Event(NamedTuple):
    """A play, as the whole table saw it."""

    seat: int
    action: Play
    price: int
    round: int
    blind: bool  # whether the seat had yet to look
    defenders: tuple[int, ...] = ()  # whom a compare or an all-in challenged
    won: bool | None = None  # whether that challenge succeeded


class Ending(StrEnum):
    LAST_LEFT = "last_left"
    ALL_IN = "all_in"
    SHOWDOWN = "showdown"


class Result(NamedTuple):
    ending: Ending
    winners: tuple[int, ...]  # in turn order; several share a split pot
    takings: tuple[int, ...]  # what each seat gets from the pot, chips sent back by an all-in included
    chips: tuple[int, ...]  # each seat's takings less what it paid, and its bonus
    shown: tuple[Cards, ...]  # each seat's hand if it is public, else empty
    bonus: tuple[int, ...] = ()  # if one was due: what each seat got, or paid if negative


class PublicView(NamedTuple):
    rules: HouseRules
    ante: int
    dealer: int
    seats: tuple[Seat, ...]
    live: tuple[int, ...]  # the seats still in, in turn order from the dealer's left
    bet: int  # what a blind player pays to call
    round: int  # from 1 to `rules.rounds`
    turn: int | None
    events: tuple[Event, ...] = ()
    result: Result | None = None

    @property
    def pot(self) -> int:
        return sum(seat.paid for seat in self.seats)

    def place(self, seat: int) -> int:
        """In a round, from 0."""
        return (seat - self.dealer - 1) % len(self.seats)

    def opponents(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.live if other != seat)


class SeatView(NamedTuple):
    public: PublicView
    seat: int
    hand: Cards  # highest first; empty until the seat looks or the hand is over
    compared: tuple[tuple[int, Cards], ...] = ()  # once over: each seat compared with, and its hand
    order: int = 0  # the price at which it chose to call to the end, until its next move of its own
