"""Guandan at a table, through the simulator."""

import pytest

from bot.games.guandan import TYPIST
from bot.games.guandan.words import play_name
from engine.game import Setup
from engine.guandan.game import Guandan
from tests.engine.guandan.staging import deal
from tools.testing.simulated_server import SELECT

# Each of the red team is out in four plays.
RED_HANDS = [
    " ".join(f"{rank}{suit}" for rank in ranks for suit in "hhssccdd") + extra
    for ranks, extra in (("AKQ", " 7s 7c 7d"), ("JT9", " 8s 8c 8d"))
]


@pytest.fixture
def stack(monkeypatch):
    def stacked(*hands, **given):
        deck = sum(deal(*hands).hands, ())
        prepare = Guandan.prepare

        def first_hand(game, chance, rules, carry):
            monkeypatch.setattr(Guandan, "prepare", prepare)
            return Setup((deck,), 0, {"levels": "55"} | given)

        monkeypatch.setattr(Guandan, "prepare", first_hand)

    return stacked


@pytest.fixture
async def four(club, in_words):
    return club.mei, club.jun, club.lan, club.member("Bo")


async def sit_down(club, players):
    """Each in the seat of their place in the list."""
    await players[0].slash("guandan")
    for seat, player in enumerate(players[1:], 1):
        await player.press("Join Blue" if seat % 2 else "Join Red", club.table)
    await players[0].press("Start", club.table)


async def test_a_hand_is_won_told_and_followed_by_tribute_at_the_new_level(club, four, stack):
    mei, jun, lan, bo = four
    stack(RED_HANDS[0], "", RED_HANDS[1])
    await sit_down(club, four)
    for player, plays in (mei, ["777", "Q" * 8, "K" * 8, "A" * 8]), (lan, ["888", "9" * 8, "T" * 8, "J" * 8]):
        for cards in plays:
            while not player.has_turn:
                await next(other for other in four if other.has_turn).slash("pass")
            if cards == "888":
                assert "the lead is yours" in lan.panel.text and "partner Lan leads" in club.table.text
                assert "You are out" in mei.panel.text and club.faces("8s 8c 8d") not in mei.panel.text
            await player.slash("play", cards=cards)

    assert "Red team wins the hand" in club.table.text and "Level 5 → **8**" in club.table.text
    assert "Jun, Bo owe tribute" in club.table.text and "You lose 30 chips" in bo.panel.text
    for player in four:
        await player.press("Next hand")
    assert "Level **8**" in jun.panel.text and "Hand 2 of 4" in jun.panel.text

    await mei.slash("history", hand=1)
    await mei.press("Next", mei.last)
    assert "Mei: three 7s" in mei.last.text


async def test_two_pay_at_once_across_a_restart_and_neither_sees_the_others_card_first(club, four, stack):
    mei, jun, lan, bo = four
    stack("3s", "R", "4d R", "B B", order="02", played=1)
    await sit_down(club, four)
    await jun.press("Give big joker")
    assert "You chose" in jun.panel.text
    assert not any(club.faces("R") in screen.text for screen in (club.table, bo.panel, mei.panel))

    await club.restart()
    for player in four:
        await player.slash("hand")
    await bo.slash("play", cards="small joker")
    assert f"Jun pays Mei {club.faces('R')}" in club.table.text and "Give Jun back" in mei.panel.text
    await mei.slash("play", cards="R")
    assert "You cannot give back big joker" in mei.panel.text
    await mei.choose("3s")
    await club.at_once((mei, "Give", mei.panel), (lan, "Give", lan.panel))

    assert f"Jun pays Mei {club.faces('R')}, and gets {club.faces('3s')}" in bo.panel.text and jun.has_turn


async def test_both_big_jokers_refuse_tribute(club, four, stack):
    stack("", "R", "", "R", order="02", played=1)
    await sit_down(club, four)

    assert "both big jokers are with Jun, Bo" in club.table.text and club.mei.has_turn


async def test_a_wild_card_that_was_not_typed_is_spent_only_after_asking(club, four, stack):
    stack("5h Ks")
    await sit_down(club, four)
    await club.mei.slash("play", cards="KK")
    assert "Only a wild card" in club.mei.panel.text and await club.moves() == []

    await club.mei.press("Play pair of Ks")
    assert "<:Kw_" in club.table.text and "Beat **pair of Ks** from Mei" in club.jun.panel.text


async def test_arrange_outlasts_a_move_and_a_play_is_found_by_its_shape(club, four, stack):
    stack("Ks Kd Qs Qd As Ad")
    await sit_down(club, four)
    await club.mei.press("Arrange")
    await club.mei.choose("tube")
    await club.mei.press("QQKKAA")

    assert "tube Q to A" in club.jun.panel.text
    assert club.mei.panel.has("By rank") and club.jun.panel.has("Arrange")


async def test_cards_picked_while_waiting_are_still_picked_on_ones_turn(club, four, stack):
    stack("Ks", "R")
    await sit_down(club, four)
    await club.jun.press("Pick cards")
    await club.jun.choose(club.jun.panel.parts(SELECT)[0]["options"][0]["value"])
    await club.mei.slash("play", cards="K")
    await club.jun.press("Play big joker")

    assert (await club.moves())[-1] == "play R single R"


def test_every_completion_can_be_played_as_it_is():
    view = deal("5h 5h 9s 9d Ts Td Js Qs Ks R").seen_from(0)
    for typed in "", "9", "9W", "10 J", "99 10 10", "大王":
        offered = TYPIST.completions(view, typed)
        assert offered and all(play_name(TYPIST.play(view, text)) in label for text, label in offered.items())
