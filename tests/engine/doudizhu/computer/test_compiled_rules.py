"""The compiled rules agree with the referee, and imagined deals agree with what was seen."""

import numpy as np
import pytest

from engine.doudizhu.actions import plays_open_to
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.kernels import play_arrays, position
from engine.doudizhu.computer.kernels.planning import plan
from engine.doudizhu.computer.kernels.threats import NOBODY, risk_of
from engine.doudizhu.computer.model.encoding import history_of, position_of
from engine.doudizhu.computer.search.sample_deals import hidden_cards, imagine
from engine.doudizhu.computer.search.weigh_deals import telling_deals
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.plays.catalogue import KICKER_RULES, legal_plays
from engine.doudizhu.plays.ranks import holds, ranks_in, tally_of, tally_of_cards
from engine.doudizhu.view import Phase

GAME = DouDizhu()


@pytest.fixture(autouse=True)
def networks():
    return loading.networks()


def turns(states):
    return [state for state in states if state.public.phase is Phase.PLAYING]


@pytest.mark.parametrize("kickers", KICKER_RULES)
def test_positions_and_legal_moves_are_the_referees(play_hand, kickers):
    plays = np.empty(play_arrays.MOST_PLAYS, np.int64)
    for state in (state for seed in range(25) for state in turns(play_hand(seed, kickers=kickers))):
        view, public = GAME.computers.view_for(state, state.turn, "oracle"), state.public
        now = position_of(view, for_points=True)
        listed = [play_arrays.PLAYS[number] for number in plays[: position.list_legal(now, plays)]]
        assert len(listed) == len(set(listed))
        assert set(listed) == {*plays_open_to(view), *[None] * bool(public.to_beat)}
        assert list(now[:3]) == [
            tally_of_cards(state.hands[(public.landlord + step) % 3]) for step in range(3)
        ]
        assert now[position.BOMBS] == public.bombs


@pytest.mark.parametrize("hand", ["333444555666789TJQKA", "333444555666777TJQKA", "3333444455556666789T"])
def test_the_richest_hands_fit_the_buffer(hand):
    assert 200 < len(legal_plays(hand, None)) < play_arrays.MOST_PLAYS / 2


def test_random_hands_end_with_one_empty_hand_and_every_card_accounted_for():
    rng = np.random.default_rng(0)
    deals = position.random_deals(500, rng)
    assert position.play_at_random(deals, rng) > 500 * 30
    assert ((deals[:, :3] == 0).sum(axis=1) == 1).all()
    assert ((deals[:, 0] == 0) == (deals[:, position.RESULT] == 1)).all()
    assert (deals[:, :6].sum(axis=1) == play_arrays.DECK).all()


def test_imagined_deals_keep_the_hand_the_counts_and_the_bottom(play_hand, networks):
    rng = np.random.default_rng(0)
    for state in (state for seed in range(4) for state in turns(play_hand(seed))):
        truth = position_of(GAME.computers.view_for(state, state.turn, "oracle"), True)
        deals, _, drawn = telling_deals(networks, history_of(GAME.seat_view(state, state.turn), True), 5, rng)
        assert len(deals[drawn]) == 5
        for deal in deals:
            assert deal[truth[position.TURN]] == truth[truth[position.TURN]]
            assert [len(ranks_in(int(hand))) for hand in deal[:3]] == [
                play_arrays.size_of(hand) for hand in truth[:3]
            ]
            assert deal[:3].sum() == truth[:3].sum()
            assert holds(deal[0], truth[position.BOTTOM])
            assert (deal[3:] == truth[3:]).all()


@pytest.mark.parametrize("level", ["hard", "easy"])
def test_the_others_moves_bring_the_deals_nearer_the_truth_and_tell_their_style(play_hand, networks, level):
    rng, errors, habits = np.random.default_rng(0), [], []
    for state in (state for seed in range(6) for state in turns(play_hand(seed, (level,) * 3))[12::7]):
        history = history_of(GAME.seat_view(state, state.turn), True)
        (pool,), (truth,) = hidden_cards(
            position_of(GAME.computers.view_for(state, state.turn, "oracle"), True)[None]
        )
        deals, by_habit, drawn = telling_deals(networks, history, 48, rng)
        shuffled = rng.multivariate_hypergeometric(pool, truth.sum(), 48)
        guesses = shuffled, hidden_cards(imagine(history, 48, rng).deals)[1], hidden_cards(deals[drawn])[1]
        errors.append([abs(held - truth).mean() for held in guesses])
        habits.append(by_habit[drawn].sum(axis=1).mean() / 2)
    by_a_shuffle, by_the_reader, weighed = np.mean(errors, axis=0)
    assert by_the_reader < 0.85 * by_a_shuffle
    assert weighed < 0.92 * by_the_reader
    assert np.mean(habits) > 0.6 if level == "easy" else np.mean(habits) < 0.15


@pytest.mark.parametrize(
    ("hand", "chains", "rest"),
    [
        ("3456778899TJ", ["3456789", "789TJ"], ""),
        ("334455K", ["334455"], "K"),
        ("3334449K2", ["333444"], "2"),
        ("5888BR", [], "888BR"),
    ],
)
def test_a_plan_keeps_chains_and_sheds_the_lowest_cards_as_kickers(hand, chains, rest):
    _, left, families, _ = plan(tally_of(hand))
    assert [ranks_in(int(play_arrays.BODY[family])) for family in families if family] == chains
    assert ranks_in(int(left)) == rest


def test_risk_is_the_chance_of_holding_a_better_play():
    one_of_four = 1, 0, tally_of("345R"), 1, 4, 0, 0
    assert risk_of(play_arrays.OF_A_KIND[1, play_arrays.ACE], one_of_four, NOBODY) == pytest.approx(0.25)
    assert risk_of(play_arrays.OF_A_KIND[2, 0], one_of_four, NOBODY) == 0
