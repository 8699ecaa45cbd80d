"""Seats a round: nobody meets anyone twice, computers are shared out, and otherwise neighbours meet.

Tables of three or more are beyond any matching algorithm, so this improves a seating one swap at a time.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, combinations, permutations
from math import ceil
from random import Random
from typing import TypeAlias

Chairs: TypeAlias = tuple[int | None, ...]  # by seat, an account or a computer

USUAL_TABLE = 5  # in a game that allows a choice

_REPEAT, _COMPUTER_AGAIN = 10**9, 10**6  # each outweighs everything after it, the last being standing
_NEIGHBOURS = 15
_MOST_TRIALS = 40_000  # in a small field with many rounds, no seating is free of faults


def pair(
    ranked: Sequence[int], past: Iterable[Chairs], seats: range, duplicate: bool, rng: Random
) -> list[Chairs]:
    """`ranked` are accounts, the leader first. Duplicate needs two tables at least, all of one size."""
    count = ceil(len(ranked) / min(max(seats), max(USUAL_TABLE, min(seats))))
    count = max(count, min(2, len(ranked))) if duplicate else count
    people = [(len(ranked) + count - 1 - table) // count for table in range(count)]
    sizes = [max(people[0] if duplicate else each, min(seats)) for each in people]
    return _seated(ranked, past, people, sizes, rng)


def pair_teams(
    ranked: Sequence[int],
    partners: Mapping[int, int],
    past: Sequence[Chairs],
    teams: Sequence[Sequence[int]],
    duplicate: bool,
    rng: Random,
) -> list[Chairs]:
    """For two teams of two, whose seats `teams` gives. Whoever has no partner here is given one."""
    pairs = {who: partners[who] for who in ranked if partners.get(who) in ranked}
    singles = [who for who in ranked if who not in pairs]
    tables = max(ceil(len(ranked) / 4), 2 if duplicate else 1)
    computers = 4 * tables - len(ranked)
    alone = min(computers, len(singles))  # so many have a computer for a partner
    people = [2] * ((len(singles) - alone) // 2) + [1] * alone
    past_teams = [tuple(chairs[seat] for seat in seats) for chairs in past for seats in teams]
    made = _seated(singles, past_teams, people, [2] * len(people), rng) if singles else []
    sides = [*made, *(tuple(rng.sample(each, 2)) for each in pairs.items() if each[0] < each[1])]

    # A side is then seated like one player, by the name of its better placed.
    by_leader = {min(filter(None, side), key=ranked.index): side for side in sides}
    leader_of = {who: leader for leader, side in by_leader.items() for who in side if who}
    met: list[Chairs] = [tuple({leader_of[who] for who in chairs if who in leader_of}) for chairs in past]
    met += [
        (leader, None) for chairs in past for leader in _faced_computers(chairs, teams) & by_leader.keys()
    ]
    with_computer = tuple(leader for leader, side in by_leader.items() if None in side)
    # Those are kept from each other or, if a whole side is computers, from that.
    met += [with_computer] if alone == computers else [(leader, None) for leader in with_computer]
    seated = pair(sorted(by_leader, key=ranked.index), met, range(2, 3), duplicate, rng)
    return [_in_seats([by_leader[who] if who else (None, None) for who in two], teams) for two in seated]


def _faced_computers(chairs: Chairs, teams: Sequence[Sequence[int]]) -> set[int | None]:
    return set() if all(any(chairs[seat] for seat in seats) for seats in teams) else set(chairs)


def _in_seats(sides: Sequence[Chairs], teams: Sequence[Sequence[int]]) -> Chairs:
    by_seat = dict(zip(chain(*teams), chain(*sides), strict=True))
    return tuple(by_seat[seat] for seat in sorted(by_seat))


def _seated(
    ranked: Sequence[int], past: Iterable[Chairs], people: Sequence[int], sizes: Sequence[int], rng: Random
) -> list[Chairs]:
    """At tables of these sizes, with so many people at each."""
    seating = _Seating(ranked, past, people, sizes)
    seating.improve(rng)
    return [
        tuple(rng.sample([*(ranked[rank] for rank in table), *[None] * (size - len(table))], size))
        for table, size in sorted(zip(seating.tables, sizes, strict=True), key=lambda each: min(each[0]))
    ]


class _Seating:
    """It knows players by their rank."""

    def __init__(
        self, ranked: Sequence[int], past: Iterable[Chairs], people: Sequence[int], sizes: Sequence[int]
    ) -> None:
        rank_of = {account: rank for rank, account in enumerate(ranked)}
        self._met: Counter[tuple[int, ...]] = Counter()
        self._computers_met = [0] * len(ranked)
        for chairs in past:
            ranks = [rank_of[account] for account in chairs if account is not None and account in rank_of]
            self._met.update(permutations(ranks, 2))
            for rank in ranks:
                self._computers_met[rank] += chairs.count(None)
        self._computers = [size - count for size, count in zip(sizes, people, strict=True)]
        self._table_of = [table for table, count in enumerate(people) for _ in range(count)]
        self.tables: list[list[int]] = [[] for _ in people]
        for rank, table in enumerate(self._table_of):
            self.tables[table].append(rank)
        self._costs = [self._cost(table, ranks) for table, ranks in enumerate(self.tables)]
        self._trials = 0

    def improve(self, rng: Random) -> None:
        """From a dead end it is shaken, and the best seating found is kept."""
        by_computers = sorted((self._computers[table] for table in self._table_of), reverse=True)
        unavoidable = sum(n * met for n, met in zip(by_computers, sorted(self._computers_met), strict=True))
        best: tuple[int, list[list[int]]] | None = None
        while not best or (best[0] // _COMPUTER_AGAIN > unavoidable and self._trials < _MOST_TRIALS):
            for _ in range(3 if best else 0):
                one, other = rng.choices(range(len(self._table_of)), k=2)
                self._swap(one, other, only_if_better=False)
            while self._sweep():
                pass
            if not best or sum(self._costs) < best[0]:
                best = sum(self._costs), list(self.tables)
        self.tables = best[1]

    def _sweep(self) -> bool:
        swapped, count = False, len(self._table_of)
        for one in range(count):
            at_fault = self._costs[self._table_of[one]] >= _COMPUTER_AGAIN
            for other in range(count) if at_fault else range(one + 1, min(one + _NEIGHBOURS, count)):
                swapped |= self._swap(one, other)
        return swapped and self._trials < _MOST_TRIALS

    def _swap(self, one: int, other: int, only_if_better: bool = True) -> bool:
        self._trials += 1
        here, there = self._table_of[one], self._table_of[other]
        if here == there:
            return False
        first = [other if rank == one else rank for rank in self.tables[here]]
        second = [one if rank == other else rank for rank in self.tables[there]]
        costs = self._cost(here, first), self._cost(there, second)
        if only_if_better and sum(costs) >= self._costs[here] + self._costs[there]:
            return False
        self.tables[here], self.tables[there] = first, second
        self._costs[here], self._costs[there] = costs
        self._table_of[one], self._table_of[other] = there, here
        return True

    def _cost(self, table: int, ranks: list[int]) -> int:
        cost = sum(_REPEAT * self._met.get((a, b), 0) + abs(a - b) for a, b in combinations(ranks, 2))
        if computers := self._computers[table]:
            cost += _COMPUTER_AGAIN * computers * sum(self._computers_met[rank] for rank in ranks)
        return cost
