"""Strength, manners and the review's figures."""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import pytest

import engine
from engine.cards import read_cards, write_cards
from engine.guandan import computer
from engine.guandan.actions import Pass, forms_open_to, play_for
from engine.guandan.cards import DECK, without
from engine.guandan.computer.network import WEIGHTS
from engine.guandan.rules import apply
from tests.engine.guandan.staging import deal, give, play, table
from tools.bench.guandan import manners


@pytest.mark.parametrize(
    ("stronger", "weaker", "hands", "least"), [("easy", "random", 10, 9), ("hard", "easy", 40, 24)]
)
def test_each_level_beats_a_lower_one(hands_of, stronger, weaker, hands, least):
    assert (
        sum(hand.states[-1].public.score.winners == 0 for hand in hands_of(hands, stronger, weaker)) >= least
    )


@pytest.mark.parametrize("level", ["normal", "hard", "master"])
def test_a_choice_is_legal_and_follows_from_the_view_and_the_seed(turns, level):
    for state, view in turns[::12]:
        action = computer.choose(view, level, Random(1), effort=0.2)
        assert action == computer.choose(view, level, Random(1), effort=0.2)
        apply(state, view.seat, action)


def test_with_no_effort_master_and_hard_leave_it_to_the_policy(turns):
    for _, view in turns[::5]:
        assert len({computer.choose(view, level, Random(), effort=0) for level in ("hard", "master")}) == 1


def test_the_team_with_the_jokers_and_wild_cards_is_the_favourite_whoever_leads():
    rich = "R R B B 5h 5h"
    for leader in (0, 1):
        rest = Random(0).sample(without(DECK, read_cards(rich)), 102)
        hands = [(*read_cards(rich), *rest[:21]), rest[21:48], rest[48:75], rest[75:]]
        assert computer.appraise(hands, "5", leader) > 0 > computer.appraise(hands[::-1], "5", leader)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_it_is_a_good_partner(hands_of, level):
    habits = defaultdict(list)
    for states, actions, _ in hands_of(30, level, level):
        for state, action in zip(states, actions, strict=False):
            for habit, taken in manners(state.seen_from(min(state.waiting)), action):
                habits[habit.split()[0]].append(taken)
    assert min(map(len, habits.values())) >= 3
    assert not any(habits["bombs"] + habits["overtakes"])
    assert np.mean(habits["feeds"]) > 0.7


@pytest.mark.parametrize(
    ("hands", "moves", "choice"),
    [
        (("4s 9s 9c Ks Kc Kd", "3s 3c 3d 7s", "8s", "2s 2c 6s"), (), "4s"),  # feeds
        (("4s 9s 9c Ks", "3s", "8s 8c 8d", "2s 2c 6s"), (), "9s 9c"),  # no single for an opponent's last card
        (("3s 3c 4s", "7s 7c 8s", "6s 9s Ks", "Qs"), ("3s", "p"), "Ks"),  # guards, even over its partner
        (("As 3s", "4s 4c 6s", "9s 9c 9d 9h 2s 7s R", "3c 6c 8c"), ("As", "p"), None),
        (("As 3s", "9s 9c 9d 9h 2s 7s"), ("As",), "9h 9s 9c 9d"),  # bombs an opponent who is nearly out
    ],
)
def test_easy_does_the_obvious(hands, moves, choice):
    state = play(table(*hands), *moves)
    action = computer.choose(state.seen_from(state.public.turn), "easy", Random())
    assert (None if action == Pass() else write_cards(action.cards)) == choice


@pytest.mark.parametrize("level", computer.LEVELS)
def test_the_card_given_back_is_a_low_loose_one(level):
    hand = "2s 2c 2d 2h 3s 4s 5s 6s 7s 9h Th Ts Jc Jc Jd Jd Qc Qc Qd Qd Kc Kc Kd Kd Ac Ad Ad"
    state = give(deal(hand, "R", "", "R", level="8", order="012"), 3, "R")
    assert write_cards([computer.choose(state.seen_from(0), level, Random()).card]) == "9h"


def test_a_review_finds_that_wasting_a_bomb_on_a_partner_costs_more_than_the_best_choice(turns):
    losses = []
    for state, view in turns:
        last, forms = view.public.to_beat, forms_open_to(view)
        if last and last.seat == view.seat ^ 2 and forms and forms[-1].is_bomb and not view.public.out:
            (made, chance), *others = computer.evaluate(view, play_for(view, forms[-1]))
            assert made == play_for(view, forms[-1])
            assert all(0 <= each <= 1 and apply(state, view.seat, action) for action, each in others)
            losses.append(max((each for _, each in others), default=chance) - chance)
    assert len(losses) > 10
    assert np.mean(losses) > 0.02


def test_a_view_that_no_hand_could_give_is_kept_from_the_compiled_code():
    with pytest.raises(ValueError, match="not a view"):
        computer.choose(table("3s 4s").seen_from(0), "hard", Random())


def test_easy_loads_neither_numba_nor_weights():
    program = """
import sys
from random import Random
from engine.game import Deal
from engine.guandan.game import Guandan
game = Guandan()
state = game.deal(Deal((game.deck,), {"order": "012"}, 1, (9,) * 4, 0))
while state.waiting:
    state = game.apply(state, min(state.waiting), game.autopilot(state.seen_from(min(state.waiting))))
assert not {"numba", "engine.guandan.computer.network"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], cwd=Path(engine.__file__).parents[1], check=True)


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 5_000_000
