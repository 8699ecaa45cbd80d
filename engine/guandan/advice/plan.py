"""A hand as a player arranges it (理牌): into the plays that leave the least to get rid of."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from heapq import nsmallest
from typing import NamedTuple

from engine.cards import Cards
from engine.guandan.advice.burdens import CARRIED, Counts, burden, loose_burden, with_wilds
from engine.guandan.cards import JOKERS, RANKS, STRENGTH, WILD, WILD_CARD, without
from engine.guandan.holding import Holding, holding
from engine.guandan.plays import RUNS, Form, Play, Shape, in_play_order, readings, span_of

_WIDTH = 20  # how many sets of runs are tried further at each step. It bounds the time for the worst hands.


class _Run(NamedTuple):
    form: Form
    places: list[int]  # of the natural cards that it would like, among the ranks
    burden: float
    suited: Cards  # a straight flush's natural cards


class _Draft(NamedTuple):
    """Some runs, and the cards that they leave loose."""

    burden: float
    runs: tuple[tuple[_Run, list[int]], ...]  # each with the places of the natural cards that it got
    counts: Counts
    wilds: int


class Plan:
    def __init__(self, hand: Cards, level: str, width: int = _WIDTH) -> None:
        self._level = level
        self._draft = _search(holding(hand, level), width)
        self.burden = self._draft.burden
        flushes = tuple(card for run, _ in self._draft.runs for card in run.suited)
        self.holding = Holding(hand, level, keep=flushes)  # which spends the plan's straight flushes last

    @cached_property
    def groups(self) -> tuple[Play, ...]:
        """The whole hand: bombs from the highest down, then the rest from the longest and highest."""
        level = self._level
        plays = [self._as_played(cards, shape) for cards, shape in self._piles()]
        return tuple(sorted(plays, key=lambda play: in_play_order(play, level), reverse=True))

    def damage(self, form: Form) -> float:
        """About how many turns are lost by making this play, beside playing the hand as it is arranged."""
        strength, draft = STRENGTH[self._level], self._draft
        counts, wilds = [*draft.counts], draft.wilds - form.ranks.count(WILD)
        for rank in form.ranks.replace(WILD, ""):
            counts[strength[rank]] -= 1
        total = burden(form, self._level) - draft.burden
        for run, got in sorted(draft.runs, key=lambda each: -each[0].burden):
            its_wilds = run.form.size - len(got)
            if (wilds < 0 and its_wilds) or any(counts[place] < 0 for place in got):
                wilds += its_wilds
                for place in got:
                    counts[place] += 1
            else:
                total += run.burden
        return total + loose_burden(tuple(counts), wilds)

    def _piles(self) -> Iterator[tuple[Cards, Shape | None]]:
        level, draft, wild = self._level, self._draft, (WILD_CARD[self._level],)
        order = self.holding.spending_order
        spare = [[card for _, card in order.get(rank, ())] for rank in RANKS[level]]
        for run, got in draft.runs:
            cards = run.suited or tuple(spare[place].pop(0) for place in got)
            yield cards + wild * (run.form.size - len(got)), run.form.shape
        loose = [tuple(cards[:count]) for cards, count in zip(spare, draft.counts, strict=True)]
        sizes = with_wilds(draft.counts, draft.wilds)
        piles = [cards + wild * (size - len(cards)) for cards, size in zip(loose, sizes, strict=True)]
        if sizes[-len(JOKERS) :] == [2, 2]:
            yield piles.pop() + piles.pop(), Shape.JOKERS
        trios = [pile for pile in piles if len(pile) == 3]
        pairs = [pile for pile in piles[:CARRIED] if len(pile) == 2]
        for trio, pair in zip(trios, pairs, strict=False):
            piles = [pile for pile in piles if pile is not trio and pile is not pair]
            yield trio + pair, Shape.FULL_HOUSE
        yield from ((pile, None) for pile in piles if pile)

    def _as_played(self, cards: Cards, shape: Shape | None) -> Play:
        found = readings(cards, self._level)
        return next((play for play in found if play.shape is shape and not found[-1].is_bomb), found[-1])


@lru_cache(256)
def best_plan(hand: Cards, level: str) -> Plan:
    return Plan(hand, level)


def _search(held: Holding, width: int) -> _Draft:
    """Adds one run at a time to the most promising drafts so far."""
    runs, counts = _runs_in(held), tuple(held.counts.values())
    copies = Counter(held.naturals)
    best = _Draft(loose_burden(counts, held.wilds), (), counts, held.wilds)
    drafts = [best]
    while drafts:
        longer = {}
        for draft in drafts:
            fixed = sum(run.burden for run, _ in draft.runs)
            suited = [card for run, _ in draft.runs for card in run.suited]
            for run in runs:
                if suited and any(suited.count(card) == copies[card] for card in run.suited):
                    continue
                if added := _with_run(draft, run, fixed):
                    longer[round(added.burden, 6), added.counts] = added
        drafts = [longer[key] for key in nsmallest(width, longer)]
        if drafts and drafts[0].burden < best.burden:
            best = drafts[0]
    return best


def _with_run(draft: _Draft, run: _Run, fixed: float) -> _Draft | None:
    left, got = [*draft.counts], []
    for place in run.places:
        if left[place]:
            left[place] -= 1
            got.append(place)
    wilds = draft.wilds - len(run.form.ranks) + len(got)
    if wilds < 0 or len(got) < len(run.suited):
        return None
    counts = tuple(left)
    return _Draft(fixed + run.burden + loose_burden(counts, wilds), (*draft.runs, (run, got)), counts, wilds)


def _runs_in(held: Holding) -> list[_Run]:
    level, runs = held.level, []
    for shape, (width, _) in RUNS.items():
        for form in filter(held.is_thrifty, held.of_shape(shape)):
            suited = () if form.suit is None else held.play(form).cards
            suited = without(suited, (WILD_CARD[level],) * suited.count(WILD_CARD[level]))
            ranks = form.ranks.replace(WILD, "") if suited else span_of(form) * width
            runs.append(_Run(form, [STRENGTH[level][rank] for rank in ranks], burden(form, level), suited))
    return runs
