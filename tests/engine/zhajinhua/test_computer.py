from collections import Counter
from random import Random

import numpy as np
import pytest

from engine.cards import read_cards
from engine.game import Deal
from engine.zhajinhua.actions import AllIn, Call, Compare, Fold, Look, Raise
from engine.zhajinhua.computer import books, easy, hard, policy
from engine.zhajinhua.computer.moves import MOVES, actions
from engine.zhajinhua.game import ZhaJinHua
from engine.zhajinhua.hands import standing
from engine.zhajinhua.prices import prices as prices_of
from tools.bench.zhajinhua import OPPONENTS, at_random, match
from tools.bench.zhajinhua_response import best_response
from tools.bench.zhajinhua_rules import FARMER, Rule, measured, played_out
from tools.zhajinhua import tables, train

GAME = ZhaJinHua()
TRIPS, NINES, ACE_HIGH, JUNK = "Ah As Ac", "9h 9s 4c", "Ah Qs 4c", "7h 4s 2c"
LEVELS = ["easy", "hard"]


def facing(hand, *moves, players=2, stack=3990, **rules):
    """Seat 0 holds `hand` and acts first; the others hold whatever is left. Under 4000, it has no book."""
    cards = read_cards(hand)
    deck = (*cards, *(card for card in GAME.deck if card not in cards))
    state = GAME.deal(Deal((deck,), rules, 10, (stack, *[4000] * (players - 1)), players - 1))
    for action in moves:
        state = GAME.apply(state, state.turn, action)
    return state


def choices(state, level="hard", times=200):
    view, rng = GAME.seat_view(state, state.turn), Random(0)
    return Counter(GAME.computers.choose(view, level, rng) for _ in range(times))


def test_hard_is_the_default_and_easy_is_practice():
    assert GAME.computers.default_level == "hard"
    assert {level.name: level.practice for level in GAME.computers.levels.values()} == {
        "easy": True,
        "hard": False,
    }


@pytest.mark.parametrize("level", LEVELS)
def test_a_blind_computer_plays_any_cards_alike(level):
    assert choices(facing(TRIPS, Call(), Call()), level) == choices(facing(JUNK, Call(), Call()), level)


@pytest.mark.parametrize("level", LEVELS)
def test_the_best_hand_is_never_folded_and_junk_nearly_always(level):
    betting = (Call(), Call(), Look(), Raise(10), Look())
    assert set(choices(facing(TRIPS, *betting, players=3), level)) == {Call()}
    assert choices(facing(JUNK, *betting, players=3), level)[Fold()] > 180


@pytest.mark.parametrize("level", LEVELS)
def test_a_short_stack_goes_all_in_with_a_good_hand_or_for_free(level):
    assert set(choices(facing(TRIPS, Look(), stack=25), level)) == {AllIn()}
    assert set(choices(facing(JUNK, Look(), stack=25), level)) == {Fold()}
    assert set(choices(facing(JUNK, Look(), stack=10), level)) == {AllIn()}


def test_hard_respects_a_seen_raise_more_than_a_blind_one():
    before = Look(), Call(), Call()
    assert choices(facing(NINES, *before, Raise(5), players=3))[Fold()] < 20
    assert choices(facing(NINES, *before, Look(), Raise(5), players=3))[Fold()] > 180


def test_hard_contests_a_big_pot_with_a_hand_that_it_folds_in_a_small_one():
    backed = Call(), Call(), Look(), Call(), Look()
    assert choices(facing(ACE_HIGH, Call(), Call(), Look(), Raise(5), Look(), players=3))[Fold()] > 160
    assert choices(facing(ACE_HIGH, *[Call()] * 18, *backed, players=3))[Fold()] < 20


def test_hard_compares_with_whoever_has_shown_most():
    state = facing(NINES, Call(), Call(), Look(), Call(), Look(), players=3)
    assert Compare(2) in policy.chances(GAME.seat_view(state, 0))


def test_hard_ignores_a_look_out_of_turn():
    for players in 2, 4:
        state = facing(JUNK, stack=4000, players=players, rounds=30)
        assert choices(state) == choices(GAME.apply(state, 1, Look()))


def test_the_trainers_tables_play_and_pay_as_the_referee_does():
    rng = Random(1)
    for _ in range(50):
        stacks = [rng.choice([400, rng.randint(2, 30)]) for _ in range(rng.choice(GAME.seats))]
        deck, rules = tuple(rng.sample(GAME.deck, 18)), {"rounds": 5, "two_three_five": "off"}
        states = [GAME.deal(Deal((deck,), rules, 60, tuple(60 * n for n in stacks), len(stacks) - 1))]

        def choose(numbers, betting, shares, states=states):
            view = GAME.seat_view(states[-1], states[-1].turn)
            for ours, theirs in zip(betting, policy.betting_at(view.public), strict=True):
                assert ours == pytest.approx(theirs, abs=1e-5)
            defender, (prices, allowed, _) = (
                rng.choice(view.public.opponents(view.seat)),
                policy.offers(betting),
            )
            options, offered = actions(view, defender), prices_of(view)
            assert [offered.get(action) for action in options] == [
                60 * price if legal else None for price, legal in zip(prices[0], allowed[0], strict=True)
            ]
            (move,) = rng.choices(range(MOVES), allowed[0] * [2, 6, 1, 1, 1, 1])
            states.append(GAME.apply(states[-1], view.seat, options[move]))
            return np.array([move]), np.array([defender])

        shares = np.array([[standing(deck[n : n + 3]).share_beaten for n in range(0, 18, 3)]])
        (won,) = played_out(tables.dealt(np.array([[*stacks, 0, 0, 0, 0][:6]]), 5), shares, choose)
        assert 60 * won[: len(stacks)] == pytest.approx(states[-1].public.result.chips)


def test_a_little_training_teaches_that_good_hands_go_on(monkeypatch):
    monkeypatch.setattr(train, "MEMORY", 0)
    weights = train.train(train.Recipe((64, 64), rollouts=4, share_eager=0.2, seed=0))
    monkeypatch.setattr(policy, "load", lambda: [weights])
    junk, flush = (
        policy.chances(GAME.seat_view(facing(hand, Look(), players=3), 0)) for hand in (JUNK, "Ah Kh 9h")
    )
    assert junk[Fold()] > 1.5 * flush[Fold()] > 0


def test_a_player_breaks_even_with_itself_in_duplicate():
    always_blind = OPPONENTS["always-blind"]
    assert match(always_blind, always_blind, seats=6, hands=60, seed=0) == pytest.approx((0, 0))


def test_hard_beats_easy():
    mean, margin = match(hard.choose, easy.choose, seats=6, hands=1200, seed=0)
    assert mean > margin


@pytest.mark.parametrize(("seats", "stack"), [(3, 20), (6, 400)])
def test_rules_of_thumb_win_little_or_lose(seats, stack):
    rng = np.random.default_rng(0)
    assert measured(FARMER, seats, stack, 600, rng).mean < 0
    assert measured(Rule(0, 1, 0.75, 0.85, 2, 1, 0.91), seats, stack, 3000, rng).mean < 0.25


@pytest.mark.parametrize("stack", [31, 43, 400])
def test_a_best_response_to_the_book_wins_little_whatever_its_stack(stack):
    assert 0 < sum(best_response(rounds=5, stack=stack)) / 2 < 0.15


def test_a_stack_that_runs_out_just_after_a_big_bet_gains_nothing_by_it():
    assert sum(best_response(stack=43)) <= sum(best_response(stack=55))


def test_a_book_suits_every_stack_and_number_of_rounds():
    tables = [(stack, rounds) for stack in range(20, 401) for rounds in range(5, 31)]
    assert all(any(book.suits(*table) for book in books.BOOKS) for table in tables)


@pytest.mark.parametrize("strays", [False, True])
def test_the_book_has_every_line_and_hard_plays_on_where_it_was_left(strays):
    rng = Random(0)
    for _ in range(300):
        rules = {rule.name: rng.choice(rule.allowed) for rule in GAME.house_rules}
        stacks = (4000, rng.choice([4000, rng.randrange(200, 1500)]))
        state = GAME.deal(Deal((tuple(rng.sample(GAME.deck, 6)),), rules, 10, stacks, rng.randrange(2)))
        while state.turn is not None:
            view, player = GAME.seat_view(state, state.turn), at_random
            if state.turn == 0 and not (strays and rng.random() < 0.5):
                player = hard.choose
                assert strays or sum(books.plan(view).values())[books.class_of(view.hand)] == pytest.approx(1)
            state = GAME.apply(state, state.turn, player(view, rng))
