"""The table of every play, and the one rule for what beats what."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

from engine.doudizhu.plays.ranks import (
    CHAIN_RANKS,
    JOKERS,
    RANKS,
    SPARE_BITS,
    STRENGTH,
    WHOLE_DECK,
    Tally,
    holds,
    in_rank_order,
    tally_of,
)
from engine.doudizhu.plays.subsets import subset_finder

KICKER_RULES = ("classic", "tournament")


class Shape(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SINGLES = "trio_singles"
    TRIO_PAIRS = "trio_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"
    SOFT_BOMB = "soft_bomb"  # with one to three wild cards
    WILD_BOMB = "wild_bomb"  # all four


class _Pattern(NamedTuple):
    width: int  # cards of each rank in the body
    lengths: Sequence[int]
    kickers: int = 0  # for each rank in the body
    kicker_width: int = 0


PATTERNS = {
    Shape.SINGLE: _Pattern(1, (1, *range(5, 13))),
    Shape.PAIR: _Pattern(2, (1, *range(3, 11))),
    Shape.TRIO: _Pattern(3, range(1, 7)),
    Shape.TRIO_SINGLES: _Pattern(3, range(1, 6), kickers=1, kicker_width=1),
    Shape.TRIO_PAIRS: _Pattern(3, range(1, 5), kickers=1, kicker_width=2),
    Shape.FOUR_SINGLES: _Pattern(4, (1,), kickers=2, kicker_width=1),
    Shape.FOUR_PAIRS: _Pattern(4, (1,), kickers=2, kicker_width=2),
    Shape.BOMB: _Pattern(4, (1,)),
    Shape.ROCKET: _Pattern(1, ()),
    Shape.SOFT_BOMB: _Pattern(4, ()),
    Shape.WILD_BOMB: _Pattern(4, ()),
}
BOMBS = Shape.SOFT_BOMB, Shape.BOMB, Shape.WILD_BOMB, Shape.ROCKET
_FIREPOWER = dict.fromkeys(Shape, 0) | {shape: power for power, shape in enumerate(BOMBS, 1)}


class Play(NamedTuple):
    """One reading of a set of ranks."""

    ranks: str  # of the cards themselves, whatever they stand for
    shape: Shape
    length: int  # of the chain, or 1
    rank: str  # the body's lowest
    tally: Tally
    wild: str = ""  # the wild rank, if any of its cards are among these

    @property
    def is_bomb(self) -> bool:
        """True of the rocket too."""
        return _FIREPOWER[self.shape] > 0

    @property
    def body(self) -> str:
        if self.shape is Shape.ROCKET:
            return self.ranks
        chain = RANKS[STRENGTH[self.rank] :][: self.length]
        return in_rank_order(chain * PATTERNS[self.shape].width)

    @property
    def kickers(self) -> str:
        """With wild cards, ask this of the play `as_named`."""
        body = self.body
        return "".join(rank for rank in self.ranks if rank not in body)


ROCKET = Play(JOKERS, Shape.ROCKET, 1, JOKERS[0], tally_of(JOKERS))


def beats(play: Play, over: Play) -> bool:
    if play.shape is over.shape and play.length == over.length:
        return STRENGTH[play.rank] > STRENGTH[over.rank]
    return _FIREPOWER[play.shape] > _FIREPOWER[over.shape]


def all_plays(kickers: str = "classic") -> Sequence[Play]:
    """Every reading, by shape, then length, then rank."""
    return _table(kickers).plays


def families() -> Sequence[Play]:
    """One play for each shape, length and rank, in the same order."""
    return _table("classic").heads


def readings(ranks: str, kickers: str = "classic") -> tuple[Play, ...]:
    """Every reading of these ranks from one deck: the plainest shape first, then the highest body."""
    return _table(kickers).readings.get(tally_of(ranks), ())


def best_readings(tally: Tally, kickers: str = "classic") -> tuple[Play, ...]:
    """The readings that count at a table: the highest of each shape."""
    found = _table(kickers).readings.get(tally, ())
    return found if len(found) < 2 else _highest_of_each_shape(found)


def legal_plays(hand: str, over: Play | None, kickers: str = "classic") -> list[Play]:
    """What the hand can lead, or play on `over`, in the readings that count, in no set order."""
    return plays_from(tally_of(hand), over, kickers)


def plays_from(hand: Tally, over: Play | None, kickers: str = "classic") -> list[Play]:
    """`legal_plays`, for a tally."""
    table = _table(kickers)
    wanted = table.bodies_in(hand)
    if over:
        wanted &= table.answers[over.shape, over.length, over.rank]
    found: list[Play] = []
    while wanted:
        bit, bare, with_kickers = table.families[wanted.bit_length() - 1]
        wanted ^= bit
        if bare:
            found.append(bare)
        else:
            found += _held(hand, with_kickers)
    return found


def _held(hand: Tally, plays: list[Play]) -> list[Play]:
    room, spare = hand | SPARE_BITS, SPARE_BITS  # `holds`, written out for the engine's inner loop
    return [play for play in plays if room - play.tally & spare == spare]


class _Table:
    """Plays that differ only in their kickers are a family. A set of families is an integer's bits."""

    def __init__(self, plays: Sequence[Play]) -> None:
        self.plays = plays
        self.readings: dict[Tally, tuple[Play, ...]] = {play.tally: (play,) for play in plays}
        for play in plays:
            if play not in (known := self.readings[play.tally]):
                self.readings[play.tally] = tuple(sorted((*known, play), key=_plainest_and_highest))
        families = [list(filter(self._counts, same)) for _, same in groupby(plays, family_key)]
        heads = self.heads = [family[0] for family in families]
        self.families = [
            (1 << n, None if same[0].kickers else same[0], same) for n, same in enumerate(families)
        ]
        self.bodies_in = subset_finder([tally_of(head.body) for head in heads])
        bombs = [head for head in heads if head.shape is Shape.BOMB]
        wild = [bomb._replace(shape=shape) for bomb in bombs for shape in (Shape.SOFT_BOMB, Shape.WILD_BOMB)]
        self.answers = {
            family_key(over): sum(1 << n for n, head in enumerate(heads) if beats(head, over))
            for over in heads + wild
        }

    def _counts(self, play: Play) -> bool:
        found = self.readings[play.tally]
        return len(found) == 1 or play in _highest_of_each_shape(found)


def family_key(play: Play) -> tuple[Shape, int, str]:
    """Plays that share it beat the same plays."""
    return play.shape, play.length, play.rank


def _plainest_and_highest(play: Play) -> tuple[int, int]:
    return list(Shape).index(play.shape), -STRENGTH[play.rank]


def _highest_of_each_shape(found: tuple[Play, ...]) -> tuple[Play, ...]:
    return tuple(next(same) for _, same in groupby(found, lambda play: play.shape))


@cache
def _table(kickers: str) -> _Table:
    if kickers == "classic":
        return _Table((*_classic_plays(), ROCKET))
    if kickers == "tournament":
        return _Table(tuple(filter(_fits_tournament, all_plays("classic"))))
    raise ValueError(f"there are no {kickers!r} kickers")


def _classic_plays() -> Iterator[Play]:
    for shape, pattern in PATTERNS.items():
        for length in pattern.lengths:
            attachments = _kicker_sets(pattern.kickers * length, pattern.kicker_width)
            for chain in _chains(length, pattern.width):
                body, taken = tally_of(chain * pattern.width), tally_of(chain) * 15
                low, cards = STRENGTH[chain[0]], in_rank_order(chain * pattern.width)
                for extra, tally in attachments:
                    if not tally & taken:
                        above = extra.lstrip(RANKS[:low])
                        ranks = extra.removesuffix(above) + cards + above
                        yield Play(ranks, shape, length, chain[0], body + tally)


def _chains(length: int, width: int) -> list[str]:
    if length == 1:
        return [rank for rank in RANKS if rank * width in WHOLE_DECK]
    return [CHAIN_RANKS[start : start + length] for start in range(len(CHAIN_RANKS) - length + 1)]


def _kicker_sets(count: int, width: int) -> list[tuple[str, Tally]]:
    deck = tally_of(WHOLE_DECK)
    sets = map("".join, combinations_with_replacement([rank * width for rank in _chains(1, width)], count))
    return [(ranks, tally) for ranks in sets if holds(deck, tally := tally_of(ranks))]


def _fits_tournament(play: Play) -> bool:
    return not PATTERNS[play.shape].kickers or tournament_allows(play, play.kickers)


def tournament_allows(play: Play, kickers: str) -> bool:
    """Whether these kickers may go with the play's body."""
    low = STRENGTH[play.rank]
    neighbours = CHAIN_RANKS[max(low - 1, 0) : low + play.length + 1]
    return not (
        JOKERS in kickers
        or any(rank * 4 in kickers for rank in kickers)
        or any(rank * 3 in kickers for rank in neighbours)
    )
