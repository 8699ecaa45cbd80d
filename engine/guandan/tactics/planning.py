"""The lightest way to empty a hand: which runs to take out of it, and what is then left."""

import numpy as np

from engine.guandan.tactics.codes import (
    BOMB,
    EVERY_POWER,
    FLUSHES,
    FOUR_JOKERS,
    FULL_HOUSE,
    JOKERS,
    LEVEL_CARD,
    POWERS,
    RUN_PLAY,
    RUNS,
    SMALL_JOKER,
    SUITED,
    WILD,
    Ints,
    at_least,
    count_of,
    lowest,
    set_play,
    spent_on_run,
    suits_after,
)

# The columns of a hand. SUITS has a bit for each suit of each power. The rest is its plan: a byte for each
# run (its number plus 1), the tally that remains once the wild cards have joined it, and the whole burden.
TALLY, SUITS, PLANNED_RUNS, REST, BURDEN = range(5)
HAND_COLUMNS = 5
SCRATCH = (256, HAND_COLUMNS)
DETOUR = 110  # a run that adds more burden than this is not tried with further runs

# What a play costs to get rid of: about 100 for a low one, and less than nothing for one that wins a lead.
BURDENS = np.zeros((JOKERS + 1, 16), np.int64)
BURDENS[1, :15] = 125, 122, 119, 116, 112, 108, 104, 99, 93, 86, 77, 60, 30, 0, -55
BURDENS[2, :15] = 115, 112, 108, 104, 99, 94, 88, 81, 72, 61, 45, 15, -20, -45, -110
BURDENS[3:5, :13] = 105, 101, 96, 91, 85, 78, 70, 61, 50, 37, 20, -5, -30
BURDENS[5, :10] = 95, 90, 85, 79, 72, 64, 55, 44, 30, 5
BURDENS[6:8, :13] = np.arange(80, 2, -6)
BURDENS[BOMB:] = -np.array([[90], [120], [145], [160], [175], [185], [190], [195], [200]]) - np.arange(16)
BURDEN_OF = BURDENS.ravel()  # by play
_SET_BURDENS = np.array([[BURDEN_OF[set_play(n, power)] for n in range(11)] for power in range(POWERS)])


def plan(hand: Ints, level: int, scratch: Ints) -> None:
    """Fill in the plan of a hand that has its tally and suits."""
    tally, suits = int(hand[TALLY]), int(hand[SUITS])
    possible = 0  # the runs that the whole hand can make, kept at the far end of `scratch`
    for run in range(RUNS):
        if spent_on_run(tally, suits, run, level):
            possible += 1
            scratch[-possible, 0] = run
    hand[PLANNED_RUNS], hand[REST] = 0, with_wild_cards_placed(tally)
    hand[BURDEN] = burden_of_sets(int(hand[REST]))
    _note(scratch[0], tally, suits, 0, 1, 0)
    waiting = 1
    while waiting:
        waiting -= 1
        row = scratch[waiting]
        tally, suits, runs, first, so_far = int(row[0]), int(row[1]), int(row[2]), int(row[3]), int(row[4])
        for place in range(first, possible + 1):
            run = int(scratch[-place, 0])
            spent = spent_on_run(tally, suits, run, level)
            if not spent:
                continue
            rest, of_runs = with_wild_cards_placed(tally - spent), so_far + int(BURDEN_OF[RUN_PLAY[run]])
            burden, more_runs = of_runs + burden_of_sets(rest), runs << 8 | run + 1
            if burden < hand[BURDEN]:
                hand[PLANNED_RUNS], hand[REST], hand[BURDEN] = more_runs, rest, burden
            promising = burden < hand[BURDEN] + DETOUR * (1 + (run < FLUSHES))
            if promising and waiting < len(scratch) - RUNS:
                _note(
                    scratch[waiting], tally - spent, suits_after(suits, run, level), more_runs, place, of_runs
                )
                waiting += 1


def _note(row: Ints, tally: int, suits: int, runs: int, first: int, burden: int) -> None:
    row[0], row[1], row[2], row[3], row[4] = tally, suits, runs, first, burden


def with_wild_cards_placed(tally: int) -> int:
    """Each makes a bomb if it can. If not, it joins the lowest pair, single or bomb."""
    rest = tally & EVERY_POWER * 15
    for _ in range(tally >> 4 * WILD):
        powers = (
            exactly(rest, 3) or exactly(rest, 2) & SUITED or exactly(rest, 1) & SUITED or at_least(rest, 4)
        )
        rest += powers & -powers or 1 << 4 * LEVEL_CARD
    return rest


def exactly(tally: int, copies: int) -> int:
    return at_least(tally, copies) & ~at_least(tally, copies + 1)


def carried_pairs(rest: int) -> int:
    """The low pairs that go with the trios, in full houses."""
    pairs, carried = exactly(rest, 2) & (1 << 4 * LEVEL_CARD) - 1, 0
    for _ in range(exactly(rest, 3).bit_count()):
        carried, pairs = carried | pairs & -pairs, pairs & pairs - 1
    return carried


def burden_of_sets(rest: int) -> int:
    rest -= 2 * carried_pairs(rest)
    burden = 0
    if rest >> 4 * SMALL_JOKER == FOUR_JOKERS >> 4 * SMALL_JOKER:
        rest, burden = rest - FOUR_JOKERS, int(BURDEN_OF[JOKERS << 4])
    for power in range(POWERS):
        burden += int(_SET_BURDENS[power, count_of(rest, power)])
    return burden


def list_plan(hand: Ints, plays: Ints) -> int:
    """Write out the plays of a hand's plan, and return how many there are."""
    runs, rest, count = int(hand[PLANNED_RUNS]), int(hand[REST]), 0
    while runs:
        plays[count], runs, count = RUN_PLAY[(runs & 255) - 1], runs >> 8, count + 1
    if rest >> 4 * SMALL_JOKER == FOUR_JOKERS >> 4 * SMALL_JOKER:
        plays[count], rest, count = JOKERS << 4, rest - FOUR_JOKERS, count + 1
    carried = carried_pairs(rest)
    powers, houses = at_least(rest, 1) & ~carried, carried.bit_count()
    while powers:
        power, powers = lowest(powers), powers & powers - 1
        plays[count] = set_play(count_of(rest, power), power)
        if houses and count_of(rest, power) == 3:
            plays[count], houses = FULL_HOUSE << 4 | power, houses - 1
        count += 1
    return count
