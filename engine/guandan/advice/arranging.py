"""A hand as a player arranges it (理牌). The computers' planner does the search."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.cards import Cards
from engine.guandan.cards import LEVELS, RANKS, WILD, WILD_CARD
from engine.guandan.holding import Holding
from engine.guandan.plays import Form, Play, in_play_order, readings
from engine.guandan.tactics import codes, planning
from engine.guandan.tactics.codes import CARD_CODES, FLUSHES, POWERS, count_of, play_code

_A_TURN = 100  # in the planner's burdens
# With room for only so many drafts, the search of the worst hands still leaves a panel within 20 ms.
_SCRATCH = codes.RUNS + 12, planning.HAND_COLUMNS

planner = planning.plan  # until the computers are loaded, and put the same code here compiled


class _Run(NamedTuple):
    burden: int
    kind: int
    tally: int
    suited: Cards  # a straight flush's natural cards


class Plan:
    def __init__(self, hand: Cards, level: str) -> None:
        self._level = level
        self._loose, suits = codes.tally_of(hand, level), codes.suits_of(hand, level)
        found = np.array([self._loose, suits, 0, 0, 0])
        planner(found, LEVELS.index(level), np.empty(_SCRATCH, np.int64))
        self._burden, self._runs = int(found[planning.BURDEN]), list[_Run]()
        for run in (byte - 1 for byte in int(found[planning.PLANNED_RUNS]).to_bytes(8) if byte):
            suits = self._take_run(run, hand, suits)
        # It spends the plan's straight flushes last.
        self.holding = Holding(hand, level, keep=tuple(card for run in self._runs for card in run.suited))

    @cached_property
    def groups(self) -> tuple[Play, ...]:
        """The whole hand: bombs from the highest down, then the rest from the longest and highest."""
        plays = [self._as_played(cards, kind) for cards, kind in self._piles()]
        return tuple(sorted(plays, key=lambda play: in_play_order(play, self._level), reverse=True))

    def burden(self, play: Play | Form) -> float:
        """About a turn, less what the play does to win the lead back."""
        return int(planning.BURDEN_OF[play_code(play, self._level)]) / _A_TURN

    def damage(self, form: Form) -> float:
        """About how many turns are lost by making this play, beside playing the hand as it is arranged."""
        order = RANKS[self._level] + WILD
        wanted = {order.index(rank): form.ranks.count(rank) for rank in form.ranks}
        loose, kept = self._loose, 0
        for run in sorted(self._runs, reverse=True):  # the least useful is broken up first
            if any(count_of(run.tally, at) and count_of(loose, at) < count for at, count in wanted.items()):
                loose += run.tally
            else:
                kept += run.burden
        loose -= sum(count << 4 * at for at, count in wanted.items())
        return self.burden(form) + (kept + _burden_of_loose(loose) - self._burden) / _A_TURN

    def _take_run(self, run: int, hand: Cards, suits: int) -> int:
        """Returns the suits that it leaves."""
        level, play = LEVELS.index(self._level), int(codes.RUN_PLAY[run])
        tally, left = codes.spent_on_run(self._loose, suits, run, level), codes.suits_after(suits, run, level)
        suited = {
            card for card in hand if run < FLUSHES and (suits ^ left) >> CARD_CODES[self._level][card] & 1
        }
        self._runs.append(_Run(int(planning.BURDEN_OF[play]), play >> 4, tally, tuple(suited)))
        self._loose -= tally
        return left

    def _piles(self) -> Iterator[tuple[Cards, int]]:
        """Each with its kind of play, or 0 if the cards alone settle that."""
        wild, order = (WILD_CARD[self._level],), self.holding.spending_order
        spare = [[card for _, card in order.get(rank, ())] for rank in RANKS[self._level]]

        def taken(tally: int) -> Cards:
            return tuple(spare[at].pop(0) for at in range(POWERS) for _ in range(count_of(tally, at)))

        for run in self._runs:
            yield (run.suited or taken(run.tally)) + wild * count_of(run.tally, codes.WILD), run.kind
        sets = planning.with_wild_cards_placed(self._loose)
        naturals = [taken(self._loose & 15 << 4 * at) for at in range(POWERS)]
        piles = {at: cards + wild * (count_of(sets, at) - len(cards)) for at, cards in enumerate(naturals)}
        if len(piles[codes.SMALL_JOKER] + piles[codes.BIG_JOKER]) == codes.SIZES[codes.JOKERS]:
            yield piles.pop(codes.SMALL_JOKER) + piles.pop(codes.BIG_JOKER), 0
        trios = [at for at, pile in piles.items() if len(pile) == 3]
        pairs = [at for at in piles if count_of(planning.carried_pairs(sets), at)]
        for trio, pair in zip(trios, pairs, strict=False):
            yield piles.pop(trio) + piles.pop(pair), 0
        yield from ((pile, 0) for pile in piles.values() if pile)

    def _as_played(self, cards: Cards, kind: int) -> Play:
        *others, last = readings(cards, self._level)
        planned = (play for play in others if codes.KINDS[play.shape] == kind and not last.is_bomb)
        return next(planned, last)


@lru_cache(4096)
def _burden_of_loose(tally: int) -> int:
    return planning.burden_of_sets(planning.with_wild_cards_placed(tally))
