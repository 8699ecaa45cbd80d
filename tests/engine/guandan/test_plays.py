from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest

from engine.cards import CARD_NAMES, read_cards
from engine.guandan.cards import DECK, LEVELS, RANK_OF, WILD_CARD, in_hand_order, ranks_of
from engine.guandan.holding import Holding
from engine.guandan.plays import beats, readings, stands_for

LOW_TO_HIGH = "A23456789TJQKA"


def read(cards, level="5"):
    return readings(read_cards(cards), level)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("5h", ["single 5"]),
        ("5h 5h", ["pair 55"]),
        ("5h 9c", ["pair 99"]),
        ("B B", ["pair BB"]),
        ("5h B", []),
        ("B R", []),
        ("B B 5h", []),
        ("B B R 5h", []),
        ("B R B R", ["jokers BBRR"]),
        ("3s 4d 5c 6s 7s", ["straight 34567"]),
        ("As 2d 3c 4s 5s", ["straight A2345"]),
        ("Ks As 2d 3c 4s", []),
        ("Js Qd Kc As 5h", ["straight TJQKA"]),
        ("6s 7d 8c 9s 5h", ["straight 6789T"]),
        ("3s 4s 5s 6s 7s", ["straight_flush 34567"]),
        ("3h 4h 5h 6h 7h", ["straight 34567", "straight_flush 34567"]),
        ("3s 4d 5c 6s 7s 8s", []),
        ("8s 8d 9s 9d 5h", ["full_house 99988"]),
        ("8s 8d 5s 5d 5h", ["full_house 55588"]),
        ("8s 8d R R 5h", ["full_house 888RR"]),
        ("8s 8d 8c R 5h", []),
        ("8s 8d 8c 5h 5h", ["full_house 88855", "bomb 88888"]),
        ("5s 5d 5c 5h 5h", ["full_house 555AA", "bomb 55555"]),
        ("8s 8d 9s 9d 5h 5h", ["tube 8899TT", "plate 888999"]),
        ("As Ad Ac 2s 2d 2c", ["plate AAA222"]),
        ("2s 2s 2h 2h 2c 2c 2d 2d 5h 5h", ["bomb 2222222222"]),
    ],
)
def test_what_cards_are_read_as_at_level_five(cards, expected):
    assert [f"{play.shape} {stands_for(play, '5')}" for play in read(cards)] == expected


@pytest.mark.parametrize(
    "ladder",
    [
        "2s|4s|6s|As|5s|B|R|2s 2s 2h 2h",
        "As 2d 3c 4s 5s|2d 3c 4s 5s 6s|5s 6s 7d 8d 9d|6s 7d 8d 9d Td|Td Jd Qd Kd As",
        "5s 5d 5c 6s 6d 6c|6s 6d 6c 7s 7d 7c",
        "As Ad Ac R R|5s 5d 5c 2s 2d",
        "As Ad Ac Ah|5s 5d 5c 5h|2s 2s 2h 2h 2c|5s 5s 5d 5d 5c|As 2s 3s 4s 5s|Td Jd Qd Kd Ad"
        "|2s 2s 2h 2h 2c 2c|As As Ah Ah Ac Ac|2s 2s 2h 2h 2c 2c 2d 2d 5h 5h|B B R R",
    ],
)
def test_each_play_beats_the_one_before_and_not_itself(ladder):
    for low, high in pairwise(read(cards)[-1] for cards in ladder.split("|")):
        assert beats(high, low, "5")
        assert not beats(low, high, "5") and not beats(high, high, "5")


# An oracle that shares nothing with the referee: it tries every card for each wild one, in every subset.


def worth(shape, rank, level):
    if shape in ("straight", "straight_flush", "tube", "plate"):
        return LOW_TO_HIGH.index(rank)
    return {level: 20, "B": 21, "R": 22}.get(rank) or LOW_TO_HIGH.rindex(rank)


@cache
def natural_shapes(ranks, one_suit):
    counts = Counter(ranks)
    sizes, (commonest, _) = sorted(counts.values()), counts.most_common(1)[0]
    if ranks == "BBRR":
        return [("jokers", "R")]
    if len(sizes) == 1:
        return [({1: "single", 2: "pair", 3: "trio"}.get(len(ranks), "bomb"), commonest)]
    if sizes == [2, 3]:
        return [("full_house", commonest)]
    runs = {(1,) * 5: "straight_flush" if one_suit else "straight", (2,) * 3: "tube", (3,) * 2: "plate"}
    return [
        (runs[tuple(sizes)], LOW_TO_HIGH[start])
        for start in range(len(LOW_TO_HIGH))
        if tuple(sizes) in runs and {*LOW_TO_HIGH[start : start + len(sizes)]} == {*counts}
    ]


@cache
def highest_shapes(naturals, wilds, one_suit, level):
    best = {}
    for named in combinations_with_replacement(LEVELS if naturals else level, wilds):
        for flush in {one_suit, one_suit and not wilds}:
            for shape, rank in natural_shapes("".join(sorted(naturals + "".join(named))), flush):
                best[shape] = max(best.get(shape, rank), rank, key=lambda rank: worth(shape, rank, level))
    return {*best.items()}


def oracle_readings(cards, level):
    names = [name for name in map(CARD_NAMES.get, cards) if name != level + "h"]
    one_suit = len({name[1:] for name in names}) == 1
    return highest_shapes(
        "".join(sorted(name[0] for name in names)), len(cards) - len(names), one_suit, level
    )


def oracle_beats(play, over, level):
    def bomb(each):
        sizes = {"bomb": len(each.cards), "straight_flush": 5.5, "jokers": 11}
        return sizes.get(each.shape, 0)

    if bomb(play) != bomb(over):
        return bomb(play) > bomb(over)
    return play.shape == over.shape and worth(*play[1:], level) > worth(*over[1:], level)


def but_for_suits(cards, shape, rank, level):
    suits = {card >> 4 for card in cards if card != WILD_CARD[level] and shape == "straight_flush"}
    return "".join(sorted(ranks_of(cards, level))), shape, rank, *suits


def crowded_hand(rng, level, size):
    """From a few ranks or suits, so that it is full of combinations."""
    ranks, suits = rng.choice([(2, 4), (3, 4), (6, 1), (6, 2), (5, 4)])
    start, first_suit = rng.randrange(len(LOW_TO_HIGH) - ranks + 1), rng.randrange(4)
    wanted = LOW_TO_HIGH[start : start + ranks] + rng.choice(["", "", "BR", level])
    pool = [
        card
        for card in DECK
        if RANK_OF[card] in wanted and (card >> 4 == 4 or ((card >> 4) - first_suit) % 4 < suits)
    ]
    wilds = [WILD_CARD[level]] * rng.randrange(3)
    naturals = rng.sample([card for card in pool if card != WILD_CARD[level]], size - len(wilds))
    return in_hand_order(naturals + wilds, level)


def test_readings_moves_and_answers_agree_with_a_brute_force_oracle():
    rng, seen = Random(19), set()
    for number in range(100):
        level = rng.choice("25TA" if number % 2 else LEVELS)
        hand = crowded_hand(rng, level, rng.choice([8, 9, 10]))
        expected = set()
        for cards in {some for size in range(1, len(hand) + 1) for some in combinations(hand, size)}:
            found = oracle_readings(cards, level)
            assert {(play.shape, play.rank) for play in readings(cards, level)} == found
            expected |= {but_for_suits(cards, *reading, level) for reading in found}

        held = Holding(hand, level)
        leads = [held.play(form) for form in held.forms()]
        assert sorted(but_for_suits(*play, level) for play in leads) == sorted(expected)
        for play in leads:
            assert Counter(play.cards) <= Counter(hand) and play in readings(play.cards, level)
        for over in rng.sample(leads, 6):
            answers = [play for play in leads if oracle_beats(play, over, level)]
            assert [held.play(form) for form in held.forms(over)] == answers
            assert [play for play in leads if beats(play, over, level)] == answers
        seen |= {play.shape for play in leads}
    assert len(seen) == 10
