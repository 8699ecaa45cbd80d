"""Why a bid, a play or some typed text is turned down."""

from enum import auto

from engine.refusal import Reason


class DouDizhuReason(Reason):
    ALREADY_ASKED = auto()
    ALREADY_CHOSEN = auto()
    AMBIGUOUS_PLAY = auto()
    BAD_RANGE = auto()
    BID_TOO_LOW = auto()
    CANNOT_OPEN_HAND = auto()
    CARDS_NOT_HELD = auto()
    COST_CHANGED = auto()
    KICKERS_FORBIDDEN = auto()
    MUST_LEAD = auto()
    NAME_THE_POINTS = auto()
    NAME_THE_WILD = auto()
    NO_CARDS = auto()
    NO_POINTS_HERE = auto()
    NO_SUCH_BID = auto()
    NO_SUPER_DOUBLE = auto()
    NO_WILD_CARDS = auto()
    NOT_A_BID = auto()
    NOT_A_PLAY = auto()
    NOT_ASKED = auto()
    SHAPE_WITHOUT_CARDS = auto()
    SUIT_NOT_HELD = auto()
    TOO_LOW = auto()
    TOO_MANY_OF_RANK = auto()
    WEAKER_BOMB = auto()
    WRONG_NAME = auto()
    WRONG_PHASE = auto()
    WRONG_SHAPE = auto()
