"""Why a bet is turned down."""

from enum import auto

from engine.refusal import Reason


class ZhaJinHuaReason(Reason):
    ALREADY_LOOKED = auto()
    CAN_STILL_CALL = auto()
    CANNOT_AFFORD = auto()
    COMPARE_TOO_EARLY = auto()
    NO_SUCH_OPPONENT = auto()
    NOT_CALLING = auto()
    NOT_IN_HAND = auto()
    RAISE_TOO_LOW = auto()
