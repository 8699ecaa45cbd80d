"""How much of a burden some cards are: about a turn for each play, less what it does to win the lead back."""

from collections.abc import Sequence
from functools import lru_cache

from engine.guandan.plays import MOST_CARDS, RUNS, Form, Shape, power

Counts = tuple[int, ...]  # natural cards of each rank, from the weakest up

LEVEL, SMALL_JOKER, BIG_JOKER = 12, 13, 14  # their places among the ranks

_SINGLES = 1.3, 1.27, 1.24, 1.21, 1.18, 1.14, 1.1, 1.05, 0.98, 0.9, 0.78, 0.6, 0.25, -0.05, -0.6
_PAIRS = 1.2, 1.17, 1.14, 1.1, 1.06, 1.01, 0.95, 0.87, 0.77, 0.63, 0.45, 0.15, -0.3, -0.5, -1.2
_TRIOS = 1.05, 1.02, 0.98, 0.94, 0.89, 0.83, 0.76, 0.67, 0.56, 0.42, 0.24, 0.0, -0.4
_BOMBS = {4: -1.0, 5: -1.2, 6: -1.5, 7: -1.6, 8: -1.7, 9: -1.8, MOST_CARDS: -1.9}
# By how many are held, then by rank.
_OF_ONE_RANK: list[Sequence[float]] = [(0.0,) * len(_SINGLES), _SINGLES, _PAIRS, _TRIOS]
_OF_ONE_RANK += [[burden - 0.01 * place for place in range(len(_TRIOS))] for burden in _BOMBS.values()]
# That of the lowest, and how much less each step up is.
_RUNS = {
    Shape.STRAIGHT: (1.0, 0.08),
    Shape.TUBE: (0.75, 0.05),
    Shape.PLATE: (0.65, 0.04),
    Shape.STRAIGHT_FLUSH: (-1.35, 0.01),
}
CARRIED = sum(burden > 0.2 for burden in _PAIRS)  # a pair below this place is glad to ride on a trio


def burden(form: Form, level: str) -> float:
    place = power(form, level)[1]
    if form.shape in RUNS:
        lowest, step = _RUNS[form.shape]
        return lowest - step * place
    if form.shape is Shape.JOKERS:
        return _PAIRS[SMALL_JOKER] + _PAIRS[BIG_JOKER]
    return _OF_ONE_RANK[3 if form.shape is Shape.FULL_HOUSE else form.size][place]


@lru_cache(4096)
def loose_burden(counts: Counts, wilds: int) -> float:
    """That of cards played rank by rank, with the lowest pairs on the trios."""
    sizes = with_wilds(counts, wilds)
    total, trios = 0.0, sizes.count(3)
    for place, size in enumerate(sizes):
        if size == 2 and trios and place < CARRIED:
            trios -= 1
        elif size:
            total += _OF_ONE_RANK[size][place]
    return total


def with_wilds(counts: Counts, wilds: int) -> list[int]:
    """Each rank's size once the wild cards have joined those that they do most for."""
    sizes = [*counts]
    for left in range(wilds, 0, -1):
        sizes[_best_place(sizes[:SMALL_JOKER], left)] += 1
    return sizes


def _best_place(sizes: list[int], wilds: int) -> int:
    # A new bomb; a trio, if it will be a bomb or carry a pair; a pair; a longer bomb.
    for size in 3, 2 if wilds > 1 or sizes.count(2) > 1 else 1, 1, 5, 4:
        if size in sizes:
            return sizes.index(size)
    return LEVEL
