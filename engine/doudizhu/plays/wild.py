"""Plays with wild cards. Where `wild` is empty there are none, and all of this is the catalogue's."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement, product, repeat
from typing import TypeAlias, overload

from engine.doudizhu.plays.catalogue import (
    PATTERNS,
    Play,
    Shape,
    beats,
    best_readings,
    families,
    plays_from,
    tournament_allows,
)
from engine.doudizhu.plays.ranks import (
    JOKERS,
    ONE_OF,
    RANKS,
    STRENGTH,
    SUITED_RANKS,
    Tally,
    count_of,
    holds,
    ranks_in,
    tally_of,
    without,
)

_EACH_RANK = sum(ONE_OF.values())


def wild_readings(cards: Tally, kickers: str, wild: str) -> tuple[Play, ...]:
    """The highest reading of each shape, the plainest shape first."""
    if wild and count_of(cards, wild):
        return tuple(_namings(cards, kickers, wild))
    return best_readings(cards, kickers)


def as_named(play: Play) -> Play:
    """The catalogue's play that this one is, once its wild cards are named."""
    if not play.wild:
        return play
    # A naming that the stricter rule allows is right under either.
    strict = _namings(play.tally, "tournament", play.wild)
    return strict.get(play) or _namings(play.tally, "classic", play.wild)[play]


def stand_ins(play: Play) -> str:
    """The rank that each of its wild cards stands for, lowest first."""
    return without(as_named(play).ranks, play.ranks.replace(play.wild, "")) if play.wild else ""


def wild_plays(hand: Tally, over: Play | None, kickers: str, wild: str) -> Sequence[Play]:
    """Every set of the hand's cards that can be played, in each of its `wild_readings` that can."""
    if not (wild and (wilds := count_of(hand, wild))):
        return plays_from(hand, over, kickers)
    natural = hand - wilds * ONE_OF[wild]
    alone = (wild_readings(count * ONE_OF[wild], kickers, wild)[0] for count in range(1, wilds + 1))
    unmixed = plays_from(natural, over, kickers) + [play for play in alone if not over or beats(play, over)]
    mixed = _Mixer(hand, wild, kickers).readings(over)
    for play in unmixed:
        mixed[Shape.SOFT_BOMB if play.is_bomb else play.shape].pop(play.tally, None)
    for of_shape, count in product(mixed.values(), range(1, wilds + 1)):
        of_shape.pop(count * ONE_OF[wild], None)
    return _Plays(unmixed, mixed.values(), wild)


@lru_cache(maxsize=1024)
def _namings(cards: Tally, kickers: str, wild: str) -> dict[Play, Play]:
    """Each reading that counts, with its named play. Wild cards keep their own rank where they can."""
    wilds = count_of(cards, wild)
    natural, best = cards - wilds * ONE_OF[wild], dict[Shape, Play]()
    for names in combinations_with_replacement(wild + SUITED_RANKS.replace(wild, "") * bool(natural), wilds):
        for named in best_readings(natural + tally_of("".join(names)), kickers):
            if named.shape not in best or beats(named, best[named.shape]):
                best[named.shape] = named
    bomb = {Shape.BOMB: Shape.SOFT_BOMB if natural else Shape.WILD_BOMB}
    return {
        Play(ranks_in(cards), bomb.get(play.shape, play.shape), play.length, play.rank, cards, wild): play
        for play in filter(None, map(best.get, Shape))
    }


class _Plays(Sequence[Play]):
    """Four wild cards give thousands of leads, so each is spelled out only when it is looked at."""

    def __init__(self, unmixed: list[Play], mixed: Collection[dict[Tally, Play]], wild: str) -> None:
        self._unmixed, self._wild = unmixed, wild
        self._cards = [*chain.from_iterable(mixed)]
        self._families = [*chain.from_iterable(map(dict.values, mixed))]

    def __len__(self) -> int:
        return len(self._cards) + len(self._unmixed)

    def __iter__(self) -> Iterator[Play]:
        return chain(self._unmixed, map(self._spelled, self._cards, self._families))

    @overload
    def __getitem__(self, at: int) -> Play: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Play]: ...
    def __getitem__(self, at: int | slice) -> Play | Sequence[Play]:
        if isinstance(at, slice):
            return list(self)[at]
        at = range(len(self))[at] - len(self._unmixed)
        return self._unmixed[at] if at < 0 else self._spelled(self._cards[at], self._families[at])

    def _spelled(self, cards: Tally, family: Play) -> Play:
        return Play(ranks_in(cards), family.shape, family.length, family.rank, cards, self._wild)


class _Mixer:
    """Puts a hand's cards together in every way, with wild ones in any of the places."""

    def __init__(self, hand: Tally, wild: str, rule: str) -> None:
        self.hand, self.wild, self.rule = hand, wild, rule
        self.wild_bits = 15 * ONE_OF[wild]
        self.ways = {width: {rank: self.of_a_kind(rank, width) for rank in RANKS} for width in range(1, 5)}
        self._kickers: dict[tuple[int, int, Tally], list[Tally]] = {}

    def readings(self, over: Play | None) -> dict[Shape, dict[Tally, Play]]:
        """For each shape, the sets of cards that make it, each with the highest family that it fits."""
        bits, all_wilds = self.wild_bits, self.hand & self.wild_bits
        best: dict[Shape, dict[Tally, Play]] = {shape: {} for shape in Shape}
        for (width, _lowest), links in _chains_to_try(over and (over.shape, over.length, over.rank)):
            bodies = [0]
            for rank, ending_here in links:
                ways = self.ways[width][rank]
                bodies = [both for body in bodies for way in ways if (both := body + way) & bits <= all_wilds]
                if not bodies:
                    break
                for family in ending_here:
                    best[family.shape].update(zip(self.with_kickers(family, bodies), repeat(family)))
        return best

    def of_a_kind(self, rank: str, width: int) -> list[Tally]:
        if rank in JOKERS:
            return [ONE_OF[rank]] if width == count_of(self.hand, rank) else []
        most = 0 if rank == self.wild else min(count_of(self.hand, rank), width)
        return [count * ONE_OF[rank] + (width - count) * ONE_OF[self.wild] for count in range(most + 1)]

    def with_kickers(self, family: Play, bodies: list[Tally]) -> list[Tally]:
        _width, _lengths, each, width = PATTERNS[family.shape]
        if not each:
            return bodies
        bits, count = self.wild_bits, each * family.length
        in_body = ((1 << 4 * family.length) - 1) * ONE_OF[family.rank] & ~bits
        fitting = {}  # by the wild cards that the body takes
        for taken in {body & bits for body in bodies}:
            kickers = [
                cards for cards in self.kickers(count, width, self.hand - taken) if not cards & in_body
            ]
            if self.rule == "tournament":
                kickers = [cards for cards in kickers if tournament_allows(family, self.named(cards, width))]
            fitting[taken] = kickers
        return [body + cards for body in bodies for cards in fitting[body & bits]]

    def kickers(self, count: int, width: int, left: Tally) -> list[Tally]:
        """Every way to make this many singles or pairs of the cards that are `left`."""
        if (count, width, left) not in self._kickers:
            if count == 1:
                every = {*chain.from_iterable(self.ways[width].values())}
            else:
                ones = self.kickers(1, width, left)
                every = {cards + one for cards in self.kickers(count - 1, width, left) for one in ones}
            self._kickers[count, width, left] = [cards for cards in every if holds(left, cards)]
        return self._kickers[count, width, left]

    def named(self, kickers: Tally, width: int) -> str:
        """The kickers' ranks, without those of only wild cards, which can always be named harmlessly."""
        natural = kickers & ~self.wild_bits
        return ranks_in(natural + (natural & _EACH_RANK) * (width - 1))


_Link: TypeAlias = tuple[str, list[Play]]  # a rank, and the families whose body ends at it


@cache
def _chains_to_try(over: tuple[Shape, int, str] | None) -> list[tuple[tuple[int, int], list[_Link]]]:
    """The families that beat `over`, by their body's width and lowest rank: the lowest first."""
    chains: dict[tuple[int, int], list[_Link]] = {}
    for plain in families():
        family = plain._replace(shape=Shape.SOFT_BOMB) if plain.is_bomb else plain
        if family.rank not in JOKERS and (not over or beats(family, Play("", *over, 0))):
            links = chains.setdefault((PATTERNS[family.shape].width, STRENGTH[family.rank]), [])
            links += [(rank, []) for rank in dict.fromkeys(family.body)][len(links) :]
            links[family.length - 1][1].append(family)
    return sorted(chains.items())
