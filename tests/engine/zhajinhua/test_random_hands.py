"""What holds in every hand, over random stacks, house rules and actions."""

from dataclasses import replace
from random import Random

import pytest

from engine.cards import STANDARD_DECK
from engine.game import Deal, replay
from engine.refusal import Refusal
from engine.zhajinhua.actions import PLAYS, AllIn, Call, Compare, Fold, Look
from engine.zhajinhua.game import ZhaJinHua
from engine.zhajinhua.hands import category
from engine.zhajinhua.prices import prices
from engine.zhajinhua.settlement import BONUS_ANTES
from tools.testing.deals import random_deal, random_hand

GAME = ZhaJinHua()


def close_deal(rng):
    """A deck of few ranks makes ties, trips and 2-3-5 common."""
    deck = rng.choice([STANDARD_DECK, [card for card in STANDARD_DECK if card & 15 <= 5]])
    deal = random_deal(GAME, rng)
    rules = {**deal.rules, "rounds": rng.choice([5, 5, 10, 30])}
    return replace(deal, decks=(tuple(rng.sample(deck, len(deck))),), rules=rules)


@pytest.fixture(scope="module")
def hands():
    rng = Random(3)
    return [random_hand(GAME, rng, close_deal(rng), favourite=Call()) for _ in range(400)]


def test_the_sample_has_every_ending_and_a_split_pot(hands):
    results = [states[-1].public.result for _, _, states in hands]
    assert {result.ending for result in results} == {"last_left", "all_in", "showdown"}
    assert any(len(result.winners) > 1 for result in results)


def test_chips_are_conserved_and_no_stack_goes_below_zero(hands):
    for deal, _, states in hands:
        for state in states:
            assert tuple(seat.paid + seat.stack for seat in state.public.seats) == deal.stacks
            assert min(seat.stack for seat in state.public.seats) >= 0
        end = states[-1].public
        assert min(end.result.takings) >= 0
        assert sum(end.result.takings) == end.pot
        assert sum(end.result.chips) == 0
        assert all(chips >= -stack for chips, stack in zip(end.result.chips, deal.stacks, strict=True))


def test_every_hand_ends_within_its_rounds(hands):
    for deal, _, states in hands:
        assert states[-1].turn_number <= deal.rules["rounds"] * len(deal.stacks)
        assert all(state.turn in state.public.live for state in states[:-1])


def test_exactly_the_offered_actions_are_accepted_at_the_offered_price(hands):
    for deal, _, states in hands[:60]:
        for state in states:
            for seat in range(len(deal.stacks)):
                charged = {}
                for action in PLAYS.values():
                    try:
                        charged[action] = GAME.apply(state, seat, action).public.pot - state.public.pot
                    except Refusal:
                        continue
                assert charged == prices(GAME.seat_view(state, seat))


def readable_hands(states, log, reader):
    """Whose cards a seat, or a spectator (None), may know after the last of these states."""
    readable, over = set(), states[-1].turn is None
    for before, (seat, text) in zip(states[:-1], log, strict=False):
        action = GAME.read_action(text)
        if seat == reader and action == Look():
            readable.add(seat)
        if over and isinstance(action, Compare | AllIn):
            others = {action.defender} if isinstance(action, Compare) else set(before.public.live)
            readable |= others if seat == reader else {seat} if reader in others else set()
    if over:
        live = states[-1].public.live
        readable |= {reader, *(live if len(live) > 1 else ())} - {None}
        if states[-1].public.rules.bonus and category(states[-1].hands[live[0]]) in BONUS_ANTES:
            readable.add(live[0])
    return readable


def test_a_view_holds_the_hands_that_its_reader_may_see_and_no_others(hands):
    for deal, log, states in hands:
        seats = range(len(deal.stacks))
        for moves in {0, len(log) // 2, len(log) - 1, len(log)}:
            state = states[moves]
            for reader in (None, *seats):
                view = GAME.public_view(state) if reader is None else GAME.seat_view(state, reader)
                held = {seat for seat in seats if holds(view, state.hands[seat])}
                assert held == readable_hands(states[: moves + 1], log, reader)


def holds(value, hand):
    # By identity, since a tuple of seats or chips can equal a tuple of cards.
    return value is hand or (isinstance(value, tuple) and any(holds(part, hand) for part in value))


def test_cards_that_nobody_may_see_change_no_view(hands):
    """Swap a hand that was never compared or shown for fresh cards, and replay the same log."""
    swaps = 0
    for deal, log, states in hands:
        seats, deck = range(len(deal.stacks)), deal.decks[0]
        for seat in seats:
            others = [other for other in seats if other != seat]
            if any(seat in readable_hands(states, log, other) for other in others):
                continue
            spare = tuple(card for card in STANDARD_DECK if card not in deck[: 3 * len(seats)])[:3]
            if deal.rules["bonus"] and category(spare) in BONUS_ANTES:
                continue
            swapped = (*deck[: 3 * seat], *spare, *deck[3 * seat + 3 :])
            twins = replay(GAME, Deal((swapped,), deal.rules, deal.stake, deal.stacks, deal.opener), log)
            for state, twin in zip(states, twins, strict=True):
                blind = state.turn is not None and not state.public.seats[seat].looked
                for reader in seats if blind else others:
                    assert GAME.seat_view(state, reader) == GAME.seat_view(twin, reader)
            swaps += (seat, GAME.write_action(Fold())) in log
    assert swaps > 100


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_computers_have_a_legal_action_wherever_random_play_leaves_them(hands, level):
    rng = Random(0)
    for _, _, states in hands:
        for state in states[:-1]:
            view = GAME.computers.view_for(state, state.turn, level)
            assert GAME.computers.choose(view, level, rng) in prices(view)
