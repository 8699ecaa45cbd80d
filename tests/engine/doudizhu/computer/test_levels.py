"""What holds of every level: legal, blind to hidden cards, repeatable, and stronger than the one below."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest

from engine.doudizhu import computer
from engine.doudizhu.actions import Bid, Double
from engine.doudizhu.bidding import BIDDING_MODES
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.plays.catalogue import KICKER_RULES
from engine.doudizhu.plays.ranks import in_hand_order, take
from engine.doudizhu.view import Phase
from engine.game import Deal

GAME = DouDizhu()


def choice(state, level, effort=0.2):
    return GAME.computers.choose(GAME.computers.view_for(state, state.turn, level), level, Random(7), effort)


@pytest.mark.parametrize(("bidding", "kickers"), list(product(BIDDING_MODES, KICKER_RULES)))
def test_the_referee_accepts_every_move(play_hand, bidding, kickers):
    tables = [("hard", "hard", "hard"), ("normal", "random", "easy")] * 2 + [("master", "oracle", "random")]
    for seed, levels in enumerate(tables):
        states = play_hand(
            seed, levels, 0.1, bidding=bidding, kickers=kickers, doubling=(True, "secret", False)[seed % 3]
        )
        assert sum(states[-1].public.score.chips) == 0


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "master"])
def test_hidden_cards_change_nothing(play_hand, level):
    rng = Random(0)
    for state in (s for seed in range(2) for s in play_hand(seed, ("easy",) * 3, doubling=True)[:-1]):
        first, second = (seat for seat in range(3) if seat != state.turn)
        hidden = [
            card for card in state.hands[first] + state.hands[second] if card not in state.public.bottom
        ]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        hands = tuple(in_hand_order(swap.get(card, card) for card in hand) for hand in state.hands)
        assert choice(state._replace(hands=hands), level) == choice(state, level)


def test_threads_choose_as_one_thread_does(play_hand):
    states = play_hand(5, ("hard",) * 3)[:-1]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda state: choice(state, "master"), states))
    assert together == [choice(state, "master") for state in states]


def test_with_no_effort_master_plays_as_hard(play_hand):
    for state in play_hand(6, ("hard",) * 3)[:-1]:
        assert choice(state, "master", effort=0) == choice(state, "hard", effort=0)


def test_one_hard_takes_chips_from_two_easy(play_hand):
    assert sum(play_hand(seed, ("hard", "easy", "easy"))[-1].public.score.chips[0] for seed in range(60)) > 15


def test_normal_is_the_default_and_only_fair_strong_levels_count():
    assert computer.DEFAULT_LEVEL == "normal"
    assert [level.name for level in computer.LEVELS.values() if not level.practice] == [
        "normal",
        "hard",
        "master",
    ]


def dealt(hand, **rules):
    cards = take(GAME.deck, hand)
    rest = [card for card in GAME.deck if card not in cards]
    Random(0).shuffle(rest)
    return GAME.deal(Deal(((*cards, *rest),), rules, 1, (1000,) * 3, 0))


@pytest.mark.parametrize("level", computer.LEVELS)
@pytest.mark.parametrize("bidding", BIDDING_MODES)
@pytest.mark.parametrize("hand", ["3345567789TTJQQKK", "888999TTTJJJQQQKK"])
def test_no_card_above_a_king_and_no_bomb_is_no_bid(level, bidding, hand):
    assert choice(dealt(hand, bidding=bidding), level) == Bid(0)


@pytest.mark.parametrize(("bidding", "bid"), [("points", 3), ("call", 1), ("grab", 1)])
def test_a_great_hand_bids_the_most_and_a_poor_one_passes(bidding, bid):
    assert choice(dealt("56789TJQAAA2222BR", bidding=bidding), "hard") == Bid(bid)
    assert choice(dealt("33455688999JJQQKA", bidding=bidding), "hard") == Bid(0)


def test_only_the_side_that_expects_to_win_doubles():
    state, doubles = GAME.apply(dealt("56789TJQAAA2222BR", doubling=True), 0, Bid(3)), []
    while state.public.phase is Phase.DOUBLING:
        doubles.append(choice(state, "hard"))
        state = GAME.apply(state, state.turn, doubles[-1])
    assert doubles == [Double(False), Double(False), Double(True)]


def test_normal_slips_only_into_rules_of_thumb(play_hand):
    slips = 0
    for number, state in enumerate(s for seed in range(6) for s in play_hand(seed, ("hard",) * 3)[:-1]):
        normal = computer.choose(GAME.seat_view(state, state.turn), "normal", Random(number), effort=0)
        if state.public.history and normal != choice(state, "hard", effort=0):
            assert normal == choice(state, "easy")
            slips += 1
    assert slips > 5
