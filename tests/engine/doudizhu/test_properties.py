from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from engine.doudizhu.actions import Agree, Bid, Double, OpenHand, Pass, PlayCards, PlayOn
from engine.doudizhu.advice.hints import hints, suggestions
from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.plays.ranks import in_hand_order, ranks_of, take
from engine.game import replay
from engine.refusal import Refusal
from tests.engine.doudizhu.staging import GAME, view
from tools.testing.deals import random_hand

CARDLESS = [Pass(), OpenHand(), PlayOn(), Agree(2), *map(Double, range(3)), *map(Bid, range(-1, 5))]


@pytest.fixture(scope="module")
def hands():
    return [random_hand(GAME, Random(seed)) for seed in range(200)]


def test_cards_are_conserved(hands):
    for _, _, states in hands:
        for state in states:
            public = state.public
            bottom = () if public.bottom else state.deal.decks[public.redeals][51:]
            played = (card for move in public.history for card in move.cards)
            assert sorted([*sum(state.hands, bottom), *played]) == sorted(GAME.deck)
            assert public.counts == tuple(map(len, state.hands))


def test_chips_are_conserved_and_stay_within_what_was_held(hands):
    for _, _, states in hands:
        deal, seats = states[0].deal, GAME.outcome(states[-1]).seats
        assert sum(seat.chips for seat in seats) == 0
        for seat, stack in zip(seats, deal.stacks, strict=True):
            assert 0 <= (seat.chips if seat.won else -seat.chips) <= stack
            assert abs(seat.chips) <= GAME.most_at_risk(deal.rules, deal.stake)
        assert GAME.outcome(states[-2]) is None


def test_the_turn_number_rises_with_all_but_an_open_hand_and_a_double_that_is_still_secret(hands):
    for _, log, states in hands:
        for (before, then), (_, action) in zip(pairwise(states), log, strict=True):
            assert (then.turn_number > before.turn_number) == (
                action != "open hand" and not (before.sealed and then.sealed)
            )


def accepts(state, seat, action):
    try:
        GAME.apply(state, seat, action)
    except Refusal:
        return False
    return True


def but_for_suits(action):
    return (ranks_of(action.cards), action.shape) if isinstance(action, PlayCards) else action


def test_every_offered_action_is_accepted_and_no_other(hands):
    rng = Random(0)
    for state in (state for _, _, states in hands[:15] for state in states):
        for seat, hand in enumerate(state.hands):
            offered = [*GAME.legal_actions(GAME.seat_view(state, seat))]
            assert all(accepts(state, seat, action) for action in offered[:: 1 + len(offered) // 100])
            allowed = set(map(but_for_suits, offered))
            assert len(allowed) == len(offered)
            runs = [hand[(at := rng.randrange(len(hand) + 1)) : at + rng.randint(1, 6)] for _ in range(8)]
            tried = [*CARDLESS, *(PlayCards(cards, shape) for cards in runs for shape in Shape)]
            for action in tried if seat == state.turn else tried[::5]:
                assert accepts(state, seat, action) == (but_for_suits(action) in allowed)


def test_the_clock_always_has_a_legal_action(hands):
    for state in (state for _, _, states in hands[:50] for state in states[:-1]):
        assert accepts(state, state.turn, GAME.timeout_action(view(state)))
        forced = list(GAME.legal_actions(view(state))) == [Pass()]
        assert GAME.forced_pass(view(state)) == (Pass() if forced else None)


def reshuffled(state, seat, rng):
    """Another deal that this seat cannot tell from the real one so far."""
    public, decks = state.public, state.deal.decks
    played = [card for move in public.history for card in move.cards]
    seen = {*state.hands[seat], *played, *public.bottom, *sum(public.shown, ())}
    hidden = [card for card in GAME.deck if card not in seen]
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    others = [tuple(rng.sample(GAME.deck, 54)) for _ in decks]
    others[public.redeals] = tuple(swapped.get(card, card) for card in decks[public.redeals])
    return replace(state.deal, decks=(*others, decks[-1]) if public.wild else tuple(others))


def test_nothing_that_a_seat_is_given_depends_on_hidden_cards(hands):
    rng, differed = Random(0), 0
    for _, log, states in hands:
        for at in (rng.randrange(3), rng.randrange(len(log)), rng.randrange(len(log))):
            state, seat = states[at], states[at].turn if rng.random() < 0.7 else rng.randrange(3)
            other = replay(GAME, reshuffled(state, seat, rng), log[:at])[-1]
            differed += other.hands != state.hands
            mine, theirs = (
                GAME.computers.view_for(state, seat, "easy"),
                GAME.computers.view_for(other, seat, "easy"),
            )
            assert (mine, mine.unseen) == (theirs, theirs.unseen)
            assert mine == GAME.seat_view(state, seat)
            assert GAME.public_view(state) == GAME.public_view(other)
            if seat == state.turn:
                assert GAME.computers.choose(mine, "easy", Random(1)) == GAME.computers.choose(
                    theirs, "easy", Random(2)
                )
                assert (hints(mine), suggestions(mine, 5)) == (hints(theirs), suggestions(theirs, 5))
    assert differed > 400


def test_the_longest_action_fits_a_button():
    action = PlayCards(in_hand_order(take(GAME.deck, "33344455566677789TJQ")), Shape.TRIO_SINGLES)
    text = GAME.write_action(action)
    assert len(text) <= 60 and text.isascii() and ":" not in text
    assert GAME.read_action(text) == action


def test_action_text_is_read_exactly_or_refused():
    rng, read = Random(0), 0
    pieces = [
        "play ",
        "play ",
        "bid ",
        "pass",
        "3h",
        "Ks",
        "R",
        "B",
        " pair",
        " ",
        "3",
        "٣",
        "\n",
        "1h",
        "double",
    ]
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 4)))
        try:
            assert GAME.write_action(GAME.read_action(text)) == text
            read += 1
        except Refusal as refused:
            assert refused.reason == "unknown_action"
    assert read > 100
