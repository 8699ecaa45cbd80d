"""Why a play or a gift is turned down. The comments name each refusal's details."""

from enum import auto

from engine.refusal import Reason


class GuandanReason(Reason):
    ALREADY_CHOSEN = auto()
    BAD_RETURN = auto()  # card, allowed
    BAD_TRIBUTE = auto()  # card, allowed
    CARDS_NOT_HELD = auto()  # missing (cards)
    MUST_LEAD = auto()
    NO_CARDS = auto()
    NOT_A_PLAY = auto()  # cards
    TOO_LOW = auto()  # play, over, seat
    WRONG_PHASE = auto()  # phase
    WRONG_SHAPE = auto()  # play, over, seat
