"""What to do with wild cards, and what to fear from them. Where `wild` is empty there are none."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.doudizhu.plays.catalogue import Play, Shape, beats, families, plays_from
from engine.doudizhu.plays.ranks import JOKERS, ONE_OF, Tally, count_of, ranks_in, without
from engine.doudizhu.plays.wild import wild_plays


def family(play: Play) -> tuple[Shape, int, str]:
    """Plays that share it beat the same plays."""
    return play.shape, play.length, play.rank


def wilds_in(cards: Tally, wild: str) -> int:
    return count_of(cards, wild) if wild else 0


def naturals_in(cards: Tally, wild: str) -> Tally:
    return cards & ~(15 * ONE_OF[wild]) if wild else cards


def thrifty_plays(hand: Tally, over: Play | None, kickers: str, wild: str) -> Sequence[Play]:
    """The hand's plays, less any that it could match in shape, length and rank with fewer wild cards."""
    return _thrifty(hand, over, kickers, wild) if wilds_in(hand, wild) else plays_from(hand, over, kickers)


@lru_cache(maxsize=16)
def _thrifty(hand: Tally, over: Play | None, kickers: str, wild: str) -> list[Play]:
    fewest: dict[tuple[Shape, int, str], int] = {}
    plays = sorted(wild_plays(hand, over, kickers, wild), key=lambda play: play.ranks.count(wild))
    return [
        play
        for play in plays
        if fewest.setdefault(family(play), used := play.ranks.count(wild)) == used
        and not (play.shape is Shape.SOFT_BOMB and count_of(hand, play.rank) == 4)
    ]


def possible_answers(pool: Tally, over: Play, kickers: str, wild: str) -> list[Play]:
    """What these cards could play on `over`.

    With wild cards there would be thousands. Then it is one play of each family whose body they could make
    up, with any kickers: none is left out, though a few may be impossible.
    """
    if not (wilds := wilds_in(pool, wild)):
        return plays_from(pool, over, kickers)
    naturals = ranks_in(naturals_in(pool, wild))
    return [
        answer
        for answer, body in _answering_families(*family(over))
        if len(lacking := without(body, naturals)) <= wilds and _may_stand_for(lacking, answer, wild)
    ]


def _may_stand_for(lacking: str, play: Play, wild: str) -> bool:
    if play.shape is Shape.BOMB or play.rank in JOKERS:
        return not lacking
    if len(lacking) == len(play.ranks):
        return play.rank == wild and play.shape is not Shape.SOFT_BOMB
    return play.shape is not Shape.WILD_BOMB


@cache
def _answering_families(shape: Shape, length: int, rank: str) -> list[tuple[Play, str]]:
    bombs = [head for head in families() if head.shape is Shape.BOMB]
    wild = [bomb._replace(shape=kind) for bomb in bombs for kind in (Shape.SOFT_BOMB, Shape.WILD_BOMB)]
    return [
        (head, head.body) for head in (*families(), *wild) if beats(head, Play("", shape, length, rank, 0))
    ]
