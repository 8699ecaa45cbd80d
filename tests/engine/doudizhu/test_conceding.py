"""Giving up: who may, and what it costs."""

from random import Random

import pytest

from engine.doudizhu.actions import Agree, Concede, OpenHand, PlayOn
from engine.doudizhu.conceding import cost, least_multiplier
from tests.engine.doudizhu.staging import GAME, deal, play, refusal, table, wild_table
from tools.testing.deals import random_hand


def concede(state, *seats):
    for seat in seats:
        state = GAME.apply(state, seat, Concede(least_multiplier(state.public, seat)))
    return state


@pytest.mark.parametrize(
    ("plays", "seats", "chips"),
    [
        ((), (0,), (-160, 80, 80)),  # a bomb, the rocket, and an anti-spring
        (("3", "p", "p"), (0,), (-160, 80, 80)),
        (("3", "p", "p", "4"), (0,), (-80, 40, 40)),
        (("3", "5555"), (0,), (-160, 80, 80)),  # a bomb is worth the same played or held
        (("3",), (2, 1), (80, -40, -40)),  # the landlord's bomb, and a spring
        (("3", "6"), (1, 2), (40, -20, -20)),
    ],
)
def test_the_winners_bombs_and_a_possible_spring_count(plays, seats, chips):
    end = concede(play(table("34KKKK", "555567", "8BR"), *plays), *seats)

    assert end.public.score.chips == chips and end.public.score.conceded and not end.waiting
    assert [seat.won for seat in GAME.outcome(end).seats] == [each > 0 for each in chips]
    assert end.public.shown == end.hands


@pytest.mark.parametrize(
    ("hand", "times"),
    [("3333", 4), ("BR", 4), ("3337", 2), ("337", 1), ("333444577", 4), ("37777", 4), ("3334445557777", 8)],
)
def test_held_wild_cards_count_as_the_most_that_they_could_have_made(hand, times):
    assert concede(wild_table(hand, "9", "K"), 1, 2).public.score.multiplier == 2 * times


def test_the_cost_that_is_quoted_bounds_what_is_paid_and_is_exact_without_bombs():
    rng = Random(0)
    for _ in range(30):
        for state in random_hand(GAME, rng).states[::4]:
            if state.public.phase == "playing":
                seat, landlord = rng.randrange(3), state.public.landlord
                side = [each for each in range(3) if state.public.same_side(each, seat)]
                score = concede(state, *side).public.score
                least, most = cost(state.public, seat)
                assert score.landlord_won == (seat != landlord) and sum(score.chips) == 0
                assert -score.chips[seat] <= most
                assert score.unplayed or -score.chips[seat] == least


def test_one_peasant_only_asks_and_play_goes_on():
    before = table("34K", "56", "78")
    state = concede(before, 1)

    assert GAME.asked(state) == {2} and (state.waiting, state.turn_number) == ({0}, before.turn_number)
    assert [*GAME.legal_actions(GAME.seat_view(state, 2))] == [Agree(2), PlayOn()]
    assert (
        GAME.autopilot(GAME.seat_view(state, 2)) == GAME.timeout_action(GAME.seat_view(state, 2)) == PlayOn()
    )
    assert GAME.apply(play(state, "3", "p", "p"), 2, Agree(2)).public.score.landlord_won
    assert [refusal(GAME.apply, state, seat, Agree(2)).reason for seat in (0, 1)] == ["not_asked"] * 2


def test_an_offer_ends_with_a_no_with_a_peasants_play_or_with_an_open_hand():
    asked = concede(table("34K", "56", "78"), 1)
    for state in GAME.apply(asked, 2, PlayOn()), play(asked, "3", "5"), GAME.apply(asked, 0, OpenHand()):
        assert not GAME.asked(state)
        assert refusal(GAME.apply, state, 2, Agree(2)).reason == "not_asked"
        assert refusal(concede, state, 1).reason == "already_asked"

    assert GAME.asked(concede(play(GAME.apply(asked, 2, PlayOn()), "3", "p", "p"), 1)) == {2}


def test_nobody_concedes_at_another_price_than_they_saw_or_outside_the_play():
    state = table("3KKKK", "56", "78")
    seen = Concede(least_multiplier(state.public, 1))
    changed = refusal(GAME.apply, play(state, "KKKK"), 1, seen)

    assert (changed.reason, changed.details) == ("cost_changed", {"cost": 40})
    assert refusal(GAME.apply, GAME.deal(deal()), 0, seen).reason == "wrong_phase"
    assert refusal(GAME.apply, concede(state, 0), 1, seen).reason == "hand_over"
