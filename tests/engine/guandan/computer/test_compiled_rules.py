"""The computers' own integer rules, against the referee."""

from random import Random

import numpy as np

from engine.guandan.actions import Pass, forms_open_to
from engine.guandan.cards import DECK, LEVELS, WILD_CARD, in_hand_order, without
from engine.guandan.computer import loading, search
from engine.guandan.computer.encoding import action_of, move_of, position_of
from engine.guandan.computer.kernels import features
from engine.guandan.computer.kernels.candidates import shortlists
from engine.guandan.computer.kernels.position import (
    CARDS,
    RESULT,
    TABLE,
    TO_BEAT,
    hold,
    make,
    planned,
)
from engine.guandan.rules import apply
from engine.guandan.tactics.codes import CARD_CODES, SIZES, play_code, size_of, tally_of
from engine.guandan.tactics.moves import MOST_MOVES, MOVE_COLUMNS, PLAY, list_moves
from engine.guandan.tactics.planning import SCRATCH, TALLY, list_plan, plan
from tests.engine.guandan.staging import deal


def with_true_hands(state):
    position = position_of(state.seen_from(state.public.turn))
    for seat, hand in enumerate(state.hands):
        hold(position[seat], np.array([CARD_CODES[state.public.level][card] for card in hand], np.int64))
    return planned(position[None])[0]


def with_both_wild_cards(count):
    rng = Random(0)
    for _ in range(count):
        level = rng.choice(LEVELS)
        wild = (WILD_CARD[level],) * 2
        hand = in_hand_order((*wild, *rng.sample(without(DECK, wild), 25)), level)
        state = deal(level=level)
        yield state._replace(hands=(hand, *state.hands[1:]))


def test_every_kind_and_power_that_the_referee_allows_is_listed_and_every_listed_move_is_legal(turns):
    moves = np.zeros((MOST_MOVES, MOVE_COLUMNS), np.int64)
    for state in [*(state for state, _ in turns[::3]), *with_both_wild_cards(3)]:
        view, level = state.seen_from(state.public.turn), state.public.level
        position = position_of(view)
        listed = moves[
            : list_moves(position[view.seat], position[TABLE, TO_BEAT], LEVELS.index(level), moves)
        ]
        assert {play_code(form, level) for form in forms_open_to(view)} <= {*listed[:, PLAY]}
        for move in listed:
            action = action_of(view, move)
            assert tally_of(apply(state, view.seat, action).hands[view.seat], level) == move[TALLY]
            assert isinstance(action, Pass) or play_code(action, level) >= move[PLAY]


def test_a_move_changes_a_position_as_the_referee_changes_the_state(hands_of):
    for states, actions, _ in hands_of(4, "random", "easy"):
        for state, action, then in zip(states, actions, states[1:], strict=False):
            if state.public.turn is None:
                continue
            position = with_true_hands(state)
            make(position, move_of(state.seen_from(state.public.turn), action))
            if score := then.public.score:
                assert position[TABLE, RESULT] == score.gained * (1 - 2 * score.winners)
            else:
                assert position.tolist() == with_true_hands(then).tolist()


def test_a_plan_holds_the_whole_hand_and_is_the_same_compiled_or_not(turns):
    plays = np.zeros(32, np.int64)
    for state in [*(state for state, _ in turns[::5]), *with_both_wild_cards(10)]:
        hand = position_of(state.seen_from(state.public.turn))[state.public.turn]
        assert SIZES[plays[: list_plan(hand, plays)] >> 4].sum() == hand[CARDS]
        plain = hand.copy()
        plan(plain, LEVELS.index(state.public.level), np.zeros(SCRATCH, np.int64))
        assert plain.tolist() == hand.tolist()


def test_the_policy_is_shown_the_same_however_the_hidden_cards_lie(turns):
    for state, view in turns:
        shown = [
            features.seen(each[None], *shortlists(each[None]))
            for each in (position_of(view), with_true_hands(state))
        ]
        assert all(map(np.array_equal, *shown))


def test_imagined_deals_fit_the_counts_and_the_tribute(turns):
    gifts_followed = 0
    for state, view in turns[::2]:
        public, position = view.public, position_of(view)
        deals = search.likely_deals(loading.networks(), view, position, 4, np.random.default_rng(0))
        assert (deals[:, :TABLE, TALLY].sum(axis=1) == tally_of(sum(state.hands, ()), public.level)).all()
        assert all(tuple(map(size_of, each[:TABLE, TALLY].tolist())) == public.counts for each in deals)
        for gift in public.returns if len(public.history) < 4 else ():
            if not any(move.seat == gift.taker and move.play for move in public.history):
                assert (deals[:, gift.taker, TALLY] >> (CARD_CODES[public.level][gift.card] & ~3) & 15).all()
                gifts_followed += 1
    assert gifts_followed
