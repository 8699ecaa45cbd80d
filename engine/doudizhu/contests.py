"""The landlord against the peasants, measured against what their cards should have done.

Whoever bids only on fine cards wins most hands as landlord, and whoever always bids loses most.
Neither has shown skill, so a hand counts only for how far its result was from par.
"""

from engine.doudizhu import computer
from engine.doudizhu.rules import State
from engine.doudizhu.view import OpenView, after
from engine.game import Contest

# From the critic's log-odds to those seen in play. `python -m tools.fit_par` prints them for new weights.
OFFSET, SLOPE = -0.053, 1.043


def contests(state: State) -> list[Contest]:
    first, last = state.public.history[0].seat, state.public.history[-1].seat
    every_hand = OpenView(state.public, first, state.hands[first], state.hands)
    return landlord_against_peasants(first, first == last, computer.odds_at_first_lead(every_hand))


def landlord_against_peasants(seat: int, won: bool, log_odds: float) -> list[Contest]:
    landlord, peasants, par = (seat,), (after(seat), after(after(seat))), OFFSET + SLOPE * log_odds
    return [Contest(landlord, peasants, float(won), par), Contest(peasants, landlord, float(not won), -par)]
