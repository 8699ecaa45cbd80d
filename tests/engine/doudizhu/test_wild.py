"""Wild readings, against an oracle that tries every naming of every set of cards."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from engine.doudizhu.plays.catalogue import KICKER_RULES, beats, readings
from engine.doudizhu.plays.ranks import WHOLE_DECK, in_rank_order, tally_of
from engine.doudizhu.plays.wild import as_named, stand_ins, wild_plays, wild_readings

RANKS = "3456789TJQKA2"
BOMBS = ["soft_bomb", "bomb", "wild_bomb", "rocket"]


@cache
def oracle(cards, kickers, wild):
    """The highest rank for each shape and length."""
    natural, wilds, best = cards.replace(wild, ""), cards.count(wild), {}
    for names in combinations_with_replacement(RANKS if natural else wild, wilds):
        for play in readings(natural + "".join(names), kickers):
            shape = play.shape.value
            if shape == "bomb" and wilds:
                shape = "wild_bomb" if wilds == 4 else "soft_bomb"
            rank = best.get((shape, play.length), play.rank)
            best[shape, play.length] = max(rank, play.rank, key=(RANKS + "BR").index)
    return {(cards, *kind, rank) for kind, rank in best.items()}


def oracle_beats(play, over):
    power = [BOMBS.index(shape) if shape in BOMBS else -1 for _, shape, _, _ in (play, over)]
    if play[1:3] == over[1:3]:
        return (RANKS + "BR").index(play[3]) > (RANKS + "BR").index(over[3])
    return power[0] > power[1]


def subsets(hand):
    choices = ([rank * n for n in range(count + 1)] for rank, count in Counter(hand).items())
    return (in_rank_order("".join(parts)) for parts in product(*choices))


def random_hand(rng, wild, wilds, size):
    """From a few neighbouring ranks and the jokers, so that it is rich in plays."""
    low = rng.randrange(9)
    pool = [
        rank for rank in WHOLE_DECK if rank != wild and rank in RANKS[low : low + rng.choice([4, 7])] + "BR"
    ]
    return in_rank_order([*rng.sample(pool, size), *wild * wilds])


@pytest.mark.parametrize("kickers", KICKER_RULES)
@pytest.mark.parametrize(
    ("wilds", "size", "hands"), [(0, 10, 3), (1, 12, 6), (2, 12, 3), (3, 9, 2), (4, 8, 1)]
)
def test_readings_and_moves_agree_with_the_oracle(kickers, wilds, size, hands):
    rng = Random(f"{kickers} {wilds}")
    for _ in range(hands):
        wild = rng.choice(RANKS)
        hand = random_hand(rng, wild, wilds, size)
        expected = {play for cards in subsets(hand) for play in oracle(cards, kickers, wild)}
        leads = wild_plays(tally_of(hand), None, kickers, wild)
        assert sorted(play[:4] for play in leads) == sorted(expected)
        for cards in rng.sample(list(subsets(hand)), 30):
            found = wild_readings(tally_of(cards), kickers, wild)
            assert {play[:4] for play in found} == oracle(cards, kickers, wild)
            for play in found:
                assert play in leads and as_named(play) in readings(as_named(play).ranks, kickers)
                assert in_rank_order(cards.replace(wild, "") + stand_ins(play)) == as_named(play).ranks
        bombs = [
            reading(wild, cards)[-1] for cards in (wild * 4, "BR", *(r * 3 + wild for r in "48" if r != wild))
        ]
        for over in [*rng.sample(leads, 10), *bombs]:
            answers = sorted(play[:4] for play in wild_plays(tally_of(hand), over, kickers, wild))
            assert answers == sorted(play for play in expected if oracle_beats(play, over[:4]))


def reading(wild, cards):
    return wild_readings(tally_of(cards), "classic", wild)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("7", "single 7 as 7"),
        ("77", "pair 7 as 77"),
        ("777", "trio 7 as 777"),
        ("7777", "wild_bomb 7 as 7777"),
        ("7K", "pair K as K"),
        ("45677", "single 4 as 78"),
        ("9997", "trio_singles 9 as 7, soft_bomb 9 as 9"),
        ("3777", "trio_singles 2 as 222, soft_bomb 3 as 333"),
        ("7B", ""),
        ("33337", ""),
    ],
)
def test_with_sevens_wild(cards, expected):
    found = (f"{play.shape} {play.rank} as {stand_ins(play)}" for play in reading("7", cards))
    assert ", ".join(found) == expected


def test_any_bomb_of_a_higher_kind_beats_any_of_a_lower():
    rising = [reading("7", cards)[-1] for cards in ("3337", "2277", "3333", "2222", "7777", "BR")]
    for (low, one), (high, other) in product(enumerate(rising), repeat=2):
        assert beats(other, one) == (high > low)
