"""An event as it is stored, and all that is known of it at one moment."""

import asyncio
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.events import scoring
from bot.services.events.pairing import Chairs
from bot.services.events.scoring import Standing
from bot.tables.table import Venue
from engine.game import RuleValue
from storage.events import records, results
from storage.events.records import Entrant
from storage.events.results import EventHand
from storage.hands import Status

PLAYERS = range(2, 301)
ROUNDS, HANDS, MINUTES = range(1, 13), range(1, 13), range(1, 241)
USUAL_ROUNDS = USUAL_HANDS = 3
LONGEST_NAME = 60


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Event:
    venue: Venue
    name: str
    game_name: str
    rules: dict[str, RuleValue]
    rounds: int
    hands: int  # in each round
    secret: str  # from which the deals of duplicate come
    duplicate: bool = False
    minutes: int | None = None  # for each round
    starts_at: int | None = None
    league_id: int | None = None
    league_name: str = ""
    prize_role_id: int | None = None
    organiser_id: int | None = None  # who chose the prize, until it has been given
    phase: Phase = Phase.SIGN_UP
    seating: tuple[tuple[Chairs, ...], ...] = ()  # of every round so far, by group
    round_ends_at: float | None = None
    paused_at: float | None = None
    prize_withheld: str | None = None  # the name of an `EventReason`
    message_id: int | None = None
    may_attach: bool = False  # whether the bot could post a picture in its channel, when it was created
    done: bool = False  # it is over, its tables have closed, and its winner has been announced

    @property
    def round(self) -> int:
        return len(self.seating)

    @property
    def groups(self) -> dict[int, Chairs]:
        """Of this round. Each group has a table for as long as it has somebody to deal to."""
        return dict(enumerate(self.seating[-1], 1)) if self.seating else {}

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    def group_of(self, account_id: int) -> int | None:
        return next((group for group, chairs in self.groups.items() if account_id in chairs), None)

    def with_groups(self, changed: dict[int, Chairs]) -> Self:
        return replace(self, seating=(*self.seating[:-1], tuple((self.groups | changed).values())))

    def out_of_time(self, now: float) -> bool:
        return self.round_ends_at is not None and (self.paused_at or now) >= self.round_ends_at


@dataclass(frozen=True, slots=True)
class Night:
    """Its standings leave out every sealed deal, so they are safe to show."""

    id: int
    event: Event
    entrants: dict[int, Entrant]  # by account
    standings: list[Standing]
    dealt: dict[int, int]  # in this round, by group: the number of its last deal
    finished: dict[int, int]  # and of the last that is over
    opened: int  # in duplicate, the last deal of this round that anybody may read

    @property
    def winners(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.place == 1]

    @property
    def leaders(self) -> list[Standing]:
        """The standings, with one of each pair."""
        return [first for first, *_partner in scoring.together(self.standings)]

    @property
    def partners(self) -> dict[int, int]:
        return records.partners(self.entrants)

    @property
    def is_placed_as_recorded(self) -> bool:
        recorded = {who: (each.place, each.points) for who, each in self.entrants.items() if each.place}
        return recorded == {each.account_id: (each.place, each.points) for each in self.standings}

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.user_id == user_id), None)

    def present(self, now: float) -> list[int]:
        return [
            who for who, each in self.entrants.items() if each.present and (each.banned_until or 0) <= now
        ]

    def next_deal(self, group: int) -> int:
        """A group that comes back to life goes past the deals that were opened without it."""
        return max(self.dealt.get(group, 0), self.opened) + 1


RECORD = TypeAdapter(Event)


async def load(db: AsyncConnection, event_id: int) -> Night | None:
    if (record := await records.load(db, event_id)) is None:
        return None
    entrants, hands = await records.entrants(db, event_id), await results.load(db, event_id)
    return await asyncio.to_thread(_night, event_id, record, entrants, hands)


async def save(db: AsyncConnection, event_id: int, event: Event) -> None:
    await records.save(db, event_id, RECORD.dump_json(event).decode(), event.done)


def _night(event_id: int, record: str, entrants: dict[int, Entrant], hands: list[EventHand]) -> Night:
    event = RECORD.validate_json(record)
    latest = [hand for hand in hands if hand.round == event.round]
    return Night(
        event_id,
        event,
        entrants,
        scoring.standings(hands, entrants, event.duplicate),
        dealt={hand.group: hand.deal for hand in latest},
        finished={hand.group: hand.deal for hand in latest if hand.status is not Status.LIVE},
        opened=max((hand.deal for hand in latest if event.duplicate and not hand.sealed), default=0),
    )
