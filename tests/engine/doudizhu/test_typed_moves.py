"""From typed text to an action at a table, and the suits that the bot picks."""

from collections import Counter
from random import Random

import pytest

from engine.cards import read_cards, write_cards
from engine.doudizhu.actions import Bid, Double, Pass, action_for_play
from engine.doudizhu.advice.hints import hints
from engine.doudizhu.notation.moves import typed_bid, typed_play
from engine.doudizhu.plays.ranks import in_hand_order, rank_of, ranks_of
from engine.doudizhu.suits import pick_suits
from engine.doudizhu.view import PLAYING
from tests.engine.doudizhu.staging import GAME, bid, deal, play, refusal, table, view
from tools.testing.deals import random_hand


def landlord(hand, bottom=""):
    seen = view(table("3", "4", "5"))
    return seen._replace(
        hand=in_hand_order(read_cards(hand)), public=seen.public._replace(bottom=read_cards(bottom))
    )


def typed(seen, text):
    return write_cards(typed_play(seen, text).cards)


@pytest.mark.parametrize("suit", "hscd")
def test_a_card_from_the_bottom_goes_first_whoever_picks_it(suit):
    seen = landlord("8h 8s 8c 8d Kd", bottom=f"8{suit}")
    assert typed(seen, "8") == write_cards(GAME.timeout_action(seen).cards) == f"8{suit}"
    assert f"8{suit}" in typed(seen, "88")


def test_no_offer_hint_or_stand_in_keeps_a_seen_card_and_plays_its_unseen_twin():
    rng, mattered = Random(0), 0
    for state in (state for _ in range(12) for state in random_hand(GAME, rng).states):
        if state.public.phase is not PLAYING or state.turn != state.public.landlord:
            continue
        seen, bottom = view(state), set(state.public.bottom)
        hinted = [action_for_play(seen, each) for each in hints(seen)]
        for action in (
            *GAME.legal_actions(seen)[:20],
            *hinted,
            GAME.autopilot(seen),
            GAME.timeout_action(seen),
        ):
            played = set(getattr(action, "cards", ()))
            kept = set(seen.hand) - played
            assert not set(ranks_of(kept & bottom)) & set(ranks_of(played - bottom))
            mattered += bool(set(ranks_of(kept)) & set(ranks_of(played & bottom)))
    assert mattered > 50


def test_the_suit_that_is_picked_does_not_tell_whether_more_are_held():
    rng, seen = Random(0), landlord("")
    others = [card for card in GAME.deck if rank_of(card) != "8"]
    hands = (in_hand_order([*read_cards("8h 8s 8c 8d"), *rng.sample(others, 6)]) for _ in range(800))
    picked = Counter(pick_suits(seen._replace(hand=hand), "8") for hand in hands)
    assert len(picked) == 4 and min(picked.values()) > 160


@pytest.mark.parametrize(
    ("texts", "cards"),
    [
        ("♥8|8♥|♥️ 8|红桃8|紅心八|8 of hearts|heart 8|8h|出红桃8！|play a ♥8", "8h"),
        ("♥8♣8|8♥8♣|8♥ ♣8|8h8c|红桃8梅花8|8 ♥ 8 ♣|♥ 8 ♣ 8", "8h 8c"),
        ("♥8 8|对♥8|8♥8|8h 8s", "8h 8s"),
    ],
)
def test_a_typed_suit_is_obeyed(texts, cards):
    seen = landlord("8h 8s 8c 4d 4h", bottom="8s")
    assert {text: typed(seen, text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), cards)


def test_a_suit_that_is_not_held_or_has_no_one_card_is_refused():
    seen = landlord("8h 8s 8c 4d 4h")
    assert refusal(typed_play, seen, "♦8").details == {"card": read_cards("8d")[0]}
    for text in ("888♥4", "♥♠88", "♥8♥8", "pass ♥"):
        assert refusal(typed_play, seen, text).reason == "unclear_suit"
    for text in ("888 ♥4", "888 4♥", "888红桃4", "three 8s with the 4 of hearts"):
        assert typed(seen, text) == "8h 8s 8c 4h"


def test_10s_is_the_spade_or_the_pair_when_the_hand_allows_only_one():
    assert typed(landlord("Ts 3h"), "10s") == "Ts"
    assert typed(landlord("Th Td"), "10s") == typed(landlord("Th Td"), "tens") == "Th Td"
    assert refusal(typed_play, landlord("Th Ts"), "10s").reason == "unclear_plural"
    assert refusal(typed_play, landlord("Th"), "10s").reason == "suit_not_held"
    assert refusal(typed_play, landlord("Th Td Tc"), "tens").reason == "unclear_count"


def test_an_article_is_never_played_as_an_ace():
    with_ace, without = view(table("5555KA", "3", "4")), view(table("5555K", "3", "4"))
    assert refusal(typed_play, with_ace, "four 5s with a king").reason == "ambiguous_a"
    assert refusal(typed_play, without, "four 5s with a king").details["ranks"] == "5555K"
    assert ranks_of(typed_play(without, "a 5").cards) == "5"


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("", None),
        ("飞机", None),
        ("飞机不带", "trio"),
        ("三顺", "trio"),
        ("airplane with wings", "trio_singles"),
    ],
)
def test_a_name_may_settle_a_lead_with_two_shapes(name, shape):
    assert typed_play(view(table("333444555666", "7", "8")), f"{name} 333444555666").shape == shape


def test_a_name_binds_an_answer_too_and_the_tables_kickers_still_count():
    state = play(table("333444555TJQ2", "666777888999", "K"), "333444555TJQ")
    assert typed_play(view(state), "666777888999").shape == "trio_singles"
    assert refusal(typed_play, view(state), "三顺 666777888999").reason == "wrong_shape"
    strict = view(table("333444555666", "7", "8", kickers="tournament"))
    assert refusal(typed_play, strict, "飞机带翅膀 333444555666").reason == "kickers_forbidden"


def test_a_pass_suits_the_phase_and_cards_are_never_a_bid():
    bidding = GAME.deal(deal(doubling=True))
    phases = view(bidding), view(bid(bidding, 3)), view(table("3", "4", "5"))
    assert [typed_play(seen, "不要。") for seen in phases] == [Bid(0), Double(False), Pass()]
    assert typed_bid(phases[1], "pass") == Double(False)
    assert refusal(typed_play, phases[0], rank_of(phases[0].hand[-1])).reason == "wrong_phase"


@pytest.mark.parametrize(
    ("mode", "texts", "action"),
    [
        (
            "points",
            "0|pass|不叫|不叫。|我不叫了|過|不要|no bid|I pass|no thanks|Pass (no bid)|I don't bid",
            Bid(0),
        ),
        ("points", "1|一分|叫1分|bid one|1 point|call 1", Bid(1)),
        ("points", "２|两分|兩分|我叫二分吧|I bid 2|2 pts.", Bid(2)),
        ("points", "3|三分！|叫3|I'll bid three points!|/bid 3", Bid(3)),
        (
            "grab",
            "1|call|叫地主|我抢|搶地主！|我要抢地主|I grab it|Grab landlord ×2|call the landlord",
            Bid(1),
        ),
        ("grab", "不抢|不搶了|不叫地主|不要抢|no grab|don't call", Bid(0)),
        ("points", "double|加倍！|我加倍|I double", Double(True)),
        ("grab", "super double|超级加倍|超級加倍！|Super double ×4|x4", Double(2)),
        ("points", "no double|不加倍|不加|I don't double|Pass (no double)", Double(False)),
    ],
)
def test_bids_as_table_talk(mode, texts, action):
    seen = view(GAME.deal(deal(bidding=mode)))
    assert {text: typed_bid(seen, text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), action
    )


def test_no_bid_is_guessed():
    state = GAME.deal(deal())
    assert refusal(typed_bid, view(state), "叫地主").reason == "name_the_points"
    assert refusal(GAME.apply, state, 0, typed_bid(view(state), "4分")).reason == "no_such_bid"
    for text in ("", "!", "3?", "1 2", "2.3", "不叫3分", "yes", "超级", "bid"):
        assert refusal(typed_bid, view(state), text).reason == "not_a_bid"
