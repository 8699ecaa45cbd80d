"""How long an ending lasts, when the side that wins hurries and the other holds out.

A length is a number of turns, passes included. The search for who wins prunes this one.
"""

from typing import NamedTuple

import numpy as np

from engine.doudizhu.computer.kernels.play_arrays import BODY, FAMILY, PASS, TALLY, holds
from engine.doudizhu.computer.kernels.position import LANDLORD, PLAYED_BY, TO_BEAT, TURN
from engine.doudizhu.computer.kernels.solver.memory import key_of, mix
from engine.doudizhu.computer.kernels.solver.search import (
    LOST,
    UNKNOWN,
    WON,
    list_next_choice,
    move,
    put_costs,
    search,
    take_cheapest,
)
from engine.doudizhu.computer.kernels.solver.workspace import (
    GOOD_MOVES,
    MOST_PARTS,
    MOST_TURNS,
    Workspace,
    load,
    untouched,
)
from engine.learned.jit import Ints, helper, kernel, recursive

_NO, _YES = 0, 1
_BOUNDS = 1 << 17
_KEY, _AT_LEAST, _AT_MOST = range(3)


class Notes(NamedTuple):
    bounds: Ints  # on the lengths of positions already searched
    good_moves: Ints  # the cards that last decided a hand's search, plus 1
    fewest_plays: Ints  # by seat and part


def new_notes() -> Notes:
    return Notes(*(untouched(np.int64, *shape) for shape in ((_BOUNDS, 3), (GOOD_MOVES,), (3, MOST_PARTS))))


@kernel
def judge_plays(
    space: Workspace, notes: Notes, position: Ints, plays: Ints, outcomes: Ints, reserve: int, by_length: bool
) -> int:
    """Writes each play's outcome for the side that makes it, and returns which is best.

    That is the quickest win or else the slowest loss, as far as the work left can tell. The `reserve` of
    work is only for finding out whether anything wins.
    """
    load(space, position)
    seat, table = position[TURN], (position[TO_BEAT], position[PLAYED_BY])
    places, depth = space.moves[0], int(np.int64(1))  # a plain 1 would compile a second copy of each search
    best = wins = 0
    space.work_left += reserve
    for at in range(len(plays)):
        places[at] = _place_of(space, seat, plays[at])
        outcomes[at] = _outcome(space, seat, table, places[at], depth)
        if outcomes[at] == WON and not wins:
            best, space.work_left = at, space.work_left - reserve
        wins += outcomes[at] == WON
    if not wins:
        space.work_left -= reserve
    if wins == 1 or not by_length:
        return best

    _count_fewest_plays(space, notes.fewest_plays)
    winner = _side(seat) if wins else 1 - _side(seat)
    turns, at = depth, best
    # Winners try every move at each length. Losers go on with one move until it ends, and then try the next.
    while at < len(plays):
        ends = _NO
        if not wins or outcomes[at] == WON:
            ends = _ends_within(space, notes, seat, table, places[at], winner, turns, depth)
        if ends == UNKNOWN:
            break
        if wins and ends == _YES:
            return at
        if wins:
            at = (at + 1) % len(plays)
            turns += at == best
        elif ends == _YES:
            at += 1
        else:
            best, turns = at, turns + 1
    return best


@recursive
def _ends_within(
    space: Workspace,
    notes: Notes,
    seat: int,
    table: tuple[int, int],
    place: int,
    winner: int,
    turns: int,
    depth: int,
) -> int:
    """Whether the winning side can go out within so many turns, of which this move is the first."""
    if space.tallies[seat, place] == space.hands[seat]:
        return int(_side(seat) == winner)
    over, played_by = _table_after(space, seat, table, place)
    move(space, seat, place, -1)
    ends = _NO
    if _soonest(space, notes, seat + 1, winner) < turns:
        turn, over, count = list_next_choice(space, (seat + 1) % 3, over, played_by, space.moves[depth])
        turns -= (turn - seat + 2) % 3 + 1
        table, key = (over, played_by), key_of(space, turn, over, played_by, 0)
        known = notes.bounds[key >> 42 & _BOUNDS - 1]
        at_least, at_most = _soonest(space, notes, turn, winner), MOST_TURNS
        if known[_KEY] == key ^ winner:
            at_least, at_most = max(at_least, known[_AT_LEAST]), known[_AT_MOST]
        elif at_least <= turns and _side(seat) == winner != _winner(space, turn, table, depth + 1):
            at_least = MOST_TURNS  # the move throws the win away
        space.work_left -= 1
        ends = int(turns >= at_most) if space.work_left >= 0 else UNKNOWN
        if ends == _NO and turns >= at_least:
            replies, good = space.moves[depth, :count], mix(mix(space.hands[turn]) ^ over) & GOOD_MOVES - 1
            put_costs(space, turn, over, played_by, replies, notes.good_moves[good])
            no_luck = _NO if _side(turn) == winner else _YES
            for _ in range(count):
                reply = take_cheapest(replies)
                ends = _ends_within(space, notes, turn, table, reply, winner, turns, depth + 1)
                if ends != no_luck:
                    notes.good_moves[good] = space.tallies[turn, reply] + 1
                    break
            if ends != UNKNOWN:
                known[_KEY] = key ^ winner
                known[_AT_LEAST], known[_AT_MOST] = (at_least, turns) if ends else (turns + 1, at_most)
    move(space, seat, place, 1)
    return ends


@helper
def _side(seat: int) -> int:
    return int(seat == LANDLORD)


@helper
def _winner(space: Workspace, turn: int, table: tuple[int, int], depth: int) -> int:
    """The side, or UNKNOWN."""
    none = int(np.int64(0))
    result = search(space, turn, table[0], table[1], (none, none, none), depth)
    return UNKNOWN if result == UNKNOWN else result & 1


@helper
def _outcome(space: Workspace, seat: int, table: tuple[int, int], place: int, depth: int) -> int:
    if space.tallies[seat, place] == space.hands[seat]:
        return WON
    move(space, seat, place, -1)
    winner = _winner(space, (seat + 1) % 3, _table_after(space, seat, table, place), depth)
    move(space, seat, place, 1)
    return UNKNOWN if winner == UNKNOWN else WON if winner == _side(seat) else LOST


@helper
def _table_after(space: Workspace, seat: int, table: tuple[int, int], place: int) -> tuple[int, int]:
    """The family to beat, and who played it."""
    return table if place == PASS else (space.families[seat, place], seat)


@helper
def _place_of(space: Workspace, seat: int, play: int) -> int:
    place: int = PASS if play == PASS else space.first_place[seat, FAMILY[play]]
    while space.tallies[seat, place] != TALLY[play]:
        place += 1
    return place


@helper
def _soonest(space: Workspace, notes: Notes, turn: int, winner: int) -> int:
    """The turns that a winner would need, playing at every one."""
    soonest = MOST_TURNS
    for seat in range(3):
        if space.hands[seat] and _side(seat) == winner:
            soonest = min(soonest, (seat - turn) % 3 + 3 * notes.fewest_plays[seat, space.parts[seat]] - 2)
    return soonest


@helper
def _count_fewest_plays(space: Workspace, fewest: Ints) -> None:
    for seat in range(3):
        parts = space.parts[seat] + 1
        for part in range(1, parts):
            fewest[seat, part] = MOST_TURNS
        for place in range(1, space.first_place[seat, len(BODY)]):
            cards, step = space.tallies[seat, place], space.steps[seat, place]
            for part in range(step, parts):
                if holds(space.part_tallies[seat, part], cards):
                    fewest[seat, part] = min(fewest[seat, part], fewest[seat, part - step] + 1)
