"""A table at one moment, as an immutable value."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self, TypedDict, Unpack
from zlib import crc32

from pydantic import GetPydanticSchema

from bot.tables.hand import Hand
from bot.tables.people import Person, Seat, people_in, place_of
from bot.tables.reasons import TableReason
from bot.tables.rules import MATCH_HANDS, STAKES_TO_SIT, TURN_SECONDS, house_rules, in_force
from engine.game import AnyGame, Carry, Outcome, RuleValue, RuleValues
from engine.games import GAMES
from engine.refusal import Refusal
from engine.shuffle import commitment
from storage.accounts import Preferences

_NOT_STORED = GetPydanticSchema(lambda _type, handler: handler(Any))


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    RESULT = "result"
    CLOSED = "closed"


class News(StrEnum):
    """Why everyone must say again that they are ready."""

    NEW_TERMS = "new_terms"
    NEW_TEAMS = "new_teams"
    NOT_ALLOWED = "not_allowed"


class Closure(StrEnum):
    EMPTY = "empty"
    IDLE = "idle"
    NO_BIDS = "no_bids"
    VOIDED = "voided"
    DAMAGED = "damaged"
    ROUND_OVER = "round_over"
    CALLED_OFF = "called_off"


@dataclass(frozen=True, slots=True)
class Venue:
    guild_id: int
    channel_id: int
    parent_id: int | None  # the channel that a thread belongs to
    locale: str


@dataclass(frozen=True, slots=True)
class Match:
    """A series of hands in fixed seats. What a stand-in scores counts for its seat."""

    hands: int  # 0 if it is for the game to end it
    players: tuple[Person | None, ...]  # by seat, whether or not they are still there
    totals: tuple[int, ...]
    played: int = 0
    carry: tuple[Carry, ...] = ()  # by seat, from its last hand
    winners: tuple[int, ...] = ()  # the seats, once the game has ended it

    def after(self, outcome: Outcome) -> Self:
        return replace(
            self,
            totals=tuple(total + seat.chips for total, seat in zip(self.totals, outcome.seats, strict=True)),
            played=self.played + 1,
            carry=tuple(seat.carry for seat in outcome.seats),
            winners=outcome.match_winners,
        )


@dataclass(frozen=True, slots=True)
class Arrangement:
    """Of a table that is one of a round's several. Nobody at it chooses its seats or terms, or closes it."""

    series: int  # what it is part of, to whoever arranges it
    round: int
    rounds: int
    group: int
    deal: int  # the number of the hand in play, or else of the next
    deals: int
    shared_deals: bool  # with other tables, so only a hand's own players may see anything of it
    placed: bool = False  # whether it is settled where its messages go
    paused: bool = False
    gathering: bool = True  # somebody may have to find their way here before the next deal
    expected: tuple[Person, ...] = ()  # who are still in a hand elsewhere


class DecisionId(NamedTuple):
    """The question to one seat that a control was drawn for."""

    hand_id: int = 0
    number: int = 0


class Clock(NamedTuple):
    """Its times are `time.monotonic()`, which no change of the date moves."""

    active_at: float = 0  # of the last move or press
    since: float = 0  # when the present wait began
    date: float = 0  # the same moment as a Unix time, only to be shown
    chance: float = 0  # from 0 to 1, afresh for each wait
    nudged: bool = False
    dealing: int = 0  # frames of the animation still to show


@dataclass(frozen=True, slots=True)
class Remark:
    user_id: int
    phrase: str
    at: float


class _Progress(TypedDict, total=False):
    hand: Hand  # the same one, further on
    clock: Clock
    remarks: tuple[Remark, ...]


@dataclass(frozen=True)
class Table:
    """A cached property outlasts moves, so it must not depend on anything in `_Progress`."""

    id: int
    venue: Venue
    game_name: str
    stake: int
    level: str
    rules: dict[str, RuleValue]
    accent: int
    seed: str  # of the next deal: secret, though its hash is shown
    number: int = 0  # the lowest that was free in its server
    format: str = ""  # the name of one added to `Formats`, if its hands are not ordinary ones
    title: str = ""  # of the occasion that it is part of, as somebody typed it
    match: Match | None = None  # from its first deal until the deal after its last
    arrangement: Arrangement | None = None
    stage: Stage = Stage.LOBBY
    seats: tuple[Seat, ...] = ()
    bench: tuple[Seat, ...] = ()  # people with no seat: booked for the next deal if ready, else sitting out
    last_hand_seats: tuple[Seat, ...] = ()  # as that hand ended, whoever has come or gone since
    leavers_totals: dict[int, int] = field(default_factory=dict)  # by account, in case they come back
    hands_played: int = 0  # that count towards the totals
    totals_are_practice: bool = False
    totals_aside: dict[int, int] = field(default_factory=dict)  # of the other kind, by account
    hands_aside: int = 0
    salt: int | None = None  # the id of the last press that asked for a deal, while a countdown runs
    news: News | None = None
    closure: Closure | None = None
    message_id: int | None = None
    old_message_ids: tuple[int, ...] = ()  # of earlier hands, until they have been taken away
    own_thread: bool = False
    line_id: int | None = None  # of the message that leads to that thread
    nudge_id: int | None = None
    may_attach: bool = False  # whether the bot could post a picture here, at the last press
    # Not stored with the table: the hand is replayed from its log, and a restart renews the clock.
    hand: Annotated[Hand | None, _NOT_STORED] = None
    clock: Clock = field(default_factory=Clock)
    remarks: tuple[Remark, ...] = ()
    removed: frozenset[int] = frozenset()  # the users whom a moderator has unseated

    @property
    def game(self) -> AnyGame:
        return self.hand.game if self.hand else GAMES[self.game_name]

    @cached_property
    def people(self) -> tuple[Person, ...]:
        """Those on the bench too."""
        return tuple(people_in(self.seats + self.bench))

    @property
    def host(self) -> Person | None:
        """Whoever opened the table or, while they have no seat, the first person who has."""
        return next(iter(people_in(sorted(self.seats, key=lambda seat: not seat.hosts))), None)

    @property
    def awaits_thread(self) -> bool:
        if self.arrangement:
            return not self.arrangement.placed
        return self.own_thread and self.venue.parent_id is None

    @property
    def in_own_thread(self) -> bool:
        return bool((self.own_thread or self.arrangement) and self.venue.parent_id)

    @property
    def line_channel_id(self) -> int:
        """Where the table was opened."""
        return (self.own_thread and self.venue.parent_id) or self.venue.channel_id

    @property
    def match_hands(self) -> int:
        return int(self.rules.get(MATCH_HANDS.name, MATCH_HANDS.default))

    @property
    def turn_seconds(self) -> int:
        return int(self.rules[TURN_SECONDS.name])

    @property
    def match_goes_on(self) -> bool:
        """Whether the next deal is part of a match that has begun, as far as anybody can tell yet."""
        if not (match := self.match):
            return False
        return (
            match.played + (self.stage is Stage.PLAYING) < match.hands if match.hands else not match.winners
        )

    @property
    def seats_fixed(self) -> tuple[Person | None, ...]:
        """Whose each seat is in the next deal, if it is kept for them. A team needs whoever will play."""
        return self.match.players if self.match and self.match_goes_on and not self.game.teams else ()

    @cached_property
    def has_room(self) -> bool:
        """In the next deal. A computer gives way to a person."""
        staying = sum(bool(seat.person) and not seat.gone for seat in self.seats)
        owners = sum(bool(person and person.user_id) for person in self.seats_fixed)
        return staying + sum(seat.ready for seat in self.bench) < (
            owners if self.seats_fixed else max(self.game.seats)
        )

    @cached_property
    def practice(self) -> bool:
        """Whether a hand dealt to these seats would move no chips."""
        dealt_to = len(self.seats_fixed) or max(len(self.seats), min(self.game.seats))
        computers = len(people_in(self.seats)) < dealt_to
        return self.stake == 0 or (computers and self.game.computers.levels[self.level].practice)

    @cached_property
    def choices(self) -> RuleValues:
        """The stake, the level and every house rule."""
        return {"stake": self.stake, "level": self.level, **in_force(house_rules(self.game), self.rules)}

    @cached_property
    def promises(self) -> tuple[str, str]:
        """The hashes of this hand's seed and of the next deal's, in a game that reveals them."""
        if not self.game.reveals_seed:
            return "", ""
        return commitment(self.hand.seed) if self.hand else "", commitment(self.seed)

    @cached_property
    def terms(self) -> int:
        """Stands for all that a player agrees to by being ready, in a form that fits in a button."""
        return crc32(repr((self.stake, self.level, sorted(self.rules.items()), self.practice)).encode())

    @property
    def chips_needed(self) -> int:
        return 0 if self.practice else STAKES_TO_SIT * self.stake

    @property
    def waiting(self) -> frozenset[int]:
        """The seats that the clock is on."""
        running = self.stage is Stage.PLAYING and not self.clock.dealing
        return self.hand.state.waiting if self.hand and running else frozenset()

    @property
    def live_hand_id(self) -> int:
        return self.hand.id if self.hand and self.stage is Stage.PLAYING else 0

    @property
    def shown_seats(self) -> tuple[Seat, ...]:
        """The seats of the hand on show, in its own numbering."""
        return self.last_hand_seats or self.seats

    def decision(self, user_id: int) -> DecisionId:
        if self.hand is None:
            return DecisionId()
        place = place_of(user_id, self.shown_seats)
        return DecisionId(self.hand.id, 0 if place is None else self.hand.state.decision(place))

    def find(self, user_id: int) -> int | None:
        return place_of(user_id, self.seats)

    def place(self, user_id: int) -> int:
        if (place := self.find(user_id)) is None:
            raise Refusal(TableReason.NOT_SEATED)
        return place

    def seat_of(self, user_id: int) -> Seat | None:
        """At the table or on the bench."""
        place = place_of(user_id, everyone := self.seats + self.bench)
        return None if place is None else everyone[place]

    def with_seat(self, place: int, **changes: Any) -> Self:
        seats = list(self.seats)
        seats[place] = replace(seats[place], **changes)
        return replace(self, seats=tuple(seats))

    def with_everyone(self, change: Callable[[Seat], Seat]) -> Self:
        return replace(self, seats=tuple(map(change, self.seats)), bench=tuple(map(change, self.bench)))

    def with_person(self, user_id: int, /, **changes: Any) -> Self:
        def changed(person: Person | None) -> Person | None:
            return replace(person, **changes) if person and person.user_id == user_id else person

        def reseated(seat: Seat) -> Seat:
            return replace(seat, person=changed(seat.person))

        return replace(
            self.with_everyone(reseated),
            last_hand_seats=tuple(map(reseated, self.last_hand_seats)),
            match=self.match and replace(self.match, players=tuple(map(changed, self.match.players))),
        )

    def progressed(self, **changes: Unpack[_Progress]) -> Self:
        """For what every move changes. It is many times as quick as `replace`."""
        later = object.__new__(type(self))
        object.__setattr__(later, "__dict__", {**vars(self), **changes})
        return later

    def with_clock(self, **changes: Any) -> Self:
        return self.progressed(clock=self.clock._replace(**changes))

    def without_trace_of(self, user_id: int) -> Self:
        """A table remembers people who have left it, until they have their data deleted."""
        table = self.with_person(user_id, user_id=0, name="", locale="", preferences=Preferences())
        return replace(
            table,
            last_hand_seats=tuple(
                s if s.person and s.person.user_id else replace(s, balance=0) for s in table.last_hand_seats
            ),
            remarks=tuple(remark for remark in table.remarks if remark.user_id != user_id),
            removed=table.removed - {user_id},
        )
