"""Why a bid, a play or some typed text is turned down."""

from enum import auto

from engine.refusal import Reason


class DouDizhuReason(Reason):
    ALREADY_ASKED = auto()
    ALREADY_CHOSEN = auto()
    AMBIGUOUS_A = auto()
    AMBIGUOUS_PLAY = auto()
    AMBIGUOUS_RANGE = auto()
    AMBIGUOUS_X = auto()
    BAD_RANGE = auto()
    BID_TOO_LOW = auto()
    CANNOT_OPEN_HAND = auto()
    CARDS_NOT_HELD = auto()
    COST_CHANGED = auto()
    KICKERS_FORBIDDEN = auto()
    LONE_ONE = auto()
    MUST_LEAD = auto()
    NAME_THE_POINTS = auto()
    NO_CARDS = auto()
    NO_POINTS_HERE = auto()
    NO_SUCH_BID = auto()
    NO_SUPER_DOUBLE = auto()
    NOT_A_BID = auto()
    NOT_A_PLAY = auto()
    NOT_ASKED = auto()
    NOT_UNDERSTOOD = auto()
    PASS_WITH_CARDS = auto()
    SHAPE_WITHOUT_CARDS = auto()
    SUIT_NOT_HELD = auto()
    TEXT_TOO_LONG = auto()
    TOO_LOW = auto()
    TOO_MANY_OF_RANK = auto()
    UNCLEAR_COUNT = auto()
    UNCLEAR_PLURAL = auto()
    UNCLEAR_SUIT = auto()
    WHICH_JOKER = auto()
    WRONG_NAME = auto()
    WRONG_PHASE = auto()
    WRONG_SHAPE = auto()
