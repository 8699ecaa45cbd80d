"""What the networks are shown. Each writer fills `out` from place `at`, and returns the next free place.

A situation and a move hold only what the player to move can see. An open position holds every hand.
"""

import numpy as np

from engine.doudizhu.computer.kernels.hand_features import (
    write_best_answer,
    write_card_count,
    write_cards,
    write_follow_through,
    write_hand,
    write_wilds,
)
from engine.doudizhu.computer.kernels.planning import plan
from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    DECK,
    FAMILY,
    IS_BOMB,
    LEAD,
    LOWEST,
    RANK_COUNT,
    ROCKET,
    SHAPE,
    SHAPE_COUNT,
    SIZE,
    SOFT_BOMB,
    SPAN,
    TALLY,
    count_of,
    holds,
    size_of,
)
from engine.doudizhu.computer.kernels.position import (
    BOTTOM,
    CLUMPED,
    FOR_POINTS,
    HAND,
    LANDLORD,
    LAST_LEAD,
    MOST_ROOM,
    PASSED_PAIR,
    PASSED_SINGLE,
    PLAYED,
    PLAYED_BY,
    ROOM,
    TO_BEAT,
    TURN,
    WILD,
    are_enemies,
    doublings_of,
    minds_the_cap,
)
from engine.doudizhu.computer.kernels.threats import NOBODY, chance_of_bomb, guessed, risk_of, seen
from engine.doudizhu.computer.kernels.wild_cards import NAMED_PLAY, WILDS, cards_of, family_of
from engine.learned.jit import Floats, Ints, helper, kernel

SITUATION_SIZE, MOVE_SIZE, OPEN_SIZE, DEALT_SIZE = 272, 168, 432, 128  # each rounded up
ANY_BOMB = 0  # the place, in an open position, that says whether the score can still double
AT_STAKE = -1  # there and in a situation: the doublings that may yet come, where the cap is minded
_SITUATION_MODE, _MOVE_MODE, _OPEN_MODE = 240, 160, 400  # where the inputs start that classic has no use for


def situations(positions: Ints) -> Floats:
    out = np.zeros((len(positions), SITUATION_SIZE), np.float32)
    _situations(positions, out)
    return out


def moves(positions: Ints, rows: Ints, plays: Ints) -> Floats:
    out = np.zeros((len(plays), MOVE_SIZE), np.float32)
    _moves(positions, rows, plays, out)
    return out


def open_positions(positions: Ints) -> Floats:
    out = np.zeros((len(positions), OPEN_SIZE), np.float32)
    _open_positions(positions, out)
    return out


def dealt_hands(hands: Ints) -> Floats:
    out = np.zeros((len(hands), DEALT_SIZE), np.float32)
    _dealt_hands(hands, out)
    return out


@kernel
def _dealt_hands(hands: Ints, table: Floats) -> None:
    for row in range(len(hands)):
        cards, unseen = size_of(hands[row]), DECK - hands[row]
        enemy = cards, 0, unseen, cards, size_of(unseen), 0, 0
        write_hand(table[row], 0, hands[row], enemy, enemy)


@kernel
def _situations(positions: Ints, table: Floats) -> None:
    for row in range(len(positions)):
        position, out = positions[row], table[row]
        me = position[TURN]
        first, second = others(me)
        unseen = position[HAND + first] + position[HAND + second]
        at = write_cards(out, 0, unseen)
        for seat in (first, second):
            at = _record(out, at, position, seat)
        for rank in range(RANK_COUNT if me != LANDLORD else 0):
            out[at + rank] = count_of(position[BOTTOM], rank)
        at += RANK_COUNT
        sizes = size_of(position[HAND + first]), size_of(position[HAND + second])
        at = write_card_count(out, at, min(sizes) if me == LANDLORD else sizes[0])
        at = write_card_count(out, at, sizes[1] if me == LANDLORD else 0)
        at = write_card_count(out, at, sizes[1] if me != LANDLORD else 0)
        at = _trick(out, at, position)
        out[at] = position[TO_BEAT] != LEAD and not are_enemies(me, position[PLAYED_BY])
        out[at + 1] = me == LANDLORD and sizes[0] == 1
        out[at + 2] = me == LANDLORD and sizes[0] == 2
        at = write_wilds(
            out, write_wilds(out, _mode(out, _SITUATION_MODE, position), unseen), position[HAND + me]
        )
        out[at], out[at + 1] = position[PLAYED + first] >> WILDS, position[PLAYED + second] >> WILDS
        out[at + 2] = position[BOTTOM] >> WILDS if me != LANDLORD else 0
        out[AT_STAKE] = _at_stake(position, position[HAND + me], unseen, 0)


@kernel
def _moves(positions: Ints, rows: Ints, plays: Ints, table: Floats) -> None:
    row, burden_before = -1, 0
    enemy = other_enemy = partner = NOBODY
    for move in range(len(plays)):
        position, out, family = positions[rows[move]], table[move], family_of(plays[move])
        me = position[TURN]
        hand, cards, named = position[HAND + me], cards_of(plays[move]), plays[move] & NAMED_PLAY
        kickers = TALLY[named] - BODY[FAMILY[named]]
        if rows[move] != row:
            row, burden_before = rows[move], plan(hand)[0]
            first, second = others(me)
            enemy, other = guessed(position, first), guessed(position, second)
            other_enemy, partner = (other, NOBODY) if me == LANDLORD else (NOBODY, other)
        at, burden = write_hand(out, 0, hand - cards, enemy, other_enemy)
        at = _play(out, at, family)
        out[at] = (burden - burden_before) / 16
        on_table = family or position[TO_BEAT]
        out[at + 1] = risk = risk_of(on_table, enemy, other_enemy)
        out[at + 2] = family and risk == 0
        out[at + 3] = risk_of(on_table, partner, NOBODY)
        out[at + 4] = risk if SIZE[on_table] in (enemy[0], other_enemy[0]) else 0  # it may let them go out
        out[at + 5] = SIZE[on_table] == partner[0]
        out[at + 6] = IS_BOMB[family] and position[FOR_POINTS]
        out[at + 7] = family and count_of(hand - cards, LOWEST[family]) > 0
        for rank in range(RANK_COUNT):
            out[at + 8] += count_of(kickers, rank) * rank / 12
            out[at + 9] += family and rank < LOWEST[family] and count_of(hand - cards, rank) > 0
        out[at + 9] /= 4
        if family:
            write_follow_through(out, at + 10, hand - cards, family, risk, enemy, other_enemy)
        at = write_wilds(out, _MOVE_MODE, hand - cards)
        out[at], out[at + 1], out[at + 2] = (
            cards >> WILDS,
            family >= SOFT_BOMB,
            doublings_of(position, family),
        )


@kernel
def _open_positions(positions: Ints, table: Floats) -> None:
    for row in range(len(positions)):
        position, out = positions[row], table[row]
        hands = seen(position, 0), seen(position, 1), seen(position, 2)
        at, over = ANY_BOMB + 1, position[TO_BEAT]
        for seat in range(3):
            enemies = (hands[1], hands[2]) if seat == LANDLORD else (hands[LANDLORD], NOBODY)
            at = write_hand(out, at, position[HAND + seat], enemies[0], enemies[1])[0]
            out[ANY_BOMB] = max(out[ANY_BOMB], chance_of_bomb(hands[seat]))
            out[at] = over != LEAD and risk_of(over, hands[seat], NOBODY) > 0
            at += 1
        at = _trick(out, at, position)
        for seat in range(3):
            if SIZE[over] > 1 and seat != position[PLAYED_BY]:
                enemies = (hands[1], hands[2]) if seat == LANDLORD else (hands[LANDLORD], NOBODY)
                write_best_answer(out, at + 2 * seat, position[HAND + seat], over, enemies[0], enemies[1])
        at = _mode(out, _OPEN_MODE, position)
        for seat in range(3):
            at = write_wilds(out, at, position[HAND + seat])
        out[AT_STAKE] = _at_stake(position, position[HAND], position[HAND + 1], position[HAND + 2])


@helper
def _mode(out: Floats, at: int, position: Ints) -> int:
    out[at], out[at + 1] = position[CLUMPED], position[TO_BEAT] >= SOFT_BOMB
    for doubling in range(MOST_ROOM):
        out[at + 2 + doubling] = position[ROOM] > doubling
    at += 2 + MOST_ROOM
    if position[WILD]:
        out[at + position[WILD] - 1] = 1
    return at + 13


@helper
def _at_stake(position: Ints, first: int, second: int, third: int) -> int:
    """The most doublings that these lots of cards could add."""
    if not minds_the_cap(position):
        return 0
    bombs = 0
    for cards in (first, second, third):
        bombs += holds(cards, BODY[ROCKET])
        for rank in range(RANK_COUNT):
            bombs += count_of(cards, rank) == 4
    most = bombs * doublings_of(position, ROCKET) + (first + second + third >> WILDS)
    return int(min(most, position[ROOM], MOST_ROOM))


@helper
def others(seat: int) -> tuple[int, int]:
    """An enemy first: the next peasant and the other, or the landlord and the partner."""
    return (1, 2) if seat == LANDLORD else (LANDLORD, 3 - seat)


@helper
def _play(out: Floats, at: int, family: int) -> int:
    """Its shape, size and rank; or, for family 0, that there is none."""
    out[at + (SHAPE[family] if family else SHAPE_COUNT)] = 1
    at += SHAPE_COUNT + 1
    out[at], out[at + 1] = SPAN[family] > 1, SIZE[family] / 6
    for rank in range(LOWEST[family]):
        out[at + 2 + rank] = 0.5
    return at + 1 + RANK_COUNT


@helper
def _trick(out: Floats, at: int, position: Ints) -> int:
    out[at + position[TURN]] = 1
    out[at + 3 + position[PLAYED_BY]] = position[TO_BEAT] != LEAD
    out[at + 6] = position[FOR_POINTS]
    out[at + 7 + position[TURN]] = position[TO_BEAT] == LEAD
    return _play(out, at + 10, position[TO_BEAT])


@helper
def _record(out: Floats, at: int, position: Ints, seat: int) -> int:
    """What a seat has played, last led and last let pass."""
    for rank in range(RANK_COUNT):
        count = count_of(position[PLAYED + seat], rank)
        out[at + rank], out[at + RANK_COUNT + rank] = count > 0, count / 3
    at += 2 * RANK_COUNT
    for passed in (position[PASSED_SINGLE + seat], position[PASSED_PAIR + seat]):
        for highest in (3, 7, 9, 10, 11, 12, 14):
            out[at] = passed and LOWEST[passed] <= highest
            at += 1
    lead = position[LAST_LEAD + seat]
    if lead:
        out[at + min(SHAPE[lead], 2) + 3 * (SPAN[lead] > 1)] = 1
    out[at + 6] = LOWEST[lead] / 12
    out[at + 7] = chance_of_bomb(guessed(position, seat))
    return at + 8
