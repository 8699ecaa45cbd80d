"""Ways to search less. The order of moves is a guess, but the rest are proofs."""

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    IS_BOMB,
    LEAD,
    LOWEST,
    PASS,
    ROCKET,
    SIZE,
    SMALL_JOKER,
    count_of,
    holds,
    size_of,
)
from engine.doudizhu.computer.kernels.position import LANDLORD
from engine.doudizhu.computer.kernels.solver.answers import places_of_answers, rival_ranks, strongest_answer
from engine.doudizhu.computer.kernels.solver.workspace import Workspace
from engine.learned.jit import helper, highest_bit, recursive

_GLANCES = 30
_TOO_HEAVY = (100, 50, 50)  # by seat: a burden at which a glance seldom repays its cost


@helper
def enemies_of(space: Workspace, seat: int) -> tuple[int, int]:
    return (space.hands[1], space.hands[2]) if seat == LANDLORD else (space.hands[LANDLORD], 0)


@helper
def partner_of(space: Workspace, seat: int) -> int:
    return 0 if seat == LANDLORD else space.hands[3 - seat]


@helper
def quick_win(space: Workspace, seat: int, over: int) -> int:
    """The first family of a run in which the seat takes back every trick, or 0 if a glance shows none."""
    if space.burdens[seat, space.parts[seat]] > _TOO_HEAVY[seat]:
        return 0
    first, second = enemies_of(space, seat)
    space.glances_left = _GLANCES
    return _run(space, seat, space.hands[seat], over, (1 << size_of(first) | 1 << size_of(second)) & ~1)


@helper
def quick_answer(space: Workspace, seat: int, lead: int) -> int:
    """The family with which the landlord beats a peasant's lead of this one and has a quick win, or 0.

    The peasant is taken to keep the cards, so it holds for every lead of the kind from here up to the answer.
    """
    if IS_BOMB[lead] or space.burdens[LANDLORD, space.parts[LANDLORD]] > _TOO_HEAVY[LANDLORD]:
        return 0
    partner = partner_of(space, seat)
    cover = strongest_answer(partner, 0, lead) if seat == 1 else 0
    counts = 1 << size_of(partner) & ~1
    counts = _after_answer(counts, lead, cover) | 1 << size_of(space.hands[seat]) - SIZE[lead]
    space.glances_left = _GLANCES
    if counts & 1:
        return 0
    landlord = int(np.int64(LANDLORD))  # a plain 0 would compile a copy of `_run` for that one value
    return _run(space, landlord, space.hands[LANDLORD], cover or lead, counts)


@helper
def _after_answer(counts: int, family: int, answer: int) -> int:
    left: int = counts | (counts >> SIZE[family] if answer else 0)
    return left | (counts >> 4 | counts >> 2 if IS_BOMB[answer] else 0)


@recursive
def _run(space: Workspace, seat: int, hand: int, over: int, counts: int) -> int:
    """Enemies give their strongest answer, and keep it. Bit n of `counts`: one may have n cards left."""
    space.glances_left -= 1
    if space.glances_left < 0:
        return 0
    first, second = enemies_of(space, seat)
    for start, end in places_of_answers(space, seat, over):
        for place in range(end - 1, start - 1, -1):
            cards, family = space.tallies[seat, place], space.families[seat, place]
            if not holds(hand, cards):
                continue
            if cards == hand:
                return int(family)
            answer = strongest_answer(first, second, family)
            left = _after_answer(counts, family, answer)
            if not left & 1 and _run(space, seat, hand - cards, answer, left):
                return int(family)
    return 0


@helper
def cost_of(space: Workspace, seat: int, place: int, over: int, played_by: int) -> int:
    """Cheaper moves are tried first."""
    cost: int = space.burdens[seat, space.parts[seat] - space.steps[seat, place]]
    if place == PASS:
        return cost + 80  # it leaves the others a free hand, so a proof that starts with it is large
    family, (first, second) = space.families[seat, place], enemies_of(space, seat)
    by_first, by_second = rival_ranks(first, family), rival_ranks(second, family)
    cost += 3 * (by_first.bit_count() + by_second.bit_count())  # each is a branch to be searched
    if not by_first | by_second:
        cost -= 5 if over == LEAD else 10
    elif (by_first and size_of(first) == SIZE[family]) or (by_second and size_of(second) == SIZE[family]):
        cost += 200
    elif rival_ranks(space.hands[seat] - space.tallies[seat, place], family) > by_first | by_second:
        cost -= 5
    if over != LEAD:
        return cost + 15 * (LANDLORD not in (seat, played_by))
    partner = partner_of(space, seat)
    feeds = size_of(partner) == SIZE[family] and rival_ranks(partner, family) > 0
    return cost + int(LOWEST[family] - 8 * SIZE[family]) - 30 * feeds


@helper
def fails_too(space: Workspace, seat: int, place: int, failed: int, answered_by: int) -> bool:
    """Whether a move differs from one that failed only by giving up higher cards in place of loose ones.

    It leaves a worse hand, unless the partner has a card between the two and could have been fed.
    """
    hand, cards, tried = space.hands[seat], space.tallies[seat, place], space.tallies[seat, failed]
    if cards <= tried:
        return False
    change = cards - tried
    low, high = highest_bit(change & -change) >> 2, highest_bit(change + (change >> 1)) >> 2
    count, links = count_of(hand, low), space.links[seat, space.parts[seat]]
    if change != (count << 4 * high) - (count << 4 * low) or max(count, count_of(hand, high)) > 2:
        return False
    family, tried_family = space.families[seat, place], space.families[seat, failed]
    return bool(
        (family == tried_family or (cards == count << 4 * high and high < answered_by))
        and not count_of(links | links << 4, low)
        and not (high >= SMALL_JOKER and holds(hand, BODY[ROCKET]))
        and not partner_of(space, seat) & (16 << 4 * high) - (16 << 4 * low)
    )
