from random import Random

import pytest

from engine.cards import write_cards
from engine.guandan.actions import forms_open_to, givable
from engine.guandan.advice.hints import gifts, hints, plays_by_shape, suggestions
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import ranks_of
from engine.guandan.plays import readings
from tests.engine.guandan.staging import GAME, deal, give, play, table
from tools.testing.deals import random_hand


def in_ranks(plays):
    return " ".join(ranks_of(play.cards, "5") for play in plays)


def view_of(hand, over=None):
    state = play(table(over, hand), over) if over else table(hand)
    return GAME.seat_view(state, state.public.turn)


@pytest.mark.parametrize(
    ("hand", "groups"),
    [
        ("3s 4d 5c 6s 7s 7d Ks Kd", "34567 KK 7"),
        ("3s 4s 5s 6s 7s 7d 7h 9s 9d 9c 9h", "34567 9999 77"),
        ("8s 8d 8c 5h 3s 3d Qs Qd Qc", "888W QQQ33"),
        ("3s 3d 4s 4d 5s 5d B B R R", "BBRR 334455"),
        ("9c Tc Qc Kc 5h 2d", "9TWQK 2"),
        ("5h 5h B", "WW B"),
    ],
)
def test_a_hand_is_arranged_as_a_player_would(hand, groups):
    assert in_ranks(best_plan(view_of(hand).hand, "5").groups) == groups


def test_hints_start_low_with_what_breaks_nothing_and_end_with_bombs():
    view = view_of("3s 4d 5c 6s 7s 9d Kd 2s 2d 2c 2h", over="6d")
    assert in_ranks(hints(view)) == "9 K 7 5 2222"
    assert in_ranks(hints(view_of("9s 9d 9c 9h", over="6d"))) == "9999 9"
    assert in_ranks(hints(view_of("3s 3d 3c R R"))) == "333RR 333 RR"


def test_bombs_do_not_crowd_other_plays_off_the_buttons():
    hand = "3s 4s 5s 6s 7s 8s 9s Ts 5h Kd"
    assert sum(play.is_bomb for play in suggestions(view_of(hand, over="9d"), 6)) == 2
    assert len(suggestions(view_of(hand, over="Ad Ac"), 4)) == 3
    assert len(suggestions(view_of(hand, over="Ad Ac Ah"), 4)) == 4


def test_the_card_offered_first_as_a_gift_is_a_loose_one():
    hand = (
        "2s 3s 4s 5s 6s 7d 9c 9d 9h 9s "
        + " ".join(rank + suit for rank in "KA" for suit in "hscd" * 2)
        + " B"
    )
    view = GAME.seat_view(give(deal(hand, "R R", "", "B", order="012"), 3, "B"), 0)
    assert write_cards(gifts(view)[:1]) == "7d"
    assert sorted(gifts(view)) == sorted(givable(view))


def test_all_advice_is_legal_and_every_kind_of_play_can_be_found_by_its_shape():
    rng = Random(4)
    for state in (state for _ in range(8) for state in random_hand(GAME, rng).states[:-1:3]):
        view = GAME.seat_view(state, min(state.waiting))
        if givable(view):
            continue
        level, forms = view.public.level, forms_open_to(view)
        groups = best_plan(view.hand, level).groups
        assert sorted(card for group in groups for card in group.cards) == sorted(view.hand)
        assert all(group in readings(group.cards, level) for group in groups)

        listed = [play for plays in plays_by_shape(view).values() for play in plays]
        assert {(f.shape, f.rank, f.size) for f in forms if "W" not in f.ranks or f.is_bomb} <= {
            (play.shape, play.rank, play.size) for play in listed
        }
        assert bool(hints(view)) == bool(suggestions(view, 6)) == bool(listed) == bool(forms)
        for offered in *hints(view), *suggestions(view, 6), *listed[::7]:
            assert GAME.apply(state, view.seat, offered).public.history[-1].play == offered
