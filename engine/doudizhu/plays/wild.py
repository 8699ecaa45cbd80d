"""Plays with wild cards. Where `wild` is empty there are none, and all of this is the catalogue's."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, repeat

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
    SUITED_RANKS,
    Tally,
    count_of,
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


def wild_plays(hand: Tally, over: Play | None, kickers: str, wild: str) -> list[Play]:
    """Every set of the hand's cards that can be played, in each of its `wild_readings` that can."""
    if not (wild and (wilds := count_of(hand, wild))):
        return plays_from(hand, over, kickers)
    natural = hand - wilds * ONE_OF[wild]
    alone = (wild_readings(count * ONE_OF[wild], kickers, wild)[0] for count in range(1, wilds + 1))
    return [
        *plays_from(natural, over, kickers),
        *(play for play in alone if not over or beats(play, over)),
        *_Mixer(natural, wilds, wild).plays(over, kickers),
    ]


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
        Play(ranks_in(cards), bomb.get(shape, shape), named.length, named.rank, cards, wild): named
        for shape in Shape
        if (named := best.get(shape))
    }


class _Mixer:
    """Finds the plays that mix natural cards with wild ones. There can be thousands of them."""

    def __init__(self, natural: Tally, wilds: int, wild: str) -> None:
        self.natural, self.wild, self.one_wild = natural, wild, ONE_OF[wild]
        self.all_wilds, self.wild_bits = wilds * self.one_wild, 15 * self.one_wild
        self._bodies: dict[str, list[Tally]] = {"": [0]}
        self._kickers: dict[tuple[int, int], list[Tally]] = {}

    def plays(self, over: Play | None, kickers: str) -> Iterator[Play]:
        wild_bits, natural_bits = self.wild_bits, ~self.wild_bits
        taken: dict[Shape, set[Tally]] = {shape: set() for shape in Shape}
        for head, body in _highest_first():
            if (not over or beats(head, over)) and (bodies := self.bodies(body)):
                shape = head.shape
                fresh = {*self.with_kickers(head, bodies, kickers)} - taken[shape]
                taken[shape] |= fresh
                mixed = [cards for cards in fresh if cards & wild_bits and cards & natural_bits]
                reading = repeat(shape), repeat(head.length), repeat(head.rank)
                fields = zip(map(ranks_in, mixed), *reading, mixed, repeat(self.wild), strict=False)
                yield from map(tuple.__new__, repeat(Play), fields)

    def bodies(self, ranks: str) -> list[Tally]:
        """Every way to make up these ranks. Chains share their beginnings."""
        if ranks not in self._bodies:
            last, start = ranks[-1], ranks.rstrip(ranks[-1])
            width = len(ranks) - len(start)
            counts = range(min(count_of(self.natural, last), width) + 1)
            ends = [count * ONE_OF[last] + (width - count) * self.one_wild for count in counts]
            self._bodies[ranks] = self.joined(self.bodies(start), ends)
        return self._bodies[ranks]

    def with_kickers(self, head: Play, bodies: list[Tally], rule: str) -> list[Tally]:
        pattern = PATTERNS[head.shape]
        if not pattern.kickers:
            return bodies
        in_body = 15 * tally_of(head.body[:: pattern.width]) & ~self.wild_bits
        width = pattern.kicker_width
        every = self.kickers(pattern.kickers * head.length, width)
        allowed = [cards for cards in every if not cards & in_body]
        if rule == "tournament":
            allowed = [cards for cards in allowed if tournament_allows(head, self.named(cards, width))]
        return self.joined(bodies, allowed)

    def kickers(self, count: int, width: int) -> list[Tally]:
        """Every way to make up this many singles or pairs."""
        if (count, width) not in self._kickers:
            made: list[list[Tally]] = [[0], *([] for _ in range(count))]  # by how many
            for rank, one in ONE_OF.items():
                if rank in JOKERS and width > 1:
                    break
                before = [[*ways] for ways in made]
                for held in range(1, count_of(self.natural + self.all_wilds, rank) + 1):
                    units, short = -(-held // width), -held % width
                    for so_far in range(count - units + 1):
                        made[so_far + units] += self.joined(
                            before[so_far], [held * one + short * self.one_wild]
                        )
            self._kickers[count, width] = made[count]
        return self._kickers[count, width]

    def named(self, kickers: Tally, width: int) -> str:
        """The kickers' ranks, without those of only wild cards, which can always be named harmlessly."""
        natural = kickers & ~self.wild_bits
        return ranks_in(natural + (natural & _EACH_RANK) * (width - 1))

    def joined(self, some: list[Tally], others: list[Tally]) -> list[Tally]:
        """Each of one with each of the other, where there are wild cards enough for both."""
        bits, most = self.wild_bits, self.all_wilds
        return [both for one in some for other in others if (both := one + other) & bits <= most]


@cache
def _highest_first() -> list[tuple[Play, str]]:
    """A play of each family that a wild card can be part of, and its body."""
    heads = [head for head in reversed(families()) if head.rank not in JOKERS]
    return [(head._replace(shape=Shape.SOFT_BOMB) if head.is_bomb else head, head.body) for head in heads]
