"""A hand as a player sorts it: into the combinations that leave the least to get rid of."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.doudizhu.plays import ROCKET, Play, Shape, all_plays, best_readings
from engine.doudizhu.ranks import ONE_OF, STRENGTH, Tally, holds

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


class Arrangement(NamedTuple):
    burden: float
    groups: tuple[Play, ...]  # chains first, then each other rank whole, lowest first; no kickers yet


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


@lru_cache(maxsize=4096)
def arrange(hand: Tally) -> Arrangement:
    return _best_with(hand, list(_groups().chains), ())


def damage(hand: Tally, play: Play) -> float:
    """About how many turns are lost by making this play, beside playing the hand as it is arranged."""
    return burden(play) + arrange(hand - play.tally).burden - arrange(hand).burden


def breaks_up(hand: Tally, play: Play) -> bool:
    """Whether the play takes part of a combination, or a bomb as anything else."""
    groups, rest = arrange(hand).groups, play.tally
    for group in sorted(groups, key=lambda group: -len(group.ranks)):
        if not group.is_bomb and holds(rest, group.tally):
            rest -= group.tally
    return bool(rest) and play not in groups


def natural_plays(hand: Tally, kickers: str) -> list[Play]:
    """The whole hand as plays, with the lowest loose cards on the trios: long and low ones first."""
    groups = arrange(hand).groups
    loose = sorted(filter(_is_spare, groups), key=burden, reverse=True)
    plays = []
    for trios in (group for group in groups if group.shape is Shape.TRIO):
        play, carried = next(_loaded(trios, loose, kickers), (trios, []))
        plays.append(play)
        loose = [group for group in loose if group not in carried]
    plays += [*loose, *(group for group in groups if group.shape is not Shape.TRIO and not _is_spare(group))]
    return sorted(plays, key=lead_order)


def lead_order(play: Play) -> tuple[bool, float]:
    """Long and low first. Aces, twos and bombs wait, since they win the lead back."""
    held_back = play.rank in "A2BR"
    return play.is_bomb, STRENGTH[play.rank] - (0 if held_back else 1.5 * (len(play.ranks) - 1))


def _is_spare(group: Play) -> bool:
    return len(group.ranks) <= 2 and burden(group) > 0


def _loaded(trios: Play, loose: list[Play], kickers: str) -> Iterator[tuple[Play, list[Play]]]:
    """Ways for trios to carry loose cards, the most burdensome first."""
    for shape in dict.fromkeys(group.shape for group in loose):
        carried = [group for group in loose if group.shape is shape][: trios.length]
        for play in best_readings(trios.tally + sum(group.tally for group in carried), kickers):
            yield play, carried


def _best_with(rest: Tally, chains: list[Play], taken: tuple[Play, ...]) -> Arrangement:
    """Try each set of chains once; what they leave sorts itself by rank."""
    best = _without_more_chains(rest, taken)
    chains = [chain for chain in chains if holds(rest, chain.tally)]
    for at, chain in enumerate(chains):
        other = _best_with(rest - chain.tally, chains[at:], (*taken, chain))
        if other.burden < best.burden:
            best = other
    return best


def _without_more_chains(rest: Tally, chains: tuple[Play, ...]) -> Arrangement:
    known = _groups()
    rocket = (ROCKET,) if holds(rest, ROCKET.tally) else ()
    rest -= ROCKET.tally * len(rocket)
    groups = (*chains, *[known.of_one_rank[cards] for mask in _RANK_MASKS if (cards := rest & mask)], *rocket)
    total, carriers, spare = 0.0, 0, []
    for group in groups:
        weight, carries, is_spare = known.facts[group.tally]
        total += weight
        carriers += carries
        if is_spare:
            spare.append(weight)
    return Arrangement(total - sum(sorted(spare, reverse=True)[:carriers]), groups)


_RANK_MASKS = [15 * one for one in ONE_OF.values()]


class _Groups(NamedTuple):
    chains: list[Play]
    of_one_rank: dict[Tally, Play]
    facts: dict[Tally, tuple[float, int, bool]]  # burden, kickers carried, whether it may be a kicker


@cache
def _groups() -> _Groups:
    bare = [
        play for play in all_plays() if play.shape in (Shape.SINGLE, Shape.PAIR, Shape.TRIO) or play.is_bomb
    ]
    return _Groups(
        [play for play in bare if play.length > 1],
        {play.tally: play for play in bare if play.length == 1},
        {p.tally: (burden(p), p.length * (p.shape is Shape.TRIO), _is_spare(p)) for p in bare},
    )
