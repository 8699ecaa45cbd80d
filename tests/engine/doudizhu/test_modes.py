"""The deals of No shuffle and Wild cards, playing and typing wild cards, and secret doubles."""

from collections import Counter
from itertools import permutations, product
from statistics import fmean

import pytest

from engine.doudizhu import piles
from engine.doudizhu.actions import Double, Pass, PlayCards, judge
from engine.doudizhu.game import MODES
from engine.doudizhu.notation.moves import typed_play
from engine.doudizhu.plays.catalogue import Shape
from engine.doudizhu.plays.ranks import SUITED_RANKS, ranks_of, take
from engine.game import Deal
from engine.shuffle import Chance
from tests.engine.doudizhu.staging import GAME, bid, deal, play, refusal, table, view, wild_table
from tools.bench.modes import big_cards, bombs


def test_no_shuffle_deals_four_to_six_bombs_and_favours_no_seat():
    decks = [piles.clumped(Chance("seed", salt)) for salt in range(1500)]
    assert all(sorted(deck) == sorted(GAME.deck) for deck in decks)
    hands = [[ranks_of(piles.pile(deck, seat)) for deck in decks] for seat in range(3)]

    assert 4 < sum(fmean(map(bombs, seat)) for seat in hands) < 6
    for count, four_standard_errors in (bombs, 0.11), (big_cards, 0.24):
        means = [fmean(map(count, seat)) for seat in hands]
        assert max(means) - min(means) < four_standard_errors


def test_the_wild_rank_comes_from_a_deck_that_is_never_dealt_and_is_shown_with_the_landlord():
    seen = Counter()
    for salt in range(260):
        classic, wild = (
            GAME.prepare(Chance("seed", salt), MODES[mode], [None] * 3) for mode in ("happy", "wild")
        )
        assert wild.decks[:-1] == classic.decks
        state = bid(GAME.deal(Deal(wild.decks, MODES["wild"], 10, (100,) * 3, 0)), 1, 0)
        assert not state.public.wild
        seen[bid(state, 0).public.wild] += 1

    assert {*seen} == {*SUITED_RANKS} and max(seen.values()) < 40


def test_wild_cards_are_rated_apart_however_the_rules_were_set():
    assert [GAME.rating_pool(rules) for rules in MODES.values()] == ["", "", "", "no_shuffle", "wild"]
    assert GAME.rating_pool({"wild_cards": True, "no_shuffle": True}) == "wild"


def test_a_follower_whose_cards_beat_in_two_shapes_is_asked_which():
    state = play(wild_table("5553K", "9997K", "34"), "5553")
    cards = take(state.hands[1], "9997")

    assert [each.shape for each in judge(state.public, cards)] == ["trio_singles", "soft_bomb"]
    assert refusal(GAME.apply, state, 1, PlayCards(cards)).reason == "ambiguous_play"
    assert GAME.apply(state, 1, PlayCards(cards, Shape.TRIO_SINGLES)).public.multiplier == 1
    assert play(wild_table("5K", "9997K", "34"), "5", "9997").public.over.shape == "soft_bomb"


def test_a_soft_bomb_doubles_once_and_every_other_bomb_twice():
    state, multipliers = wild_table("345555", "AAA77K", "BR8", cap=1024), []
    for plays in ("3", "AAA7"), ("p", "5555"), ("p", "BR"):
        state = play(state, *plays)
        multipliers.append(state.public.multiplier)

    assert multipliers == [2, 8, 32]
    assert play(state, "p", "p", "8").public.score.chips == (-640, 320, 320)
    assert play(wild_table("77773", "4", "5"), "7777").public.multiplier == 4
    assert refusal(play, wild_table("33334", "AAA7K", "5"), "3333", "AAA7").reason == "weaker_bomb"


def test_a_time_out_leads_a_wild_card_only_if_there_is_no_other():
    leads = (GAME.timeout_action(view(wild_table(hand, "4", "5"))) for hand in ("7K", "77"))
    assert [ranks_of(lead.cards) for lead in leads] == ["K", "7"]


@pytest.mark.parametrize(
    ("texts", "ranks", "shape"),
    [
        ("7K|K wild|K癞子|癩子K|★7 K", "7K", "pair"),
        ("9997|三个9带癞子", "7999", None),
        ("9997炸|软炸9997|soft bomb 999 wild|9997 💣", "7999", "soft_bomb"),
        ("三带一 9997", "7999", "trio_singles"),
        ("straight 9 10 K 7 7|9 10 K wild wild", "779TK", "single"),
    ],
)
def test_a_wild_card_is_typed_by_its_own_rank_or_by_name(texts, ranks, shape):
    for text in texts.split("|"):
        action = typed_play(view(wild_table("77999TK", "3", "4")), text)
        assert (ranks_of(action.cards), action.shape) == (ranks, shape), text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("KK", "name_the_wild"),
        ("BR", "cards_not_held"),
        ("wild 7", "unclear_count"),
        ("★K", "not_understood"),
        ("硬炸 9997", "wrong_name"),
        ("7B", "not_a_play"),
    ],
)
def test_no_wild_card_is_spent_on_a_guess(text, reason):
    assert refusal(typed_play, view(wild_table("77999KB", "3", "4")), text).reason == reason
    assert refusal(typed_play, view(table("77K", "3", "4")), "K wild").reason == "no_wild_cards"


def secret():
    return bid(GAME.deal(deal(**MODES["happy"])), 1, 0, 0)


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_a_secret_double_changes_nothing_that_another_seat_has_until_all_have_chosen(order):
    def known_to(seat, state):
        return GAME.public_view(state), GAME.seat_view(state, seat), state.turn_number, state.decision(seat)

    start = secret()
    for choices in product(range(3), repeat=3):
        state = start
        for done, seat in enumerate(order):
            assert state.waiting == {*order[done:]}
            before, state = state, GAME.apply(state, seat, Double(choices[seat]))
            assert state.decision(seat) > before.decision(seat)
            if done < 2:
                assert GAME.seat_view(state, seat).sealed == choices[seat]
                assert all(known_to(other, state) == known_to(other, before) for other in {*order} - {seat})
        assert state.public.doubles == tuple(enumerate(choices)) and state.waiting == {0}


def test_a_secret_double_is_final_and_only_a_secret_one_can_be_super():
    state = GAME.apply(secret(), 1, Double(2))
    assert not GAME.legal_actions(GAME.seat_view(state, 1))
    assert refusal(GAME.apply, state, 1, Double(0)).reason == "already_chosen"
    assert refusal(GAME.apply, state, 0, Pass()).reason == "wrong_phase"
    in_turn = bid(GAME.deal(deal(doubling=True)), 3)
    assert refusal(GAME.apply, in_turn, 1, Double(2)).reason == "no_super_double"


def test_a_super_double_is_fourfold_for_the_settlements_that_its_player_is_part_of():
    state = table("34", "5", "6", doubling="secret")
    for seat, doubles in enumerate([1, 2, 0]):
        state = GAME.apply(state, seat, Double(doubles))

    assert play(state, "3", "p", "p", "4").public.score.chips == (200, -160, -40)  # with a spring
