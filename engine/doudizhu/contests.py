"""The landlord against the peasants, measured against what their cards should have done.

Whoever bids only on fine cards wins most hands as landlord, and whoever always bids loses most.
Neither has shown skill, so a hand counts only for how far its result was from par.
"""

from engine.doudizhu.combinations import arrange
from engine.doudizhu.ranks import Tally, ranks_in, tally_of_cards
from engine.doudizhu.rules import State
from engine.doudizhu.view import after
from engine.game import Contest

# For the terms of `measures`, in order. `python -m tools.fit_par` prints them.
WEIGHTS = (
    -0.024,
    *(-0.811, 0.045, 0.325, 0.085, 0.141, 0.29, 0.067, 0.355),
    *(0.561, -0.032, -0.768, -0.089, -0.105, -0.166, 0.106, -0.116),
    *(0.154, -0.03, -0.78, -0.092, -0.132, -0.22, -0.197, -0.263),
)


def contests(state: State) -> list[Contest]:
    first, last = state.public.history[0].seat, state.public.history[-1].seat
    landlord, peasants, won = (first,), (after(first), after(after(first))), float(first == last)
    par = sum(weight * measure for weight, measure in zip(WEIGHTS, measures(state), strict=True))
    return [Contest(landlord, peasants, won, par), Contest(peasants, landlord, 1 - won, -par)]


def measures(state: State) -> list[float]:
    """Of the cards held at the first lead: the landlord's, the stronger peasant's and the weaker's."""
    held = [tally_of_cards(hand) for hand in state.hands]
    for move in state.public.history:
        held[move.seat] += tally_of_cards(move.cards)
    landlord = _measure(held.pop(state.public.history[0].seat))
    stronger, weaker = sorted(map(_measure, held))
    return [1, *landlord, *stronger, *weaker]


def _measure(hand: Tally) -> list[float]:
    arranged, ranks = arrange(hand), ranks_in(hand)
    bombs = sum(group.is_bomb for group in arranged.groups)
    return [arranged.burden, len(arranged.groups), bombs, *map(ranks.count, "KA2BR")]
