"""A hand's moves: a play of every kind and power that it can make, with as few wild cards as will do."""

from engine.guandan.tactics.codes import (
    FOUR_JOKERS,
    FULL_HOUSE,
    JOKERS,
    LEAD,
    LEVEL_CARD,
    ONE_WILD,
    PASS,
    POWERS,
    RUN_PLAY,
    RUNS,
    SMALL_JOKER,
    SUITED,
    WILD,
    Ints,
    at_least,
    beats,
    count_of,
    lowest,
    set_play,
    spent_on_run,
    suits_after,
)
from engine.guandan.tactics.planning import HAND_COLUMNS, REST, SUITS, TALLY, exactly

PLAY = HAND_COLUMNS  # a move is the hand that it leaves, and then its play
MOVE_COLUMNS = PLAY + 1
MOST_MOVES = 256
PAIRS_TRIED = 3  # with each trio, in a full house


def list_moves(hand: Ints, over: int, level: int, moves: Ints) -> int:
    """Write out the moves, without their plans, and return how many there are. A pass comes first."""
    tally, suits = int(hand[TALLY]), int(hand[SUITS])
    count = 0 if over == LEAD else _add(moves, 0, PASS, tally, suits)
    wilds = tally >> 4 * WILD
    for power in range(POWERS):
        for copies in range(1, count_of(tally, power) + wilds + 1):
            play, spent = set_play(copies, power), _spent_on_set(tally, power, copies)
            if spent and beats(play, over):
                count = _add(moves, count, play, tally - spent, suits)
            if spent and copies == 3 and beats(FULL_HOUSE << 4 | power, over):
                count = _add_full_houses(moves, count, hand, power, tally - spent)
    for run in range(RUNS):
        play = int(RUN_PLAY[run])
        spent = spent_on_run(tally, suits, run, level) if beats(play, over) else 0
        if spent:
            count = _add(moves, count, play, tally - spent, suits_after(suits, run, level))
    if count_of(tally, SMALL_JOKER) + count_of(tally, SMALL_JOKER + 1) == 4:
        count = _add(moves, count, JOKERS << 4, tally - FOUR_JOKERS, suits)
    return count


def _add(moves: Ints, count: int, play: int, tally: int, suits: int) -> int:
    moves[count, PLAY], moves[count, TALLY], moves[count, SUITS] = play, tally, suits
    return count + 1


def _spent_on_set(tally: int, power: int, copies: int) -> int:
    held = min(count_of(tally, power), copies)
    wilds = tally >> 4 * WILD if power == LEVEL_CARD or (held and power < SMALL_JOKER) else 0
    return (held << 4 * power) + (copies - held) * ONE_WILD if copies - held <= wilds else 0


def _add_full_houses(moves: Ints, count: int, hand: Ints, trio: int, left: int) -> int:
    """With the pairs that are best spared: those of the plan, then other pairs, then whatever will do."""
    tried, last = 1 << 4 * trio, count + PAIRS_TRIED
    with_wild_cards = at_least(left, 1) & SUITED | 1 << 4 * LEVEL_CARD
    for powers in (exactly(int(hand[REST]), 2), exactly(left, 2), at_least(left, 2), with_wild_cards):
        while powers & ~tried and count < last:
            power = lowest(powers & ~tried)
            tried, pair = tried | 1 << 4 * power, _spent_on_set(left, power, 2)
            if pair:
                count = _add(moves, count, FULL_HOUSE << 4 | trio, left - pair, int(hand[SUITS]))
    return count
