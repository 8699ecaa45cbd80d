"""Why a play, a gift or some typed text is turned down. The comments name each refusal's details."""

from enum import auto

from engine.refusal import Reason


class GuandanReason(Reason):
    ALREADY_CHOSEN = auto()
    BAD_RANGE = auto()  # part
    BAD_RETURN = auto()  # card, allowed
    BAD_TRIBUTE = auto()  # card, allowed
    CARDS_NOT_HELD = auto()  # missing (cards)
    MUST_LEAD = auto()
    NO_CARDS = auto()
    NO_SUCH_FLUSH = auto()  # ranks
    NOT_A_PLAY = auto()  # cards
    RANKS_MAKE_NO_PLAY = auto()  # ranks
    RANKS_NOT_HELD = auto()  # ranks: those that are missing
    SHAPE_WITHOUT_CARDS = auto()  # part
    TOO_LOW = auto()  # play, over, seat
    WRONG_NAME = auto()  # part, ranks
    WRONG_PHASE = auto()  # phase
    WRONG_SHAPE = auto()  # play, over, seat
