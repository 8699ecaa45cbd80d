"""The shapes, what a set of cards can be read as, and which play beats which."""

from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, Cards, Suit, suit_of
from engine.guandan.cards import JOKERS, RUN, STRENGTH, WILD, WILD_CARD, ranks_of


class Shape(StrEnum):
    SINGLE = auto()
    PAIR = auto()
    TRIO = auto()
    FULL_HOUSE = auto()
    STRAIGHT = auto()
    TUBE = auto()
    PLATE = auto()
    BOMB = auto()
    STRAIGHT_FLUSH = auto()
    JOKERS = auto()


MOST_CARDS = 10
ALL_JOKERS = "BBRR"
BOMBS = frozenset({Shape.BOMB, Shape.STRAIGHT_FLUSH, Shape.JOKERS})
OF_ONE_RANK = {1: Shape.SINGLE, 2: Shape.PAIR, 3: Shape.TRIO} | dict.fromkeys(
    range(4, MOST_CARDS + 1), Shape.BOMB
)
# How many cards of each rank a run has, and how many ranks.
RUNS = {Shape.STRAIGHT: (1, 5), Shape.STRAIGHT_FLUSH: (1, 5), Shape.TUBE: (2, 3), Shape.PLATE: (3, 2)}
# The ranks of every run of each shape, lowest first.
SPANS = {
    shape: [RUN[start : start + length] for start in range(len(RUN) - length + 1)]
    for shape, (_, length) in RUNS.items()
}
_TIERS = {Shape.STRAIGHT_FLUSH: 11, Shape.JOKERS: 99}  # a bomb's is twice its size


class Play(NamedTuple):
    """Cards with their reading. They lie as they are shown: a run upwards, the trio first, wilds in place."""

    cards: Cards
    shape: Shape
    rank: str  # a run's lowest, a full house's trio, and R for the jokers

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def is_bomb(self) -> bool:
        """Whether it can be played on any other shape."""
        return self.shape in BOMBS


class Form(NamedTuple):
    """A play but for the choice of suits."""

    ranks: str  # laid out as a play's cards are, with `WILD` for each wild card
    shape: Shape
    rank: str
    suit: Suit | None = None  # of a straight flush

    @property
    def size(self) -> int:
        return len(self.ranks)

    @property
    def is_bomb(self) -> bool:
        return self.shape in BOMBS


def power(play: Play | Form, level: str) -> tuple[int, int]:
    """The tier of bomb (0 if it is none), and its place among the plays of its shape and size."""
    shape = play.shape
    tier = _TIERS.get(shape, 2 * play.size) if shape in BOMBS else 0
    return tier, RUN.index(play.rank) if shape in RUNS else STRENGTH[level][play.rank]


def beats(play: Play | Form, over: Play | Form, level: str) -> bool:
    return (play.shape is over.shape or play.shape in BOMBS) and power(play, level) > power(over, level)


def in_play_order(play: Play, level: str) -> tuple[int, int, str, int]:
    """A key that puts short and low plays first, each shape together, and bombs last."""
    tier, place = power(play, level)
    return tier, play.size, play.shape, place


def span_of(run: Play | Form) -> str:
    return SPANS[run.shape][RUN.index(run.rank)]


def readings(cards: Cards, level: str) -> list[Play]:
    """The highest reading in each shape that the cards can be played as. A bomb comes last."""
    ranks = ranks_of(cards, level)
    forms = forms_of("".join(sorted(ranks)), level)
    if forms and forms[-1].shape is Shape.STRAIGHT_FLUSH:
        if len({suit_of(card) for card in cards if card != WILD_CARD[level]}) > 1:
            forms = forms[:-1]
        elif WILD not in ranks:
            forms = forms[-1:]
    return [Play(_laid_out(cards, form.ranks, level), form.shape, form.rank) for form in forms]


@lru_cache(4096)
def forms_of(ranks: str, level: str) -> tuple[Form, ...]:
    """What these ranks can be read as, if their suits allow."""
    naturals = ranks.replace(WILD, "")
    counts = {rank: naturals.count(rank) for rank in naturals}
    if sorted(ranks) == [*ALL_JOKERS]:
        return (Form(ALL_JOKERS, Shape.JOKERS, JOKERS[-1]),)
    found = [_full_house(counts, level) if len(ranks) == 5 else None]
    found += [_run(shape, counts) for shape, (width, length) in RUNS.items() if width * length == len(ranks)]
    if len(counts) <= 1 and len(ranks) in OF_ONE_RANK:
        rank = naturals[:1] or level
        if naturals == ranks or rank not in JOKERS:
            found.append(Form(naturals.ljust(len(ranks), WILD), OF_ONE_RANK[len(ranks)], rank))
    return tuple(filter(None, found))


def stands_for(play: Play, level: str) -> str:
    """The rank that each of the play's cards counts as."""
    if play.shape in RUNS:
        return "".join(rank * RUNS[play.shape][0] for rank in span_of(play))
    if play.shape is Shape.FULL_HOUSE:
        # Two wild cards are a pair of the level's rank, unless the trio has taken that.
        pair = ranks_of(play.cards[3:], level).replace(WILD, "") + level + "AK"
        return play.rank * 3 + pair.replace(play.rank, "")[0] * 2
    return ALL_JOKERS if play.shape is Shape.JOKERS else play.rank * play.size


def _full_house(counts: dict[str, int], level: str) -> Form | None:
    for trio in sorted(counts, key=STRENGTH[level].__getitem__, reverse=True):
        pair = "".join(rank * count for rank, count in counts.items() if rank != trio)
        if (
            trio not in JOKERS
            and counts[trio] <= 3
            and len(counts) <= 2 >= len(pair)
            and pair not in [*JOKERS]
        ):
            return Form((trio * counts[trio]).ljust(3, WILD) + pair.ljust(2, WILD), Shape.FULL_HOUSE, trio)
    return None


def _run(shape: Shape, counts: dict[str, int]) -> Form | None:
    width = RUNS[shape][0]
    for span in reversed(SPANS[shape]):
        if all(rank in span and count <= width for rank, count in counts.items()):
            ranks = "".join((rank * counts.get(rank, 0)).ljust(width, WILD) for rank in span)
            return Form(ranks, shape, span[0])
    return None


def _laid_out(cards: Cards, ranks: str, level: str) -> Cards:
    if len(cards) == 1:
        return cards
    by_rank: dict[str, list[Card]] = {}
    for card, rank in sorted(zip(cards, ranks_of(cards, level), strict=True), reverse=True):
        by_rank.setdefault(rank, []).append(card)
    return tuple([by_rank[rank].pop() for rank in ranks])
