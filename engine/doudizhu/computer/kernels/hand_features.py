"""Features of one hand. Each writer fills `out` from place `at`, and most return the next free place."""

from engine.doudizhu.computer.kernels.planning import plan
from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    FIRST_PLAY,
    OF_A_KIND,
    RANK_COUNT,
    RIVAL_COUNT,
    ROCKET,
    SIZE,
    SMALL_JOKER,
    SOFT_BOMB,
    TALLY,
    count_of,
    holds,
    nth_answer,
    size_of,
)
from engine.doudizhu.computer.kernels.threats import Holding, chance_of_bomb, risk_of
from engine.doudizhu.computer.kernels.wild_cards import WILDS, at_face_value
from engine.learned.jit import Floats, helper

_RUNS_OUT = 117  # the place, in a hand, of the chance that all of its plays but one will hold


@helper
def write_cards(out: Floats, at: int, tally: int) -> int:
    for rank in range(RANK_COUNT):
        for copy in range(4 if rank < SMALL_JOKER else 1):
            out[at] = count_of(tally, rank) > copy
            at += 1
    return at


@helper
def write_wilds(out: Floats, at: int, tally: int) -> int:
    for copy in range(4):
        out[at + copy] = tally >> WILDS > copy
    return at + 4


@helper
def write_card_count(out: Floats, at: int, count: int) -> int:
    for most in (1, 2, 3, 4, 5, 7, 10):
        out[at] = 0 < count <= most
        at += 1
    out[at] = count / 12
    return at + 1


@helper
def write_hand(out: Floats, at: int, hand: int, enemy: Holding, other: Holding) -> tuple[int, int]:
    """The cards, and how their plan stands up to the enemies. Also returns the plan's burden."""
    burden, rest, chains, named = plan(hand)
    rest, named = at_face_value(rest, enemy[5]), at_face_value(named, enemy[5])
    at = write_card_count(out, write_cards(out, at, named), size_of(hand))
    loose, kinds, at = at, at + 28, at + 42
    plays = beatable = 0
    risks, worst, second_worst = 0.0, 0.0, 0.0
    rocket = ROCKET if holds(rest, BODY[ROCKET]) else 0
    families = (*chains, rocket)
    for place in range(RANK_COUNT + len(families)):
        if place < RANK_COUNT:
            kind = count_of(rest - BODY[rocket], place)
            family = SOFT_BOMB + place if kind == 4 > count_of(hand, place) else OF_A_KIND[kind, place]
        else:
            family = families[place - RANK_COUNT]
            kind = 4 if family == ROCKET else 5
        if family:
            risk = risk_of(family, enemy, other)
            plays, beatable, risks = plays + 1, beatable + (risk > 0 and kind != 4), risks + risk
            worst, second_worst = max(worst, risk), max(second_worst, min(worst, risk))
            out[kinds + 2 * kind - 2] += risk / 2
            out[kinds + 2 * kind - 1] += (1 - risk) * (1 if kind == 4 else 0.5)
            if kind <= 2:
                out[loose + (kind - 1) * RANK_COUNT + place] = 1
    _top_cards(out, kinds + 10, named, enemy, other)
    for most in range(1, 7):
        out[at + most - 1] = plays <= most
    out[at + 6], out[at + 7], out[at + 8] = plays / 5, burden / 60, (2 * risks - plays) / 4
    out[at + 9], out[at + 10], out[at + 11] = beatable == 0, beatable <= 1, beatable <= 2
    out[at + 12], out[at + 13] = 1 - worst, 1 - second_worst
    return at + 14, burden


@helper
def _top_cards(out: Floats, at: int, hand: int, enemy: Holding, other: Holding) -> None:
    """How safe the best single, pair and trio are, plan or no plan, and how many singles cannot be beaten."""
    for width in range(1, 4):
        for rank in range(RANK_COUNT - 1, -1, -1):
            if count_of(hand, rank) >= width:
                out[at + width - 1] = 1 - risk_of(OF_A_KIND[width, rank], enemy, other)
                break
    for rank in range(RANK_COUNT - 1, -1, -1):
        out[at + 3] += count_of(hand, rank) / 3
        if count_of(enemy[1] + enemy[2] + other[1] + other[2], rank):
            break


@helper
def write_follow_through(
    out: Floats, at: int, left: int, family: int, risk: float, enemy: Holding, other: Holding
) -> None:
    """Whether the hand can take this trick back if the play is beaten, and run out if it is not."""
    for answer in range(RIVAL_COUNT[family] - 1, -1, -1):
        cover = nth_answer(family, answer)
        if holds(left, BODY[cover]) and SIZE[cover] <= size_of(left):
            out[at] = risk * (1 - risk_of(cover, enemy, other))
            out[at + 1] = out[at] * (SIZE[family] > 2)
            out[at + 2] = risk * (plan(left - BODY[cover])[0] <= 22)
            break
    out[at + 3] = (1 - risk) * out[_RUNS_OUT]
    out[at + 4] = out[at + 3] ** 4 * (1 - chance_of_bomb(enemy)) * (1 - chance_of_bomb(other))
    out[at + 5] = (1 - risk) * (SIZE[family] > 2)


@helper
def write_best_answer(out: Floats, at: int, hand: int, over: int, enemy: Holding, other: Holding) -> None:
    """How much the least damaging answer lightens the hand, and whether it would win the trick."""
    lightest, best = 1 << 30, 0
    for answer in range(RIVAL_COUNT[over]):
        family = nth_answer(over, answer)
        if not holds(hand, BODY[family]):
            continue
        for play in range(FIRST_PLAY[family], FIRST_PLAY[family + 1]):
            if holds(hand, TALLY[play]):
                burden = plan(hand - TALLY[play])[0]
                if burden < lightest:
                    lightest, best = burden, family
    if best:
        out[at], out[at + 1] = (plan(hand)[0] - lightest) / 16, 1 - risk_of(best, enemy, other)
