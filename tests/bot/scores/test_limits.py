"""What keeps the boards fair, and the titles on them."""

from random import Random

import pytest

from bot.games import GAME_UIS
from bot.scores import limits
from bot.scores.limits import Gain, limited
from bot.scores.reserve import HANDS_TO_BE_TESTED, UNTESTED, held_back, in_full, reserve_of
from bot.scores.titles import THRESHOLDS, title_of
from engine.games import GAMES
from storage import accounts
from storage.standings import Standing
from tests.bot.commands.test_scores import all_leave, set_server, take_a_pot
from tests.support.moderation import tap
from tools.bench.board_habits import CHEAT, calls, feeds, gives_up
from tools.bench.board_server import COMPUTER, InMemory, Player, Server


@pytest.fixture
def server():
    return Server(InMemory(), GAMES["zhajinhua"], Random(1))


def test_only_so_much_comes_from_one_person_and_a_loss_makes_room_again():
    taken, counted = {}, []
    for gain in Gain(30, 400), Gain(30, 400), Gain(30, 400), Gain(-15, -900), Gain(30, 400):
        gain, taken = limited(gain, {"7": 1}, taken)
        counted.append(gain)
    assert counted == [(30, 400), (10, 100), (0, 0), (-15, -200), (15, 200)]
    assert limited(Gain(30, 400), {"7": 0.5, "8": 0.5}, taken)[0] == (15, 200)
    assert limited(Gain(90, 400), {}, taken)[0] == (90, 400)


@pytest.mark.parametrize(
    ("changes", "share"),
    [
        ({}, 1),
        ({"rating": 1449}, 0),
        ({"hands_to_go": 1}, 0),
        ({"hands": 39}, 0),
        ({"taken": dict.fromkeys(["2", "3", "unproven"], (0, 0))}, 0),
        ({"taken": {}, "hands": 200}, 1),
    ],
)
def test_an_account_is_a_person_once_it_is_listed_and_mixes_unless_it_keeps_losing(changes, share):
    rival = Standing(1, "zhajinhua", 0, 1, 1450, 50, hands=40, taken=dict.fromkeys("234", (0, 0)))
    assert limits.sources([rival._replace(**changes)]) == {"1": share, "unproven": 1 - share}


def test_a_hand_tests_a_lead_as_far_as_the_people_opposite_are_listed_and_not_losing():
    friend = Standing(1, "doudizhu", 0, 1, 1450, 50, hands=20)
    tables = [], [friend], [friend, friend._replace(rating=1449)], [friend._replace(hands_to_go=1)]
    assert [limits.worth_as_a_test(people) for people in tables] == [1, 1, 0.5, 0]


def test_points_cannot_be_banked_with_a_partner():
    _gain, taken = limited(Gain(-300), {"7": 1}, {})
    assert limited(Gain(300), {"7": 1}, taken)[0].points == 2 * limits.MOST_POINTS_FROM_A_PERSON


def test_a_crowd_of_opponents_neither_swells_the_row_nor_pushes_a_partner_out():
    _gain, taken = limited(Gain(99), {"partner": 1}, {})
    for other in range(300):
        _gain, taken = limited(Gain(5, 50), {str(other): 1}, taken)
    assert len(taken) == 100 and limited(Gain(9), {"partner": 1}, taken)[0].points == 0


def test_a_high_stake_or_a_huge_pot_counts_for_no_more_but_a_loss_does():
    hands = (60, 1), (60, 10), (600, 100), (20_000, 10), (-4000, 10)
    assert [limits.chips_counted(*hand) for hand in hands] == [60, 60, 60, 500, -4000]


async def test_new_accounts_together_give_no_more_than_one(server):
    for partner in range(200, 206):
        await server.play([CHEAT._replace(style=calls), Player(partner, feeds(100))], 100)
    standing = await server.standing(CHEAT)
    assert (in_full(standing).rating, in_full(standing).winnings) == pytest.approx((1525, 500), abs=0.1)
    assert (standing.rating, standing.winnings) == pytest.approx((1502.5, 50), abs=0.1)
    assert standing.chips > 50_000 and reserve_of(standing).hands == HANDS_TO_BE_TESTED

    await server.play([CHEAT, COMPUTER])
    assert reserve_of(await server.standing(CHEAT)).hands == HANDS_TO_BE_TESTED - 1


@pytest.mark.parametrize(
    ("reserve", "lead", "test", "counted"),
    [
        (UNTESTED, 100, 0, 10),
        (UNTESTED, 100, 50, 55),
        (UNTESTED, 100, 101, 100),
        (UNTESTED, -100, 0, -100),
        (None, 100, 0, 100),
    ],
)
def test_a_lead_counts_as_far_as_it_is_tested_or_if_it_is_from_before_reserves(reserve, lead, test, counted):
    held = held_back(Standing(1, "zhajinhua", 0, 1, 1500 + lead, 50, winnings=lead, reserve=reserve), test)
    assert (held.rating, held.winnings) == pytest.approx((1500 + counted, counted))
    assert (in_full(held).rating, in_full(held).winnings) == pytest.approx((1500 + lead, lead))


async def test_folding_lowers_a_rating_however_strong_the_table(server):
    folder, before = CHEAT._replace(style=gives_up), 1500
    for _ in range(10):
        if await server.play([folder, COMPUTER._replace(style=calls)]) < 0:
            assert before > (before := (await server.standing(folder)).rating)
    assert before < 1499


@pytest.mark.parametrize("game", GAMES)
def test_every_title_has_a_name(game):
    assert len(set(GAME_UIS[game].titles)) == len(THRESHOLDS) + 1 == title_of(9000) + 1
    assert [title_of(rating) for rating in (-5, 1529.4, 1529.5)] == [0, 3, 4]


async def test_a_place_and_a_title_take_twenty_hands_in_each_season(club):
    await take_a_pot(club)
    for command in "profile", "leaderboard":
        await club.mei.slash(command)
        assert "19 more rated hands" in club.mei.last.text and "No. 1" not in club.mei.last.text

    await club.execute("UPDATE standings SET hands_to_go = 1")
    await all_leave(club)
    await take_a_pot(club)
    await club.mei.slash("profile")
    assert "**Old Hand**\n-# Next: Expert, at 1530" in club.mei.last.text
    await club.mei.slash("leaderboard")
    assert "🥇 **Mei** · **1500** · Old Hand" in club.mei.last.text

    set_server(club, season=2)
    await club.mei.slash("leaderboard")
    assert "20 more rated hands" in club.mei.last.text


async def test_the_result_tells_of_a_title_once_and_keeps_it_across_a_restart(club):
    await take_a_pot(club)
    assert "earns the title" not in club.table.text
    await club.execute(
        "UPDATE standings SET hands_to_go = 0, best_title = 3, rating = 1529.3, reserve = NULL"
    )
    await all_leave(club)
    await take_a_pot(club)
    await club.restart()
    assert "Mei** earns the title **Expert**" in club.table.text and club.table.text.count("earns") == 1

    await club.execute("UPDATE standings SET rating = 1529.3")
    for player in club.mei, club.jun:
        await player.press("Play again", club.table)
    await club.mei.press("Call")
    await club.jun.press("Fold")
    assert club.table.has("Play again") and "earns the title" not in club.table.text


async def test_the_board_counts_a_high_stake_as_the_usual_one(club):
    club.stack_zhajinhua("As Ah Ad", "2s 7h 9d")
    await club.deal("zhajinhua", club.mei, club.jun, stake=100)
    await club.jun.press("Fold")
    assert set(await club.rows("SELECT chips, winnings FROM standings")) == {(100, 1), (-100, -10)}
    await club.mei.slash("profile")
    assert "+0 rating, +9 chips. Hands to release it all: 100" in club.mei.last.text


async def test_deleting_erases_the_record_and_the_way_back_is_long(club):
    await take_a_pot(club)
    await all_leave(club)
    await club.jun.slash("privacy")
    await tap(club.jun, "Delete my data", "Delete for good")
    assert await club.rows("SELECT * FROM standings WHERE wins = 0") == []
    await club.jun.slash("leaderboard")
    assert "200 more rated hands" in club.jun.last.text

    await take_a_pot(club)
    for season in 1, 2:
        set_server(club, season=season)
        await club.jun.slash("leaderboard")
        assert "199 more rated hands" in club.jun.last.text


async def test_a_ban_for_good_takes_a_player_off_the_boards_until_it_is_lifted(club):
    await take_a_pot(club)
    await club.execute("UPDATE standings SET hands_to_go = 0")
    for until, first in (accounts.FOR_GOOD - 1, "Mei"), ("NULL", "Mei"), (accounts.FOR_GOOD, "Jun"):
        await club.execute(f"UPDATE accounts SET banned_until = {until} WHERE name = 'Mei'")
        for by in "rating", "chips":
            await club.lan.slash("leaderboard", by=by)
            assert f"🥇 {first}" in club.lan.last.text
    await club.mei.slash("leaderboard")
    assert "banned for good" in club.mei.last.text
    await club.mei.slash("profile")
    assert "No. " not in club.mei.last.text and "1 hand, 100% won" in club.mei.last.text
