from random import Random
from statistics import fmean, stdev

import pytest

from engine.game import Deal
from engine.zhajinhua.actions import Call, Compare, Fold, Look
from engine.zhajinhua.computer import easy
from engine.zhajinhua.luck import luck
from tests.engine.zhajinhua.test_rules import ACES, GAME, JUNK, KINGS, after, dealt
from tools.bench.zhajinhua import always_blind
from tools.testing.deals import play_hand


def test_a_pot_that_nobody_looked_at_is_won_by_luck_alone():
    state = after(dealt(ACES, JUNK, rounds=5), *[Call()] * 10)
    assert luck(state) == [60, -60] and [contest.weight for contest in GAME.computers.contests(state)] == [
        0,
        0,
    ]


def test_cards_that_nobody_saw_are_no_luck_and_a_bluff_wins_against_its_luck():
    assert luck(after(dealt(ACES, JUNK), Fold())) == [0, 0]
    assert luck(after(dealt(JUNK, ACES), Look(), Call(), Fold()))[0] < 0


def test_a_hand_is_luck_only_once():
    looked = after(dealt(KINGS, ACES), Look(), Call(), Look())
    assert luck(after(looked, Compare(0))) == luck(after(looked, Fold()))


def test_luck_sums_to_nothing_favours_no_style_and_explains_much_of_a_result():
    rng, styles, gifts, results = Random(1), (always_blind, easy.choose, easy.choose), [], []
    for _ in range(500):
        deal = Deal((tuple(rng.sample(GAME.deck, 9)),), {"rounds": 5}, 1, (400,) * 3, 0)
        end = play_hand(
            GAME, deal, lambda s: (s.turn, styles[s.turn](GAME.seat_view(s, s.turn), rng))
        ).states[-1]
        assert sum(luck(end)) == pytest.approx(0, abs=1e-9)
        gifts.append(luck(end)[0])
        results.append(end.public.result.chips[0])
    assert abs(fmean(gifts)) < 3 * stdev(gifts) / len(gifts) ** 0.5
    assert stdev(chips - gift for chips, gift in zip(results, gifts, strict=True)) < 0.85 * stdev(results)
