"""How a request is turned down."""

from enum import StrEnum, auto
from typing import Any


class Reason(StrEnum):
    """Each part of the program lists its own. Outside the engine, a value is its words in English."""


class MoveReason(Reason):
    """Those that all games share."""

    HAND_OVER = auto()
    NOT_YOUR_TURN = auto()
    UNKNOWN_ACTION = auto()


class Refusal(Exception):
    """It carries data, which the edge puts into the reader's words."""

    def __init__(self, reason: Reason, **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details

    def __str__(self) -> str:
        return self.reason.name.lower()
