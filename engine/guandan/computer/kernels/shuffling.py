"""Sharing out the unseen cards as the reader thinks likely, by swapping them between hands (Metropolis)."""

import numpy as np

from engine.learned.jit import Floats, Ints, kernel

MOST_COPIES = 5  # more count as this many
LEANINGS = (3, 16, MOST_COPIES + 1)  # by other seat, power and copies held
_SWAPS = 4  # tried for each card, between one deal and the next
_WARMING = 3  # deals that are thrown away


def shuffles(
    cards: Ints, holders: Ints, loose: int, leanings: Floats, count: int, rng: np.random.Generator
) -> Ints:
    """Orders of `cards`. Each goes to the seat at its place in `holders`; only the first `loose` move."""
    size = count + _WARMING, _SWAPS * loose
    orders = np.empty((size[0], len(cards)), np.int64)
    pairs, slack = rng.integers(max(1, loose), size=(*size, 2)), rng.standard_exponential(size, np.float32)
    _swap(cards.copy(), holders, leanings, pairs, slack, np.zeros(LEANINGS[:2], np.int64), orders)
    return orders[_WARMING:]


@kernel
def _swap(
    cards: Ints, holders: Ints, leanings: Floats, pairs: Ints, slack: Floats, held: Ints, orders: Ints
) -> None:
    for place in range(len(cards)):
        held[holders[place], cards[place] >> 2] += 1
    for row in range(len(orders)):
        for step in range(pairs.shape[1]):
            one, other = pairs[row, step, 0], pairs[row, step, 1]
            gain = slack[row, step]
            changes = (
                (holders[one], cards[one] >> 2, -1),
                (holders[one], cards[other] >> 2, 1),
                (holders[other], cards[other] >> 2, -1),
                (holders[other], cards[one] >> 2, 1),
            )
            for seat, power, change in changes:
                gain -= leanings[seat, power, min(held[seat, power], MOST_COPIES)]
                held[seat, power] += change
                gain += leanings[seat, power, min(held[seat, power], MOST_COPIES)]
            if gain >= 0:
                cards[one], cards[other] = cards[other], cards[one]
            else:
                for seat, power, change in changes:
                    held[seat, power] -= change
        for place in range(len(cards)):
            orders[row, place] = cards[place]
