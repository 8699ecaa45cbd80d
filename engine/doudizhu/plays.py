"""The table of every play, and the one rule for what beats what."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

from engine.doudizhu.ranks import (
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


class _Pattern(NamedTuple):
    width: int  # cards of each rank in the body
    lengths: Sequence[int]
    kickers: int = 0  # for each rank in the body
    kicker_width: int = 0


_PATTERNS = {
    Shape.SINGLE: _Pattern(1, (1, *range(5, 13))),
    Shape.PAIR: _Pattern(2, (1, *range(3, 11))),
    Shape.TRIO: _Pattern(3, range(1, 7)),
    Shape.TRIO_SINGLES: _Pattern(3, range(1, 6), kickers=1, kicker_width=1),
    Shape.TRIO_PAIRS: _Pattern(3, range(1, 5), kickers=1, kicker_width=2),
    Shape.FOUR_SINGLES: _Pattern(4, (1,), kickers=2, kicker_width=1),
    Shape.FOUR_PAIRS: _Pattern(4, (1,), kickers=2, kicker_width=2),
    Shape.BOMB: _Pattern(4, (1,)),
    Shape.ROCKET: _Pattern(1, ()),
}
_FIREPOWER = dict.fromkeys(Shape, 0) | {Shape.BOMB: 1, Shape.ROCKET: 2}


class Play(NamedTuple):
    """One reading of a set of ranks."""

    ranks: str
    shape: Shape
    length: int  # of the chain, or 1
    rank: str  # the body's lowest
    tally: Tally

    @property
    def is_bomb(self) -> bool:
        """True of the rocket too."""
        return _FIREPOWER[self.shape] > 0

    @property
    def body(self) -> str:
        if self.shape is Shape.ROCKET:
            return self.ranks
        chain = RANKS[STRENGTH[self.rank] :][: self.length]
        return in_rank_order(chain * _PATTERNS[self.shape].width)

    @property
    def kickers(self) -> str:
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


def readings(ranks: str, kickers: str = "classic") -> tuple[Play, ...]:
    """Every reading of these ranks from one deck: the plainest shape first, then the highest body."""
    return _table(kickers).readings.get(tally_of(ranks), ())


def best_readings(tally: Tally, kickers: str = "classic") -> tuple[Play, ...]:
    """The readings that count at a table: the highest of each shape."""
    return _table(kickers).best_readings(tally)


def legal_plays(hand: str, over: Play | None, kickers: str = "classic") -> list[Play]:
    """What the hand can lead, or play on `over`, in the readings that count."""
    return plays_from(tally_of(hand), over, kickers)


def plays_from(hand: Tally, over: Play | None, kickers: str = "classic") -> list[Play]:
    """`legal_plays`, for a tally. This is the engine's inner loop, so `holds` is written out."""
    table, room, spare = _table(kickers), hand | SPARE_BITS, SPARE_BITS
    found: list[Play] = []
    families = list(table.answers[over[1:4]] if over else table.leads)
    for body, plays, larger in families:
        if room - body & spare == spare:
            found += (
                plays if body == plays[0].tally else [p for p in plays if room - p.tally & spare == spare]
            )
            families += larger
    return found


# A body, the plays of one shape on it, and the families whose bodies contain it.
_Family = tuple[Tally, tuple[Play, ...], list["_Family"]]


class _Table:
    def __init__(self, plays: Sequence[Play]) -> None:
        self.plays = plays
        self.readings: dict[Tally, tuple[Play, ...]] = {play.tally: (play,) for play in plays}
        for play in plays:
            if play not in (known := self.readings[play.tally]):
                self.readings[play.tally] = tuple(sorted((*known, play), key=_plainest_and_highest))
        by_body = {body: tuple(filter(self._counts, same)) for body, same in groupby(plays, lambda p: p[1:4])}
        families: list[_Family] = [(tally_of(same[0].body), same, []) for same in by_body.values()]
        self.leads = _nested(families)
        self.answers = {
            body: [family for family in families if beats(family[1][0], same[0])]
            for body, same in by_body.items()
        }

    def best_readings(self, tally: Tally) -> tuple[Play, ...]:
        found = self.readings.get(tally, ())
        if len(found) < 2:
            return found
        return tuple(next(same) for _, same in groupby(found, lambda play: play.shape))

    def _counts(self, play: Play) -> bool:
        return play in self.best_readings(play.tally)


def _plainest_and_highest(play: Play) -> tuple[int, int]:
    return list(Shape).index(play.shape), -STRENGTH[play.rank]


def _nested(families: list[_Family]) -> list[_Family]:
    """Hang each family under the largest one inside its body, so that a search skips most of them."""
    roots: list[_Family] = []
    placed: dict[str, list[_Family]] = {rank: [] for rank in RANKS}
    for body, plays, _ in families:
        family: _Family = (body, plays, [])
        inside = [other for other in placed[plays[0].rank] if holds(body, other[0])]
        (max(inside, key=lambda other: other[0])[2] if inside else roots).append(family)
        placed[plays[0].rank].append(family)
    return roots


@cache
def _table(kickers: str) -> _Table:
    if kickers == "classic":
        return _Table((*_classic_plays(), ROCKET))
    if kickers == "tournament":
        return _Table(tuple(filter(_fits_tournament, all_plays("classic"))))
    raise ValueError(f"there are no {kickers!r} kickers")


def _classic_plays() -> Iterator[Play]:
    for shape, pattern in _PATTERNS.items():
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
    if not _PATTERNS[play.shape].kickers:
        return True
    kickers, low = play.kickers, STRENGTH[play.rank]
    neighbours = CHAIN_RANKS[max(low - 1, 0) : low + play.length + 1]
    return not (
        JOKERS in kickers
        or any(rank * 4 in kickers for rank in kickers)
        or any(rank * 3 in kickers for rank in neighbours)
    )
