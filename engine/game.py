"""The protocol that every game fits. Tables, the log and the clock know a game only through it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NewType, Protocol, TypeAlias, TypeVar, cast

from engine.cards import Cards
from engine.computers import Computers
from engine.shuffle import Chance

RuleValue: TypeAlias = str | int | bool
RuleValues: TypeAlias = Mapping[str, RuleValue]
Carry: TypeAlias = Any  # JSON: what a seat takes from one hand to the next, wherever it then sits


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    default: RuleValue
    allowed: Sequence[RuleValue]  # a tuple of choices, or a range


class Setup(NamedTuple):
    """The part of a deal that the game decides."""

    decks: tuple[Cards, ...]
    opener: int
    given: Mapping[
        str, RuleValue
    ] = {}  # what else the hand starts from. It is dealt and logged among the rules


@dataclass(frozen=True, slots=True)
class Deal:
    """All that a hand starts from. With its actions, it is the whole hand."""

    decks: tuple[Cards, ...]  # the first is dealt; the others are for dealing again
    rules: RuleValues  # a game takes its own rules from here, with defaults for any left out
    stake: int  # at least 1
    stacks: tuple[int, ...]  # the chips held from each seat
    opener: int  # the first bidder, or the dealer


@dataclass(frozen=True, slots=True)
class SeatResult:
    chips: int
    won: bool
    role: str
    stats: Mapping[str, int] = field(default_factory=dict)  # added up over a career, by name
    carry: Carry = None


@dataclass(frozen=True, slots=True)
class Outcome:
    seats: tuple[SeatResult, ...]
    match_winners: tuple[int, ...] = ()  # in a game that ends its own matches, if this hand ended one


class State(Protocol):
    """An immutable moment in a hand."""

    @property
    def waiting(self) -> frozenset[int]:
        """The seats that the clock is on. Empty once the hand is over."""

    @property
    def turn_number(self) -> int:
        """Rises when the clock starts afresh; an action that leaves it running does not change it."""

    def decision(self, seat: int) -> int:
        """Changes whenever a move offered to this seat could come to mean something else, and only then."""


StateT = TypeVar("StateT", bound=State)
ActionT = TypeVar("ActionT")
PublicViewT_co = TypeVar("PublicViewT_co", covariant=True)
SeatViewT = TypeVar("SeatViewT")


class Usual(Protocol):
    """What only some games have. A game inherits this, and overrides what it needs."""

    modes: Mapping[str, RuleValues] = {}  # by name: how each differs from the house rules' defaults
    rated_apart: tuple[str, ...] = ()  # the modes whose names `rating_pool` may give
    teams: tuple[tuple[int, ...], ...] = ()  # the seats of each, if they are the same in every hand
    ends_matches: bool = False  # whether those teams always play a match, which an `Outcome` ends
    lone_hand: Mapping[str, RuleValue] = {}  # the rules under which such a match is a single hand

    def rating_pool(self, rules: RuleValues) -> str:
        """Empty for the game's main ratings."""
        return ""

    def asked(self, state: Any) -> frozenset[int]:
        """The seats with a question to answer while play goes on. Out of turn, `timeout_action` says no."""
        return frozenset()

    def standing_move(self, view: Any) -> Any:
        """What the seat's own standing order does on this turn, or None. It lapses when they are absent."""
        return None


class Game(Usual, Protocol[StateT, ActionT, PublicViewT_co, SeatViewT]):
    """One version of one game's rules."""

    name: str
    version: int
    seats: range
    deck: Cards
    house_rules: tuple[HouseRule, ...]
    reveals_seed: bool  # whether a finished hand may show every card

    @property
    def computers(self) -> Computers[StateT, ActionT, SeatViewT]: ...

    @property
    def autopilot(self) -> Callable[[SeatViewT], ActionT] | None:
        """Plays on for an absent person, and stakes nothing. With none, they give the hand up."""

    def most_at_risk(self, rules: RuleValues, stake: int) -> int:
        """The most that one seat can lose in a hand."""

    def prepare(self, chance: Chance, rules: RuleValues, carry: Sequence[Carry]) -> Setup:
        """`carry` has an entry for each seat: from its last result, or None for a newcomer.

        In a match that the game ends, it stays with the seat whoever sits there, and starts as None.
        """

    def deal(self, deal: Deal) -> StateT: ...

    def apply(self, state: StateT, seat: int, action: ActionT) -> StateT:
        """The next state. Raises `Refusal`, whose details hold nothing hidden from the seat.

        A finished hand may still accept a move that shows something, if its outcome stays the same.
        """

    def outcome(self, state: StateT) -> Outcome | None: ...

    def stalled(self, state: StateT) -> bool:
        """Whether the hand goes on only because the rules forced it to: void it if nobody is there."""

    def public_view(self, state: StateT) -> PublicViewT_co: ...

    def seat_view(self, state: StateT, seat: int) -> SeatViewT: ...

    def still_in(self, state: StateT, seat: int) -> bool:
        """Whether the seat still has a part in the hand."""

    def legal_actions(self, view: SeatViewT) -> Sequence[ActionT]:
        """All that `apply` accepts from this seat now, in or out of turn, up to the choice of suits.

        An offer to give up may be left out, as resigning is at chess.
        """

    def timeout_action(self, view: SeatViewT) -> ActionT:
        """Ends the seat's turn, and stakes nothing."""

    def forced_pass(self, view: SeatViewT) -> ActionT | None:
        """The pass, when it is this seat's turn and nothing else is possible."""

    def write_action(self, action: ActionT) -> str:
        """At most 60 ASCII characters with no colon, for the log and for buttons."""

    def read_action(self, text: str) -> ActionT:
        """The inverse of `write_action`. Refuses any other text as an unknown action."""


# To shared code, each of a game's values is opaque, but none can pass for another: a state is no view.
AnyAction = NewType("AnyAction", object)
AnyPublicView = NewType("AnyPublicView", object)
AnySeatView = NewType("AnySeatView", object)
AnyGame: TypeAlias = Game[State, AnyAction, AnyPublicView, AnySeatView]


def any_game(game: Game[StateT, ActionT, object, SeatViewT]) -> AnyGame:
    return cast(AnyGame, game)


def replay(game: AnyGame, deal: Deal, moves: Iterable[tuple[int, str]]) -> list[State]:
    """Every state of a logged hand, from the deal to the last of its `(seat, action)` moves."""
    states = [game.deal(deal)]
    for seat, action in moves:
        states.append(game.apply(states[-1], seat, game.read_action(action)))
    return states


def marked_opener(chance: Chance, opens: Sequence[Carry]) -> int:
    """For a game that carries over only who opens. If nobody here is marked, it goes by chance."""
    return next((seat for seat, marked in enumerate(opens) if marked), chance.below(len(opens)))


def seats_on(turn: int | None) -> frozenset[int]:
    """`State.waiting`, for a game in which one seat acts at a time."""
    return frozenset(() if turn is None else (turn,))
