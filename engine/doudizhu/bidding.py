"""The three ways to choose a landlord. A bid of 0 is a pass."""

from collections.abc import Sequence
from typing import TypeAlias

from engine.doudizhu.view import SEATS, after

BIDDING_MODES = ("points", "call", "grab")
TOP_BID = 3

Bids: TypeAlias = Sequence[tuple[int, int]]


def highest(bids: Bids) -> int:
    return max([0] + [value for _, value in bids])


def allowed_bids(mode: str, bids: Bids) -> tuple[int, ...]:
    return (0, *range(highest(bids) + 1, TOP_BID + 1)) if mode == "points" else (0, 1)


def next_bidder(mode: str, bids: Bids) -> int | None:
    """Who bids after these, or None when the bidding is over."""
    if highest(bids) == TOP_BID:
        return None
    if len(bids) < len(SEATS):
        return after(bids[-1][0])
    callers = _callers(bids)
    may_grab_back = mode == "grab" and len(bids) == len(SEATS) and len(callers) > 1
    return callers[0] if may_grab_back else None


def holder(bids: Bids) -> int | None:
    """Who is landlord if nobody bids again. In every mode that is the last who did not pass."""
    callers = _callers(bids)
    return callers[-1] if callers else None


def multiplier(mode: str, bids: Bids) -> int:
    grabs = len(_callers(bids)[1:]) if mode == "grab" else 0
    return max(highest(bids), 1) << grabs


def _callers(bids: Bids) -> list[int]:
    return [seat for seat, value in bids if value]
