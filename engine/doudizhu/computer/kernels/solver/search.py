"""Who wins, when all three see every hand and play their best.

A side may also be asked to win with the score doubled so many more times, by anybody's bombs or by its
spring. Its enemies then count as the winners if it falls short.
"""

from typing import TypeAlias

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import (
    BODY,
    IS_BOMB,
    LEAD,
    LOWEST,
    MOST_PLAYS,
    PASS,
    RANK_COUNT,
    RIVAL_COUNT,
    ROCKET,
    holds,
    size_of,
)
from engine.doudizhu.computer.kernels.position import (
    BOMBS,
    LANDLORD,
    PLAYED_BY,
    RESULT,
    TO_BEAT,
    TURN,
    are_enemies,
    plays_to_stop_spring,
)
from engine.doudizhu.computer.kernels.solver.answers import places_of_answers, ranks_with
from engine.doudizhu.computer.kernels.solver.memory import key_of, mix, recall, remember
from engine.doudizhu.computer.kernels.solver.shortcuts import cost_of, fails_too, quick_answer, quick_win
from engine.doudizhu.computer.kernels.solver.workspace import GOOD_MOVES, Workspace, load
from engine.learned.jit import Ints, helper, kernel, recursive

UNKNOWN, LOST, WON = -1, 0, 1

Goal: TypeAlias = tuple[int, int, int]
"""The doublings still owed; a seat of the side that owes them; the plays that would stop its spring."""

_ANY_RANK = RANK_COUNT << 1
_PLACE = MOST_PLAYS - 1  # the bits of a move that hold its place
_DONE = 1 << 40  # in place of a move that need not be tried


@kernel
def solve(space: Workspace, positions: Ints, seat: int, doublings: int, outcomes: Ints) -> None:
    """Whether this seat's side wins each position, with so many doublings in all, past ones included."""
    for row in range(len(positions)):
        position = positions[row]
        goal = _goal(doublings - position[BOMBS], seat, plays_to_stop_spring(position, seat))
        if position[RESULT]:
            result = _going_out(LANDLORD if position[RESULT] > 0 else 1, goal)
        else:
            load(space, position)
            depth = int(np.int64(0))  # a plain 0 would compile a copy of the search for that one value
            result = search(space, position[TURN], position[TO_BEAT], position[PLAYED_BY], goal, depth)
        outcomes[row] = UNKNOWN if result == UNKNOWN else result & 1 == _win_for(seat)


@recursive
def search(space: Workspace, seat: int, over: int, played_by: int, goal: Goal, depth: int) -> int:
    """The lowest bit says that the landlord wins. Above it is the rank of the answer that wins the trick
    back, if the play on the table loses: any other play below that rank would meet the same answer.
    """
    if _out_of_reach(space, goal):
        return _ANY_RANK | 1 - _win_for(goal[1])
    seat, over, count = list_next_choice(space, seat, over, played_by, space.moves[depth])
    moves, win = space.moves[depth, :count], _win_for(seat)
    family = _winning_last_play(space, seat, goal, moves)
    if family:
        return _won_by(family, seat)
    key = key_of(space, seat, over, played_by, goal[0] << 4 | goal[1] << 2 | goal[2])
    known = recall(space, key)
    if known >= 0:
        return known
    space.work_left -= 1
    if space.work_left < 0:
        return UNKNOWN
    family = quick_win(space, seat, over) if not goal[0] or are_enemies(seat, goal[1]) else 0
    if family:
        return remember(space, key, _won_by(family, seat))

    result = _ANY_RANK | 1 - win
    trick = over << 2 | (played_by if over else seat)
    good_move = mix(mix(space.hands[seat]) ^ trick << 2 ^ seat) & GOOD_MOVES - 1
    put_costs(space, seat, over, played_by, moves, space.good_moves[good_move])
    for _ in range(count):
        place = take_cheapest(moves)
        if place < 0:
            break
        cards, family = space.tallies[seat, place], space.families[seat, place]
        if cards == space.hands[seat]:  # it would go out with doublings owed
            continue
        if not goal[0] and over == LEAD and _drop_answered_leads(space, seat, moves, family):
            continue
        move(space, seat, place, -1)
        table, owner = (family, seat) if family else (over, played_by)
        reply = search(space, (seat + 1) % 3, table, owner, _after(goal, seat, family), depth + 1)
        move(space, seat, place, 1)
        if reply == UNKNOWN:
            return UNKNOWN
        if reply & 1 == win:
            space.good_moves[good_move] = cards + 1
            return remember(space, key, _won_by(family, seat) if family else reply)
        if family:
            _drop_worse_moves(space, seat, moves, place, reply >> 1)
        else:
            result = reply
    return remember(space, key, result)


@helper
def _win_for(seat: int) -> int:
    return WON if seat == LANDLORD else LOST


@helper
def _goal(owed: int, seat: int, to_stop_spring: int) -> Goal:
    return (owed, min(seat, 1), to_stop_spring) if owed > 0 else (0, 0, 0)


@helper
def _after(goal: Goal, seat: int, family: int) -> Goal:
    owed, side, to_stop_spring = goal
    stops = family != PASS and are_enemies(seat, side)
    return _goal(owed - IS_BOMB[family], side, max(0, to_stop_spring - stops))


@helper
def _going_out(seat: int, goal: Goal) -> int:
    """The result, for the landlord, of this seat's playing its last cards."""
    owed, side, to_stop_spring = goal
    falls_short = owed > min(to_stop_spring, 1) and not are_enemies(seat, side)
    return _win_for(seat) ^ falls_short


@helper
def _out_of_reach(space: Workspace, goal: Goal) -> bool:
    if not goal[0]:
        return False
    doublings = min(goal[2], 1)
    for hand in space.hands:
        doublings += size_of(ranks_with(hand, 4) >> 3) + holds(hand, BODY[ROCKET])
    return doublings < goal[0]


@helper
def _won_by(family: int, seat: int) -> int:
    return (_ANY_RANK if IS_BOMB[family] else int(LOWEST[family]) << 1) | _win_for(seat)


@helper
def _winning_last_play(space: Workspace, seat: int, goal: Goal, moves: Ints) -> int:
    for place in moves:
        if space.tallies[seat, place] == space.hands[seat]:
            family: int = space.families[seat, place]
            return family if _going_out(seat, _after(goal, seat, family)) == _win_for(seat) else 0
    return 0


@helper
def list_next_choice(
    space: Workspace, seat: int, over: int, played_by: int, moves: Ints
) -> tuple[int, int, int]:
    """Goes past those who can only pass. Returns the seat, what it faces, and its number of moves."""
    while True:
        over, count = LEAD if played_by == seat else over, 0
        for start, end in places_of_answers(space, seat, over):
            for place in range(start, end):
                moves[count] = place
                count += holds(space.hands[seat], space.tallies[seat, place])
        if count:
            moves[count] = PASS
            return seat, over, count + (over != LEAD)
        seat = (seat + 1) % 3


@helper
def put_costs(space: Workspace, seat: int, over: int, played_by: int, moves: Ints, good_cards: int) -> None:
    """Above each move's place. What won last time comes first, which keeps a proof small."""
    for at in range(len(moves)):
        won_before = space.tallies[seat, moves[at]] == good_cards - 1
        favour = (50 if seat == LANDLORD else 100) * won_before
        moves[at] += (cost_of(space, seat, moves[at], over, played_by) - favour) * MOST_PLAYS


@helper
def take_cheapest(moves: Ints) -> int:
    """Its place, or -1 if none is left."""
    cheapest, best = _DONE, 0
    for at in range(len(moves)):
        if moves[at] < cheapest:
            cheapest, best = moves[at], at
    if cheapest == _DONE:
        return -1
    moves[best] = _DONE
    return cheapest & _PLACE


@helper
def move(space: Workspace, seat: int, place: int, sign: int) -> None:
    space.hands[seat] += sign * space.tallies[seat, place]
    space.parts[seat] += sign * space.steps[seat, place]


@helper
def _drop_worse_moves(space: Workspace, seat: int, moves: Ints, failed: int, answered_by: int) -> None:
    for at in range(len(moves)):
        if moves[at] != _DONE and fails_too(space, seat, moves[at] & _PLACE, failed, answered_by):
            moves[at] = _DONE


@helper
def _drop_answered_leads(space: Workspace, seat: int, moves: Ints, lead: int) -> bool:
    """Whether a peasant's lead loses at a glance. If so, so do those of its kind below the same answer."""
    answer = quick_answer(space, seat, lead) if seat != LANDLORD else 0
    end = min(answer, lead + 1 + RIVAL_COUNT[lead])
    for at in range(len(moves) if answer else 0):
        if moves[at] != _DONE and lead <= space.families[seat, moves[at] & _PLACE] < end:
            moves[at] = _DONE
    return answer > 0
