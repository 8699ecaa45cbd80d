"""What the betting says about each hand.

A range is one number: a seat of range 3 is taken to hold the best of three random hands. So a hand
that beats a share p of all hands beats that seat with chance p ** 3, and whoever wins a compare
holds the best of both ranges, which is their sum.
"""

from engine.zhajinhua.actions import Fold, Raise
from engine.zhajinhua.view import PublicView

CLAIM_OF_A_CALL, CLAIM_OF_A_RAISE = 0.8, 2.0
DOUBT = 0.05  # the chance that a seat's betting says nothing, which keeps a bully from winning every pot


def ranges(table: PublicView) -> dict[int, float]:
    """The range of each live seat."""
    best_of = dict.fromkeys(range(len(table.seats)), 1.0)
    pot = table.ante * len(table.seats)
    for event in table.events:
        pot += event.price
        if isinstance(event.action, Fold):
            del best_of[event.seat]
        elif not event.blind:
            # A seen player claims more by risking more of the pot, and by doing so against a stronger field.
            claim = CLAIM_OF_A_RAISE if isinstance(event.action, Raise) else CLAIM_OF_A_CALL
            field = sum(best_of.values()) - best_of[event.seat]
            best_of[event.seat] += claim * field * event.price / pot
        if event.won:
            best_of[event.seat] += sum(map(best_of.pop, event.defenders))
        elif event.defenders:
            share = best_of.pop(event.seat) / len(event.defenders)
            for defender in event.defenders:
                best_of[defender] += share
    return best_of


def chance_to_beat(share: float, best_of: float) -> float:
    """For a hand that beats this share of all hands, against a seat of this range."""
    return (1 - DOUBT) * float(share**best_of) + DOUBT * share
