"""A hand as a player sorts it: into the combinations that leave the least to get rid of."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.doudizhu.advice.wild_cards import naturals_in, wilds_in
from engine.doudizhu.plays.catalogue import BOMBS, ROCKET, Play, Shape, all_plays, best_readings
from engine.doudizhu.plays.ranks import (
    JOKERS,
    ONE_OF,
    STRENGTH,
    SUITED_RANKS,
    Tally,
    count_of,
    holds,
    ranks_in,
    tally_of,
    without,
)
from engine.doudizhu.plays.subsets import subset_finder
from engine.doudizhu.plays.wild import wild_readings

# A play's burden is about one turn, less what it is worth for winning the lead back.
_BURDEN = {
    Shape.SINGLE: 1.2,
    Shape.PAIR: 1.15,
    Shape.TRIO: 1.0,
    Shape.TRIO_SINGLES: 1.0,
    Shape.TRIO_PAIRS: 1.0,
}
_CONTROL = {"J": 0.05, "Q": 0.15, "K": 0.35, "A": 0.65, "2": 1.35, "B": 1.6, "R": 2.0}
_CHAIN, _FOUR_WITH_KICKERS, _BOMB, _ROCKET, _EACH_RANK = 0.85, 0.2, -1.3, -2.5, 0.03
_WILD_CARD = -1.6

_BARE = Shape.SINGLE, Shape.PAIR, Shape.TRIO
_PARTS = _LOW, _MIDDLE, _HIGH = 0xFFFFF, 0xFFFFF << 20, 0xFFFFF << 40  # five ranks of a tally each


class Arrangement(NamedTuple):
    burden: float
    groups: tuple[Play, ...]  # the chains, then what is left of each rank; no kickers yet


def burden(play: Play) -> float:
    if play.shape is Shape.ROCKET:
        return _ROCKET
    if play.is_bomb:
        base = _BOMB
    elif play.length > 1:
        base = _CHAIN - _EACH_RANK * play.length
    else:
        base = _BURDEN.get(play.shape, _FOUR_WITH_KICKERS) - _CONTROL.get(play.rank, 0)
    return base - _EACH_RANK * STRENGTH[play.rank]


@lru_cache(maxsize=256)
def arrange(hand: Tally, wild: str = "") -> Arrangement:
    if wilds_in(hand, wild):
        least, groups = arrange(_with_wilds_named(hand, wild))
        return Arrangement(least, tuple(_as_held(group, hand, wild) for group in groups))
    least, chains = _best_chains(hand, 0)
    rest = hand - sum(chain.tally for chain in chains)
    return Arrangement(least, sum((_by_rank(rest & part).groups for part in _PARTS), chains))


def _with_wilds_named(hand: Tally, wild: str) -> Tally:
    """Each in turn stands for the rank that lightens the hand most.

    An ace or a two that is not held would look like a card that wins the lead, which a lone wild card is not.
    """
    named = naturals_in(hand, wild)
    for _ in range(wilds_in(hand, wild)):
        ranks = (rank for rank in SUITED_RANKS if count_of(named, rank) < 4)
        joining = [
            named + ONE_OF[rank] for rank in ranks if rank in (wild, *ranks_in(named)) or rank not in "A2"
        ]
        named = min(joining, key=burden_of)
    return named


def _as_held(group: Play, hand: Tally, wild: str) -> Play:
    """The group with wild cards for just those that the hand lacks, as the referee would read it.

    That may be a higher play, which may need fewer wild cards, and so on up the ranks.
    """
    lacking = without(group.ranks, ranks_in(naturals_in(hand, wild)))
    readings = wild_readings(group.tally + len(lacking) * ONE_OF[wild] - tally_of(lacking), "classic", wild)
    play = readings[-1] if group.is_bomb else next(each for each in readings if each.shape is group.shape)
    return (
        _as_held(play._replace(ranks=play.body, tally=tally_of(play.body)), hand, wild)
        if play.rank != group.rank
        else play
    )


def burden_of(hand: Tally, wild: str = "") -> float:
    """The burden of the hand's arrangement. Wild cards count the same wherever they might go."""
    return _best_chains(naturals_in(hand, wild), 0)[0] + _WILD_CARD * wilds_in(hand, wild)


def bombs_in(ranks: str) -> int:
    """At face value, the rocket included."""
    return (JOKERS in ranks) + sum(rank * 4 in ranks for rank in set(ranks))


def strength(play: Play) -> int:
    """Of two plays that meet, the one with more wins."""
    return STRENGTH[play.rank] + (len(STRENGTH) * (BOMBS.index(play.shape) + 1) if play.is_bomb else 0)


def damage(hand: Tally, play: Play, wild: str = "") -> float:
    """About how many turns are lost by making this play, beside playing the hand as it is arranged."""
    return burden(play) + burden_of(hand - play.tally, wild) - burden_of(hand, wild)


def breaks_up(hand: Tally, play: Play, wild: str = "") -> bool:
    """Whether the play takes part of a combination, or a bomb as anything else."""
    groups, rest = arrange(hand, wild).groups, play.tally
    for group in sorted(groups, key=lambda group: -len(group.ranks)):
        if not group.is_bomb and holds(rest, group.tally):
            rest -= group.tally
    return bool(rest) and play not in groups


def natural_plays(hand: Tally, kickers: str, wild: str = "") -> list[Play]:
    """The whole hand as plays, with the lowest loose cards on the trios: long and low ones first."""
    groups = arrange(hand, wild).groups
    spare = list(filter(_is_spare, groups))
    loose = sorted(spare, key=burden, reverse=True)
    plays = []
    for trios in (group for group in groups if group.shape is Shape.TRIO):
        play, carried = next(_loaded(hand, trios, loose, kickers), (trios, []))
        plays.append(play)
        loose = [group for group in loose if group not in carried]
    plays += [*loose, *(group for group in groups if group.shape is not Shape.TRIO and group not in spare)]
    return sorted(plays, key=lead_order)


def lead_order(play: Play) -> tuple[bool, float]:
    """Long and low first. Aces, twos and bombs wait, since they win the lead back, and so do wild cards."""
    held_back = play.rank in "A2BR"
    if play.wild and not play.ranks.strip(play.wild):
        return play.is_bomb, strength(play) + len(STRENGTH)
    return play.is_bomb, strength(play) - (0 if held_back else 1.5 * (len(play.ranks) - 1))


def _is_spare(group: Play) -> bool:
    return len(group.ranks) <= 2 and burden(group) > 0 and not group.wild


def _loaded(hand: Tally, trios: Play, loose: list[Play], kickers: str) -> Iterator[tuple[Play, list[Play]]]:
    """Ways for trios to carry loose cards, the most burdensome first."""
    for shape in dict.fromkeys(group.shape for group in loose):
        carried = [group for group in loose if group.shape is shape][: trios.length]
        cards = trios.tally + sum(group.tally for group in carried)
        for play in wild_readings(cards, kickers, trios.wild):
            if not trios.wild or (holds(hand, cards) and _needs_its_wild_cards(hand, play)):
                yield play, carried


def _needs_its_wild_cards(hand: Tally, play: Play) -> bool:
    return len(without(play.body, ranks_in(naturals_in(hand, play.wild)))) == play.ranks.count(play.wild)


@lru_cache(maxsize=8192)
def _best_chains(cards: Tally, trios: int) -> tuple[float, tuple[Play, ...]]:
    """The least burden of these cards beside `trios` trios already set aside, and the chains that give it."""
    best: tuple[float, tuple[Play, ...]] = _burden_without_chains(cards, trios), ()
    chains, chains_in = _chains()
    held = chains_in(cards)
    while held:
        at = held.bit_length() - 1
        held ^= 1 << at
        chain, weight, more_trios = chains[at]
        rest, others = _best_chains(cards - chain.tally, trios + more_trios)
        if weight + rest < best[0]:
            best = weight + rest, (chain, *others)
    return best


def _burden_without_chains(cards: Tally, trios: int) -> float:
    low, middle, high = _by_rank(cards & _LOW), _by_rank(cards & _MIDDLE), _by_rank(cards & _HIGH)
    trios += low.trios + middle.trios + high.trios
    carried = sum(sorted(low.spare + middle.spare + high.spare)[-trios:]) if trios else 0
    return low.burden + middle.burden + high.burden - carried


class _ByRank(NamedTuple):
    groups: tuple[Play, ...]
    burden: float
    trios: int
    spare: tuple[float, ...]  # the burdens that trios could carry off


@cache
def _by_rank(part: Tally) -> _ByRank:
    """One of a tally's parts, each rank kept whole. Parts are few enough to remember them all."""
    jokers = part & 15 * ROCKET.tally
    piles = [(part - jokers) & 15 * one for one in ONE_OF.values()] + [jokers]
    groups = tuple(best_readings(pile)[0] for pile in piles if pile)
    return _ByRank(
        groups,
        sum(map(burden, groups)),
        sum(group.shape is Shape.TRIO for group in groups),
        tuple(burden(group) for group in groups if _is_spare(group)),
    )


@cache
def _chains() -> tuple[list[tuple[Play, float, int]], Callable[[Tally], int]]:
    """Each chain with its burden and its number of trios, and a way to find those that a hand holds."""
    chains = [play for play in all_plays() if play.length > 1 and play.shape in _BARE]
    weighed = [(chain, burden(chain), chain.length * (chain.shape is Shape.TRIO)) for chain in chains]
    return weighed, subset_finder([chain.tally for chain in chains])
