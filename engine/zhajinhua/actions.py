"""What a player can do, and how the log and the buttons spell it."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.refusal import MoveReason, Refusal

SEATS = range(2, 7)


@dataclass(frozen=True, slots=True)
class Look:
    pass


@dataclass(frozen=True, slots=True)
class Call:
    pass


@dataclass(frozen=True, slots=True)
class Raise:
    antes: int  # the new bet


@dataclass(frozen=True, slots=True)
class Compare:
    defender: int


@dataclass(frozen=True, slots=True)
class AllIn:
    pass


@dataclass(frozen=True, slots=True)
class Fold:
    pass


@dataclass(frozen=True, slots=True)
class CallOn:
    """A call, and an order to call on every turn while the price stays the same."""


@dataclass(frozen=True, slots=True)
class StopCalling:
    pass


@dataclass(frozen=True, slots=True)
class Show:
    """By a winner whom nobody called, once the hand is over."""


Play: TypeAlias = Look | Call | Raise | Compare | AllIn | Fold  # what the betting is made of
Action: TypeAlias = Play | CallOn | StopCalling | Show

RAISES = (Raise(2), Raise(5), Raise(10))
PLAYS: dict[str, Play] = {
    "look": Look(),
    "call": Call(),
    **{f"raise {action.antes}": action for action in RAISES},
    **{f"compare {seat}": Compare(seat) for seat in range(max(SEATS))},
    "all in": AllIn(),
    "fold": Fold(),
}
_ACTIONS: dict[str, Action] = {**PLAYS, "call on": CallOn(), "stop calling": StopCalling(), "show": Show()}
_NAMES = {action: name for name, action in _ACTIONS.items()}


def write_action(action: Action) -> str:
    return _NAMES[action]


def read_action(text: str) -> Action:
    if text not in _ACTIONS:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    return _ACTIONS[text]
