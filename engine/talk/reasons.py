"""Why typed text could not be read. Each quotes the `part` at fault, but for the one that gives a `limit`."""

from enum import auto

from engine.refusal import Reason


class TextReason(Reason):
    AMBIGUOUS_A = auto()
    AMBIGUOUS_RANGE = auto()
    AMBIGUOUS_X = auto()
    LONE_ONE = auto()
    NOT_UNDERSTOOD = auto()
    PASS_WITH_CARDS = auto()
    TEXT_TOO_LONG = auto()
    UNCLEAR_COUNT = auto()
    UNCLEAR_PLURAL = auto()
    UNCLEAR_SUIT = auto()
    WHICH_JOKER = auto()
