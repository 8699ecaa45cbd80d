"""All that a search keeps, in one record, so that a call passes one pointer.

A hand only shrinks. So each seat's plays are listed once, and what is worth knowing of every part of its
hand is worked out once. A part's number falls by a fixed step with each play.
"""

from math import prod
from mmap import ACCESS_COPY, mmap
from typing import Protocol, cast

import numpy as np
from numpy.typing import DTypeLike

from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    FAMILY,
    IS_BOMB,
    LEAD,
    LOWEST,
    MOST_PLAYS,
    PASS,
    RANK_COUNT,
    RIVAL_COUNT,
    SIZE,
    SPAN,
    TALLY,
    count_of,
    holds,
)
from engine.doudizhu.computer.kernels.position import HAND, KICKERS, LANDLORD, are_enemies, list_plays
from engine.doudizhu.plays.ranks import SPARE_BITS
from engine.learned.jit import Ints, helper

MOST_PARTS = 1 << 18  # of a hand of 20 cards
MOST_RESULTS = 1 << 22  # 32 MB
MOST_TURNS = 162
GOOD_MOVES = 1 << 14

# By family: a flag on each rank of a chain, or of the rocket, that the next rank continues.
_LINKS = SPARE_BITS & (1 << 4 * (LOWEST + np.maximum(SPAN - 1, 0))) - (1 << 4 * LOWEST)


class Workspace(Protocol):
    work_left: int  # positions that may still be searched
    results: Ints  # of positions already searched, by their keys
    results_mask: int
    good_moves: Ints  # the cards that last won for a hand facing a play, plus 1
    moves: Ints  # by depth
    glances_left: int
    # By seat
    hands: Ints
    parts: Ints  # the number of the part that it holds now
    # By seat and place in its list of plays, where 0 is the pass
    tallies: Ints
    families: Ints
    steps: Ints
    # By seat and family
    first_place: Ints
    # By seat and part
    part_tallies: Ints
    burdens: Ints  # of the lightest way to play it out
    links: Ints  # of every chain that it holds


_RECORD = np.dtype(
    [
        *((name, np.int64) for name in ("work_left", "results_mask", "glances_left")),
        *((name, np.int64, 3) for name in ("hands", "parts")),
        *((name, np.int64, (3, MOST_PLAYS)) for name in ("tallies", "families", "steps")),
        ("first_place", np.int64, (3, len(BODY) + 1)),
        ("good_moves", np.int64, GOOD_MOVES),
        ("moves", np.int64, (MOST_TURNS, MOST_PLAYS)),
        *((name, np.int64, (3, MOST_PARTS)) for name in ("part_tallies", "burdens", "links")),
        ("results", np.int64, MOST_RESULTS),
    ]
)


def untouched(dtype: DTypeLike, *shape: int) -> Ints:
    """Zeros that take memory a small page at a time, as it is written to. NumPy's own ask for huge pages."""
    memory = mmap(-1, np.dtype(dtype).itemsize * prod(shape), access=ACCESS_COPY)
    return np.frombuffer(memory, dtype).reshape(shape)


def new_workspace(work: int, cards: int = 54) -> Workspace:
    """A small table of results stays in the processor's cache."""
    space = cast(Workspace, untouched(_RECORD, 1).view(np.recarray)[0])
    bits = min(work.bit_length(), max(16, 5 + cards // 2))
    space.work_left, space.results_mask = work, min(1 << bits, MOST_RESULTS) - 1
    return space


@helper
def load(space: Workspace, position: Ints) -> None:
    for seat in range(3):
        space.hands[seat] = position[HAND + seat]
        _list_plays(space, seat, position[KICKERS])
    for seat in range(3):
        _weigh_parts(space, seat)


@helper
def _list_plays(space: Workspace, seat: int, kickers: int) -> None:
    hand, plays = space.hands[seat], space.moves[0]
    count = list_plays(hand, LEAD, kickers, plays)
    space.tallies[seat, PASS] = space.families[seat, PASS] = space.steps[seat, PASS] = 0
    for place in range(1, count + 1):
        play = plays[place - 1]
        space.tallies[seat, place], space.families[seat, place] = TALLY[play], FAMILY[play]
        space.steps[seat, place] = _number_of(TALLY[play], hand)
    place = 1
    for family in range(len(BODY) + 1):
        while place <= count and space.families[seat, place] < family:
            place += 1
        space.first_place[seat, family] = place
    space.parts[seat] = _number_of(hand, hand)


@helper
def _number_of(part: int, hand: int) -> int:
    number = 0
    for rank in range(RANK_COUNT - 1, -1, -1):
        number = number * (count_of(hand, rank) + 1) + count_of(part, rank)
    return number


@helper
def _weigh_parts(space: Workspace, seat: int) -> None:
    tallies, burdens, links = space.part_tallies[seat], space.burdens[seat], space.links[seat]
    tallies[0] = burdens[0] = links[0] = 0
    parts = 1
    for rank in range(RANK_COUNT):
        lower = parts
        parts *= count_of(space.hands[seat], rank) + 1
        for part in range(lower, parts):
            tallies[part], burdens[part], links[part] = tallies[part - lower] + (1 << 4 * rank), 1 << 20, 0
    for place in range(1, space.first_place[seat, len(BODY)]):
        cards, family, step = (
            space.tallies[seat, place],
            space.families[seat, place],
            space.steps[seat, place],
        )
        burden = _burden(space, seat, family)
        for part in range(step, parts):
            if holds(tallies[part], cards):
                burdens[part] = min(burdens[part], burdens[part - step] + burden)
                links[part] |= _LINKS[family]


@helper
def _burden(space: Workspace, seat: int, family: int) -> int:
    """A play weighs more, the more ranks of the enemies' beat it. This only orders the search."""
    if IS_BOMB[family]:
        return -10
    beaten_by = 0
    for enemy in range(3):
        for rival in range(family + 1, family + 1 + RIVAL_COUNT[family] * are_enemies(seat, enemy)):
            beaten_by += space.first_place[enemy, rival + 1] > space.first_place[enemy, rival]
    least = 1 if seat == LANDLORD else 17
    return least + 5 * min(beaten_by, 5) if beaten_by else -10 * (SIZE[family] < 3)
