from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from engine.cards import STANDARD_DECK, read_cards
from engine.zhajinhua.hands import best_of, category, challenger_wins, in_hand_order, standing, strength

HANDS = list(combinations(STANDARD_DECK, 3))

WORST_TO_BEST = [
    ("5s 3h 2s", "high"),
    ("5s 4h 2s", "high"),
    ("Ks Qh Ts", "high"),
    ("As 4h 2s", "high"),
    ("As Qh Js", "high"),
    ("Ks Ah 2s", "high"),
    ("As Kh Js", "high"),
    ("2s 2h 3s", "pair"),
    ("2s 2h As", "pair"),
    ("3s 3h 2s", "pair"),
    ("Ks Kh As", "pair"),
    ("As Ah 2s", "pair"),
    ("As Ah Ks", "pair"),
    ("As 2h 3s", "straight"),
    ("2s 3h 4s", "straight"),
    ("Js Qh Ks", "straight"),
    ("Qs Kh As", "straight"),
    ("2s 3s 5s", "flush"),
    ("Ks As 2s", "flush"),
    ("As Ks Js", "flush"),
    ("As 2s 3s", "straight_flush"),
    ("2s 3s 4s", "straight_flush"),
    ("Qs Ks As", "straight_flush"),
    ("2s 2h 2c", "trips"),
    ("As Ah Ac", "trips"),
]


def test_all_hands_give_the_known_counts():
    assert Counter(map(category, HANDS)) == {
        "trips": 52,
        "straight_flush": 48,
        "flush": 1096,
        "straight": 720,
        "pair": 3744,
        "high": 16440,
    }


def test_all_hands_fall_into_741_classes_and_know_their_standing():
    sizes = Counter(map(strength, HANDS))
    assert sorted(sizes) == list(range(741))
    for place, hand in {strength(hand): hand for hand in HANDS}.items():
        below = sum(sizes[lower] for lower in range(place))
        assert standing(hand) == (below, sizes[place], 22100 - below - sizes[place])


@pytest.mark.parametrize(("hand", "name"), WORST_TO_BEST)
def test_category(hand, name):
    assert category(read_cards(hand)) == name


def test_plain_order():
    for worse, better in combinations((read_cards(hand) for hand, _ in WORST_TO_BEST), 2):
        assert challenger_wins(better, worse, "off")
        assert not challenger_wins(worse, better, "off")


def test_neither_suits_nor_the_order_of_cards_rank():
    rng = Random(1)
    for hand in rng.sample(HANDS, 500):
        suits = rng.sample(range(4), 4)
        twin = tuple(suits[card >> 4] << 4 | card & 15 for card in rng.sample(hand, 3))
        assert not challenger_wins(hand, twin)
        assert not challenger_wins(twin, hand)


def test_high_cards_rank_from_the_top_down():
    def ranks(hand):
        return sorted(((card & 15) + 11) % 13 for card in hand)[::-1]

    for name in ("high", "flush"):
        hands = sorted((hand for hand in HANDS if category(hand) == name), key=ranks)
        assert all(strength(lower) <= strength(higher) for lower, higher in pairwise(hands))


@pytest.mark.parametrize(
    ("hand", "other", "rule", "wins"),
    [
        ("2s 3h 5s", "4h 4c 4d", "trips", True),
        ("2s 3h 5s", "2h 2c 2d", "trips", True),
        ("2s 3h 5s", "Ah Ac Ad", "trips", True),
        ("2s 3h 5s", "Ah Ac Ad", "aces", True),
        ("2s 3h 5s", "Kh Kc Kd", "aces", False),
        ("2s 3h 5s", "Ah Ac Ad", "off", False),
        ("2s 3h 5s", "Qh Kh Ah", "trips", False),
        ("2s 3h 5s", "2h 4c 5d", "trips", False),
        ("2s 3s 5s", "4h 4c 4d", "trips", False),
    ],
)
def test_two_three_five(hand, other, rule, wins):
    assert challenger_wins(read_cards(hand), read_cards(other), rule) == wins
    assert challenger_wins(read_cards(other), read_cards(hand), rule) != wins


@pytest.mark.parametrize(
    ("hands", "rule", "winners"),
    [
        (["2s 3h 5s", "4h 4c 4d", "9h 9c 9d"], "trips", (0,)),
        (["2s 3h 5s", "4h 4c 4d", "9h 9c Kd"], "trips", (1,)),
        (["2s 3h 5s", "4h 4c 4d", "2d 3c 5d"], "trips", (0, 2)),
        (["2s 3h 5s", "4h 4c 4d", "Ah Ac Ad"], "aces", (2,)),
        (["Ks Kh 5s", "Kc Kd 5d", "Ah Qc 9d"], "trips", (0, 1)),
    ],
)
def test_showdown_winners(hands, rule, winners):
    assert best_of(dict(enumerate(map(read_cards, hands))), rule) == winners


def test_a_hand_shows_highest_first():
    assert in_hand_order(read_cards("2h Ks As")) == read_cards("As Ks 2h")
