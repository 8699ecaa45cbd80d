"""What to do with wild cards, and what to fear from them. Where `wild` is empty there are none."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from engine.doudizhu.plays.catalogue import Play, Shape, beats, families, family_key, plays_from
from engine.doudizhu.plays.ranks import JOKERS, ONE_OF, Tally, count_of
from engine.doudizhu.plays.wild import wild_plays, wild_readings

ONLY_BOMBS_BEAT = Play("R", Shape.SINGLE, 1, "R", ONE_OF["R"])
_MOST_IN_A_LEAD = 2


def wilds_in(cards: Tally, wild: str) -> int:
    return count_of(cards, wild) if wild else 0


def naturals_in(cards: Tally, wild: str) -> Tally:
    return cards & ~(15 * ONE_OF[wild]) if wild else cards


def thrifty_plays(hand: Tally, over: Play | None, kickers: str, wild: str) -> Sequence[Play]:
    """The hand's plays, less any that it could match in shape, length and rank with fewer wild cards.

    A lead has three or four of them only in a bomb, or to go out.
    """
    return _thrifty(hand, over, kickers, wild) if wilds_in(hand, wild) else plays_from(hand, over, kickers)


@lru_cache(maxsize=16)
def _thrifty(hand: Tally, over: Play | None, kickers: str, wild: str) -> Sequence[Play]:
    held_back = 0 if over else max(0, wilds_in(hand, wild) - _MOST_IN_A_LEAD)
    plays = [*wild_plays(hand - held_back * ONE_OF[wild], over, kickers, wild)]
    if held_back:
        plays += (*wild_plays(hand, ONLY_BOMBS_BEAT, kickers, wild), *wild_readings(hand, kickers, wild))
    fewest: dict[tuple[Shape, int, str], int] = {}
    return tuple(
        play
        for play in sorted(dict.fromkeys(plays), key=lambda play: play.ranks.count(wild))
        if fewest.setdefault(family_key(play), used := play.ranks.count(wild)) == used
        and not (play.shape is Shape.SOFT_BOMB and count_of(hand, play.rank) == 4)
    )


def possible_answers(pool: Tally, over: Play, kickers: str, wild: str) -> list[Play]:
    """What these cards could play on `over`.

    With wild cards there would be thousands. Then it is one play of each family whose body they could make
    up, with any kickers: none is left out, though a few may be impossible.
    """
    if not wilds_in(pool, wild):
        return plays_from(pool, over, kickers)
    rivals = [] if over.is_bomb else _families_of_kind()[over.shape, over.length]
    return [
        *(rival for rival in rivals if beats(rival, over) and _could_make(pool, rival, wild)),
        *(bomb for bomb in _possible_bombs(pool, wild) if beats(bomb, over)),
    ]


@lru_cache(maxsize=256)
def _possible_bombs(pool: Tally, wild: str) -> list[Play]:
    naturals, wilds = naturals_in(pool, wild), wilds_in(pool, wild)
    fours = _families_of_kind()[Shape.BOMB, 1]
    return [
        *plays_from(naturals, ONLY_BOMBS_BEAT),
        *(
            four._replace(shape=Shape.SOFT_BOMB)
            for four in fours
            if count_of(naturals, four.rank) >= max(1, 4 - wilds)
        ),
        *(wild_readings(4 * ONE_OF[wild], "classic", wild) if wilds == 4 else ()),
    ]


def _could_make(pool: Tally, play: Play, wild: str) -> bool:
    """Whether the pool has its body. Wild cards stand for no joker, and alone only for themselves."""
    naturals, body = naturals_in(pool, wild), play.body
    width = len(body) // play.length
    lacking = sum(max(0, width - count_of(naturals, rank)) for rank in body[::width])
    if play.rank in JOKERS or (lacking == len(play.ranks) and play.rank != wild):
        return not lacking
    return lacking <= wilds_in(pool, wild)


@cache
def _families_of_kind() -> dict[tuple[Shape, int], list[Play]]:
    return {kind: [*same] for kind, same in groupby(families(), lambda play: (play.shape, play.length))}
