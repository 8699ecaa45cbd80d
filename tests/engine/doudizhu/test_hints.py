from random import Random

from engine.doudizhu.actions import Pass, plays_open_to
from engine.doudizhu.advice.hints import hints, suggestions
from engine.doudizhu.view import Phase
from tests.engine.doudizhu.staging import GAME, play, table, view
from tools.testing.deals import random_hand


def ranks(plays):
    return [each.ranks for each in plays]


def test_a_bomb_has_no_answer_to_the_rocket():
    seen = view(play(table("BR4", "3333", "5"), "BR"))
    assert (hints(seen), suggestions(seen, 8), list(GAME.legal_actions(seen))) == ([], [], [Pass()])


def test_whole_plays_come_first_then_those_that_break_a_combination_then_bombs():
    seen = view(play(table("3A", "445555TKK2BR", "6"), "3"))
    assert ranks(hints(seen)) == ["T", "2", "4", "5", "K", "B", "R", "5555", "BR"]


def test_a_chain_is_not_broken_before_a_loose_card_is_spent():
    assert ranks(hints(view(play(table("3A", "456782", "6"), "3"))))[0] == "2"


def test_a_trio_carries_its_weakest_loose_kicker_first():
    assert ranks(hints(view(play(table("3334A", "55888JK", "6"), "3334")))) == ["888J", "888K", "5888"]


def test_a_lead_offers_the_natural_combinations():
    offered = ranks(hints(view(table("34567999JQQ2222", "8", "8"))))
    assert offered[:3] == ["34567", "999J", "QQ"]
    assert offered[-1] == "2222"
    assert "3" not in offered


def test_a_lead_offers_the_whole_hand_first():
    assert ranks(hints(view(table("333345", "8", "9"))))[0] == "333345"


def test_ways_to_give_up_a_bomb_do_not_crowd_out_other_leads():
    offered = ranks(suggestions(view(table("3468TJK2222", "5", "7")), 8))
    assert sum(len(play) == 6 for play in offered) <= 1 and "3" in offered


def test_all_that_is_offered_is_legal_and_hint_reaches_every_answer():
    for seen in (view(state) for seed in range(25) for state in random_hand(GAME, Random(seed)).states[:-1]):
        legal = plays_open_to(seen) if seen.public.phase is Phase.PLAYING else []
        hinted, suggested = hints(seen), suggestions(seen, 6)
        assert len(set(suggested)) == len(suggested)
        assert len(set(hinted)) == len(hinted)
        assert {*hinted, *suggested} <= set(legal)
        if not seen.public.wild:  # plays that waste a wild card are left out
            assert len(suggested) == min(6, len(legal))
            assert len(hinted) == len(legal) if seen.public.to_beat else bool(hinted) == bool(legal)
