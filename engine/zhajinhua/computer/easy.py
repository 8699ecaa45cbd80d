"""The practice computer: a round blind, then fixed thresholds on how its hand ranks."""

from random import Random

from engine.zhajinhua.actions import RAISES, Action, AllIn, Call, Compare, Fold, Look
from engine.zhajinhua.hands import standing
from engine.zhajinhua.prices import allows
from engine.zhajinhua.view import SeatView

# Shares of all hands beaten: about king-high, a low pair and a straight.
PLAYABLE, GOOD, STRONG = 0.45, 0.75, 0.91
LAST_ROUND_TO_WAIT = {GOOD: 3, STRONG: 6}


def choose(view: SeatView, rng: Random) -> Action:
    return next(action for action in _wishes(view, rng) if allows(view, action))


def _wishes(view: SeatView, rng: Random) -> list[Action]:
    table = view.public
    if not view.hand:
        return [Call(), Look()] if table.round == 1 and table.bet <= 2 * table.ante else [Look()]
    share = standing(view.hand).share_beaten
    if share < (GOOD if table.bet >= 5 * table.ante else PLAYABLE):
        return [Fold()] if table.seats[view.seat].stack else [AllIn()]
    if share >= STRONG and table.round <= LAST_ROUND_TO_WAIT[STRONG]:
        return [*RAISES, Call(), AllIn()]
    if share >= GOOD and table.round <= LAST_ROUND_TO_WAIT[GOOD]:
        return [Call(), AllIn()]
    return [Compare(rng.choice(table.opponents(view.seat))), Call(), AllIn()]
