"""Whole hands of Zha Jin Hua, through the real buttons."""

import re

import pytest

from engine.cards import CARD_NAMES, read_cards
from tests.bot.commands.test_history import downloaded
from tools.testing.simulated_server import BUTTON

pytestmark = pytest.mark.usefixtures("in_words")

HANDS = ("2c 7d 9h", "Ks Kh 4d", "Kc Kd 4s")


def shows(screen, hand):
    """Whether any of these cards is anywhere in the message, as a face or by name."""
    return any(re.search(rf"\b{CARD_NAMES[card]}(_|\b)", screen.payload) for card in read_cards(hand))


async def deal_to_three(club, *hands, **options):
    club.stack_zhajinhua(*(hands or HANDS))
    await club.deal("zhajinhua", club.mei, club.jun, club.lan, **options)


async def test_the_worked_example_with_a_restart_in_the_middle(club):
    await deal_to_three(club)
    await club.mei.press("Call · 10")
    await club.jun.press("Look")
    assert "**Pair** · beats" in club.jun.panel.text
    await club.jun.press("Call · 20")
    await club.lan.press("Raise to 20 · 20")
    assert "Pot 80" in club.table.text and "bet 20 · round 2" in club.table.text

    await club.restart()
    assert "Pot 80" in club.table.text and "👀 **Jun** · seen" in club.table.text
    await club.mei.press("Fold")
    await club.jun.press("My hand", club.table)
    await club.jun.press("Compare · 80")

    assert "Jun compared with Lan, and lost" in club.table.text and "Lan takes the pot" in club.table.text
    assert [await player.chips() for player in (club.mei, club.jun, club.lan)] == [1980, 1890, 2130]
    assert not any(shows(club.table, hand) for hand in HANDS) and "Seed" not in club.table.text
    assert [shows(club.jun.panel, hand) for hand in HANDS] == [False, True, True]
    assert [shows(club.mei.panel, hand) for hand in HANDS] == [True, False, False]


async def test_nothing_sent_to_discord_holds_a_blind_players_cards(club):
    await deal_to_three(club)
    await club.jun.press("Look")
    await club.mei.press("Call")
    await club.mei.slash("hand")

    sent = str([call.json for call in club.env.http_requests if "emojis" not in call.path])
    assert [club.faces(hand.split()[0]) in sent for hand in HANDS] == [False, True, False]
    assert club.mei.panel.text.count("back_") == 3


async def test_looking_out_of_turn_touches_neither_the_clock_nor_the_buttons(club):
    await deal_to_three(club)
    await club.wait(10)
    buttons, deadline = club.mei.panel.parts(BUTTON), re.search(r"<t:\d+", club.table.text)[0]
    await club.lan.press("Look")

    assert club.mei.panel.parts(BUTTON) == buttons and deadline in club.table.text
    await club.mei.press("Call")
    assert club.jun.has_turn


async def test_compare_asks_whom_and_the_hand_goes_on_without_showing_cards(club):
    await deal_to_three(club)
    assert not club.mei.panel.has("Compare ·")
    for player in (club.mei, club.jun, club.lan):
        await player.press("Call")
    await club.mei.press("Compare · 20")
    assert club.mei.panel.labels[:2] == ["Compare with Jun · 20", "Compare with Lan · 20"]

    await club.mei.press("Compare with Lan")
    assert "~~Mei~~ · beaten" in club.table.text
    assert not any(shows(screen, hand) for screen in club.screens() for hand in HANDS)


async def test_after_the_last_round_live_hands_are_shown_and_equal_ones_split(club):
    await deal_to_three(club, rounds=5)
    await club.mei.press("Fold")
    await club.play_out(club.jun, club.lan)

    assert "Jun, Lan split the pot" in club.table.text
    assert [shows(club.table, hand) for hand in HANDS] == [False, True, True]


async def test_a_short_stack_cannot_raise_and_then_goes_all_in(club):
    await club.mei.slash("preferences")
    await club.execute("UPDATE accounts SET chips = 200")
    club.stack_zhajinhua("As Ah Ac", "2c 7d 9h")
    await club.deal("zhajinhua", club.mei, club.jun)
    await club.mei.press("Look")
    raise_to_twenty = club.mei.panel.control("Raise to 20 · 40").split(":")
    for _ in range(8):
        await club.mei.press("Call")
        await club.jun.press("Call")
    assert "30 left to bet" in club.mei.panel.text and not club.mei.panel.has("Raise to 20 ·")

    raise_to_twenty[3] = str(club.state.decision(club.mei.id).number)
    await club.mei.send_control(":".join(raise_to_twenty), club.mei.panel)
    assert "That costs 40, and you have 30 left" in club.mei.panel.text

    await club.mei.press("Call")
    await club.jun.press("Call")
    assert club.mei.panel.labels[:2] == ["Call", "All in · 10"]
    assert "up to 400 from each" in club.mei.panel.text
    await club.mei.press("All in")
    assert "Mei takes the pot" in club.table.text and await club.mei.chips() == 300


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_start_gives_a_lone_player_computers(club, level):
    await club.deal("zhajinhua", club.mei, level=level)
    await club.play_out(club.mei)

    assert "🤖 Pixel" in club.table.text
    ((won,),) = await club.rows("SELECT chips FROM hand_seats WHERE seat = 0")
    assert await club.mei.chips() == 2000 + (won if level == "hard" else 0)


async def test_people_come_and_go_and_the_winner_deals(club):
    await deal_to_three(club)
    newcomer = club.member("Bo")
    await newcomer.press("Join", club.table)

    await club.mei.slash("leave")
    await club.mei.press("Leave now", club.mei.last)
    assert "~~Mei~~ · folded" in club.table.text
    await club.lan.press("Fold")
    club.shuffle()
    for player in (club.lan, club.jun):
        await player.press("Play again")

    assert [person.name for person in club.state.people] == ["Jun", "Lan", "Bo"]
    assert club.lan.has_turn


async def test_a_time_out_folds_and_two_hands_lost_that_way_sit_the_player_out(club):
    club.stack_zhajinhua(*HANDS[:2])
    await club.deal("zhajinhua", club.mei, club.jun)
    await club.wait(60)
    assert "Jun takes the pot" in club.table.text

    await club.mei.press("Play again")
    await club.jun.press("Play again")
    await club.wait(60)
    assert "sitting out, because your time ran out in two hands" in club.mei.panel.text


async def test_dou_dizhu_commands_are_turned_away(club):
    await deal_to_three(club)
    await club.mei.slash("pass")

    assert "for another game" in club.mei.panel.text and await club.moves() == []


async def test_a_time_out_is_told_as_one_in_play_and_in_the_result(club):
    await deal_to_three(club)
    await club.wait(60)
    assert "⏰ ~~Mei~~ · out of time" in club.jun.panel.text
    assert "Mei ran out of time" in club.table.text and "folded" not in club.table.text

    await club.jun.press("Fold")
    assert "Mei ran out of time" in club.table.text and "Jun folded" in club.table.text


async def test_the_buttons_keep_their_places_out_of_turn(club):
    def places():
        return [label.partition(" ·")[0] for label in club.mei.panel.labels]

    await deal_to_three(club)
    before = places()
    await club.mei.press("Raise to 50 · 50")

    assert places() == before
    assert [part["label"] for part in club.mei.panel.parts(BUTTON) if not part.get("disabled")] == [
        "Look · free",
        "Fold · free",
        "More",
    ]


@pytest.mark.parametrize(
    ("rule", "told"), [("trips", "beats only three of a kind"), ("aces", "three aces"), ("off", "the lowest")]
)
async def test_a_mixed_two_three_five_says_what_it_beats(club, rule, told):
    await deal_to_three(club, "2c 3d 5h", *HANDS[1:], two_three_five=rule)
    await club.mei.press("Look")

    assert told in club.mei.panel.text and "%" not in club.mei.panel.text


async def test_the_limit_on_a_stack_and_the_chips_that_an_all_in_sends_back_are_explained(club):
    await club.mei.slash("preferences")
    await club.execute("UPDATE accounts SET chips = 20")
    club.stack_zhajinhua("As Ah Ac", "2c 7d 9h")
    await club.deal("zhajinhua", club.mei, club.jun, stake=1)
    assert "399 left to bet · limit 400 stakes a hand" in club.jun.panel.text
    assert "limit" not in club.mei.panel.text

    await club.jun.press("Look")
    await club.mei.press("Call")
    for mine, theirs in ("Call", "Raise to 10"), ("All in", "Call"):
        await club.jun.press(theirs)
        await club.mei.press(mine)
    assert "at most twice its own 20 from each player, so 1 went back" in club.table.text


async def test_call_to_the_end_outlives_a_restart_and_stops_at_a_raise(club):
    await deal_to_three(club)
    await club.lan.press("Fold")
    await club.at_once(*[(club.mei, "Call to the end · 10", club.mei.panel)] * 2)
    assert "You call for 10 on every turn" in club.mei.panel.text
    assert "to the end" not in club.table.text and "every turn" not in club.jun.panel.text

    await club.restart()
    await club.jun.press("Call")
    await club.mei.press("My hand", club.table)
    assert "Pot 60" in club.table.text and club.mei.panel.has("Stop calling")
    await club.jun.press("Raise to 20")
    assert "Pot 80" in club.table.text and "because a call now costs 20" in club.mei.panel.text

    await club.mei.press("Call to the end · 20")
    stop = club.mei.panel.control("Stop calling")
    await club.jun.press("Call")
    await club.mei.send_control(stop, club.mei.panel)
    await club.jun.press("Call")
    assert "Pot 160" in club.table.text and club.mei.has_turn

    await club.mei.press("Fold")
    assert "Mei chose to call to the end, at 20." in (story := await downloaded(club.jun))
    assert "Mei stopped calling to the end." in story


async def test_a_bluff_is_shown_once_even_after_a_restart_and_moves_no_chips(club):
    await deal_to_three(club)
    await club.mei.press("Raise to 50")
    for player in club.jun, club.lan:
        await player.press("Fold")
    assert not club.jun.panel.has("Show my cards") and not shows(club.table, HANDS[0])

    await club.restart()
    await club.mei.slash("hand")
    await club.at_once(*[(club.mei, "Show my cards", club.mei.panel)] * 2)
    assert "High card" in club.table.text and "Pair" not in club.table.text
    assert await club.rows("SELECT count(*) FROM moves WHERE action = 'show'") == [(1,)]
    assert await club.mei.chips() == 2020 and "Mei shows 9h 7d 2c" in await downloaded(club.lan)


async def test_a_bonus_is_paid_explained_and_shows_the_hand(club):
    await deal_to_three(club, "Qs Qh Qd", *HANDS[1:], bonus=True)
    for player in club.jun, club.lan:
        await player.press("Fold")

    assert "Three of a kind: a bonus of 200" in club.table.text and shows(club.table, "Qs")
    assert [await player.chips() for player in (club.mei, club.jun, club.lan)] == [2220, 1890, 1890]
    assert not club.mei.panel.has("Show my cards")
    assert "Each other player pays 100." in await downloaded(club.jun)
