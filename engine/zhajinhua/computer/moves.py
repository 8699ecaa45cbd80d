"""The moves that `hard` chooses among, by number."""

from engine.zhajinhua.actions import RAISES, Action, AllIn, Call, Compare, Fold, Look
from engine.zhajinhua.prices import allows
from engine.zhajinhua.view import SeatView

# A blind seat never folds, as looking is free; a challenge is a compare or an all-in.
LOOK_OR_FOLD, CALL, FIRST_RAISE, CHALLENGE, MOVES = 0, 1, 2, 5, 6


def actions(view: SeatView, defender: int) -> tuple[Action, ...]:
    """What each number stands for on this turn."""
    first = Fold() if view.public.seats[view.seat].looked else Look()
    return first, Call(), *RAISES, Compare(defender) if allows(view, Call()) else AllIn()
