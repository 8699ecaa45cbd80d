"""A hand sorted for play: every form that it can make, and the suits to make each with."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations

from engine.cards import Card, Cards, Suit, suit_of
from engine.guandan.cards import JOKERS, RANK_OF, RANKS, RUN, STRENGTH, WILD, WILD_CARD
from engine.guandan.plays import (
    ALL_JOKERS,
    BOMBS,
    MOST_CARDS,
    OF_ONE_RANK,
    RUNS,
    SPANS,
    Form,
    Play,
    Shape,
    power,
    span_of,
)

_SUITS = Suit.HEARTS, Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS
_CARD = {(rank, suit_of(card)): card for card, rank in RANK_OF.items()}
_SIZES = {Shape.SINGLE: 1, Shape.PAIR: 2, Shape.TRIO: 3}
_PLAIN_SHAPES = *_SIZES, Shape.FULL_HOUSE, Shape.STRAIGHT, Shape.TUBE, Shape.PLATE
# A suit's cards as bits, one for each place in a run.
_BITS = {rank: sum(1 << at for at, there in enumerate(RUN) if there == rank) for rank in RANK_OF.values()}
_FIVE_BITS = 0b11111
_FLUSH_WORTH = 400, 20, 1  # by the wild cards that it takes
_KEPT = 100_000


class Holding:
    def __init__(self, hand: Cards, level: str, keep: Cards = ()) -> None:
        self.level = level
        self.keep = keep  # cards to spend only when no others will do
        self.naturals = [card for card in hand if card != WILD_CARD[level]]
        self.wilds = len(hand) - len(self.naturals)
        self.counts = dict.fromkeys(RANKS[level], 0)  # of natural cards, from the lowest rank up
        for card in self.naturals:
            self.counts[RANK_OF[card]] += 1

    def forms(self, over: Play | None = None) -> list[Form]:
        """Every way to lead, or to beat `over`: by shape, then weakest first. The bombs come last."""
        if over is None:
            return [form for shape in _PLAIN_SHAPES for form in self.of_shape(shape)] + self.bombs
        least = power(over, self.level)
        if over.is_bomb:
            return [bomb for bomb in self.bombs if power(bomb, self.level) > least]
        return [*self.of_shape(over.shape, least[1] + 1), *self.bombs]

    def is_thrifty(self, form: Form) -> bool:
        """Whether it spends wild cards only where the hand has no natural ones to give."""
        if WILD not in form.ranks:
            return True
        if form.shape in RUNS:
            width, span = RUNS[form.shape][0], span_of(form)
            if form.suit is not None:
                return all(rank in form.ranks or _CARD[rank, form.suit] not in self.naturals for rank in span)
            return all(form.ranks.count(rank) == min(width, self.counts[rank]) for rank in span)
        parts = [form.ranks[:3], form.ranks[3:]] if form.shape is Shape.FULL_HOUSE else [form.ranks]
        return all(
            len(part.rstrip(WILD)) == self.counts[part[0].replace(WILD, self.level)]
            for part in parts
            if WILD in part
        )

    def play(self, form: Form) -> Play:
        """The form in the suits that spoil the fewest straight flushes."""
        wild = WILD_CARD[self.level]
        if form.suit is not None:
            cards = [wild if rank == WILD else _CARD[rank, form.suit] for rank in form.ranks]
            return Play(tuple(cards), form.shape, form.rank)
        cards = []
        for rank in dict.fromkeys(form.ranks.replace(WILD, "")):
            cards += sorted(card for _, card in self.spending_order[rank][: form.ranks.count(rank)])
        for at, rank in enumerate(form.ranks):
            if rank == WILD:
                cards.insert(at, wild)
        if form.shape is Shape.STRAIGHT and WILD not in form.ranks and len({*map(suit_of, cards)}) == 1:
            _, card, at = min(
                (cost, card, at)
                for at, rank in enumerate(form.ranks)
                for cost, card in self.spending_order[rank]
                if card != cards[at]
            )
            cards[at] = card
        return Play(tuple(cards), form.shape, form.rank)

    @cached_property
    def spending_order(self) -> dict[str, list[tuple[int, Card]]]:
        """Each rank's natural cards, each with what it costs in straight flushes, the cheapest first."""
        worth: Counter[Card] = Counter()
        for flush in self.flushes:
            for card in self.play(flush).cards:
                worth[card] += _FLUSH_WORTH[flush.ranks.count(WILD)]
        by_rank: dict[str, list[tuple[int, Card]]] = {}
        for card, copies in Counter(self.naturals).items():
            # While its twin stays, a card can spoil only a second flush.
            kept = self.keep.count(card)
            costs = [2 * worth[card] + _KEPT * (kept > 0), min(worth[card], 1) + _KEPT * (kept > 1)][:copies]
            by_rank.setdefault(RANK_OF[card], []).extend((cost, card) for cost in costs)
        return {rank: sorted(cards) for rank, cards in by_rank.items()}

    @cached_property
    def bombs(self) -> list[Form]:
        """All that can be played on any other shape, weakest first."""
        most = min(max(self.counts.values()) + self.wilds, MOST_CARDS)
        bombs = [form for size in range(4, most + 1) for form in self._of_one_rank(size, 0)]
        bombs += self.flushes
        if all(self.counts[joker] == 2 for joker in JOKERS):
            bombs.append(Form(ALL_JOKERS, Shape.JOKERS, JOKERS[-1]))
        return sorted(bombs, key=lambda bomb: power(bomb, self.level))

    @cached_property
    def flushes(self) -> list[Form]:
        held = [0] * len(Suit)
        for card in self.naturals:
            held[card >> 4] |= _BITS[RANK_OF[card]]
        needed = 5 - self.wilds
        return [
            Form(ranks, Shape.STRAIGHT_FLUSH, span[0], suit)
            for suit in _SUITS
            if held[suit].bit_count() >= needed
            for start, span in enumerate(SPANS[Shape.STRAIGHT_FLUSH])
            if (held[suit] >> start & _FIVE_BITS).bit_count() >= needed
            for ranks in self._runs([rank if held[suit] & _BITS[rank] else "" for rank in span], span, 1)
        ]

    def of_shape(self, shape: Shape, least: int = 0) -> Iterator[Form]:
        """`least` is the lowest place wanted among the plays of that shape. It is not for bombs."""
        if shape in BOMBS:
            return (bomb for bomb in self.bombs if bomb.shape is shape)
        if shape in _SIZES:
            return self._of_one_rank(_SIZES[shape], least)
        return self._full_houses(least) if shape is Shape.FULL_HOUSE else self._of_run(shape, least)

    def _of_one_rank(self, size: int, least: int) -> Iterator[Form]:
        shape, counts, wilds = OF_ONE_RANK[size], self.counts, self.wilds
        for rank in RANKS[self.level][least:]:
            count = counts[rank]
            if count >= size:
                yield Form(rank * size, shape, rank)
            if wilds and count + wilds >= size and rank not in JOKERS:
                fewest = max(size - wilds, rank != self.level)  # on their own, they are level cards
                for naturals in range(min(count, size - 1), fewest - 1, -1):
                    yield Form((rank * naturals).ljust(size, WILD), shape, rank)

    def _full_houses(self, least: int) -> Iterator[Form]:
        trios = [*self._of_one_rank(3, least)]
        pairs = [*self._of_one_rank(2, 0)] if trios else []
        strength = STRENGTH[self.level]
        for trio in trios:
            spare = self.wilds - trio.ranks.count(WILD)
            for pair in pairs:
                # With a wild card in the trio, the higher of the two ranks would be read as the trio.
                swapped = spare < self.wilds and strength[trio.rank] < strength[pair.rank] < strength["B"]
                if pair.ranks.count(WILD) <= spare and pair.ranks[0] != trio.rank and not swapped:
                    yield Form(trio.ranks + pair.ranks, Shape.FULL_HOUSE, trio.rank)

    def _of_run(self, shape: Shape, least: int) -> Iterator[Form]:
        width, length = RUNS[shape]
        held = [rank * min(self.counts[rank], width) for rank in RUN]
        for start, span in enumerate(SPANS[shape][least:], least):
            for ranks in self._runs(held[start : start + length], span, width):
                if width > 1 or WILD in ranks or self._has_two_suits(span):
                    yield Form(ranks, shape, span[0])

    def _runs(self, held: list[str], span: str, width: int) -> list[str]:
        """Each way to lay out a run from these natural cards, the one with the fewest wild cards first."""
        spare = self.wilds + len("".join(held)) - width * len(span)
        if spare < 0:
            return []
        ways: dict[str, None] = {}
        places = [at for at, ranks in enumerate(held) for _ in ranks]
        for given_up in (some for count in range(spare + 1) for some in combinations(places, count)):
            ranks = "".join([part[given_up.count(at) :].ljust(width, WILD) for at, part in enumerate(held)])
            # With nothing natural at its foot, it would be read as a higher run.
            if ranks[0] != WILD or span[-1] == RUN[-1]:
                ways[ranks] = None
        return [*ways]

    def _has_two_suits(self, span: str) -> bool:
        return len({card >> 4 for card in self.naturals if RANK_OF[card] in span}) > 1


@lru_cache(256)
def holding(hand: Cards, level: str) -> Holding:
    """A hand is looked at many times before it changes."""
    return Holding(hand, level)
