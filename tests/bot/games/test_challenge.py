"""`/challenge`, through the real command and buttons."""

import json
from functools import cache

import pytest

from bot.services import days
from bot.services.challenge.boards import SECONDS_BEFORE_RETRY
from bot.services.challenge.deals import SECONDS_BEFORE_PREPARING
from bot.tables.people import Member
from engine.doudizhu.challenge import referee
from engine.doudizhu.challenge.line import LANDLORDS, Line
from storage.upkeep import purge
from tests.support.moderation import admin, pick

DEALS = [referee.random_deals("tests", landlord, 1)[0] for landlord in LANDLORDS]


@cache
def quick_model(deal):
    line = Line(deal)
    line.play_out("hard")
    return line.moves


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Those that deals were asked for with. Choosing them and Master's play are the engine's to test."""
    asked = []
    monkeypatch.setattr(referee, "choose_deals", lambda seed: asked.append(seed) or DEALS)
    monkeypatch.setattr(referee, "model_moves", quick_model)
    return asked


def today(club):
    return days.today(club.app.server_settings.of(club.guild.id), club.env.now().timestamp())


def first_move(screen):
    return next(each["label"] for each in screen.parts(2) if each["custom_id"].startswith("challenge-move"))


async def tap(player, label=None):
    await player.press(label or first_move(player.last), player.last)
    return player.last


async def finish(club, player, level="hard"):
    """Straight through the service, as that computer would play."""
    member, challenge = Member(club.guild.id, player.id, player.name, "en-US"), club.app.challenge
    with club.env._bot_scope():
        progress = await challenge.begin(member, "en-US")
        for number, deal in enumerate(DEALS):
            (line := Line(deal)).play_out(level)
            progress = await challenge.begin_deal(member, progress.attempt.day, number)
            while progress.in_play:
                move = line.moves[progress.step[1]]
                progress = await challenge.move(member, progress.attempt.day, progress.step, move)
    await player.slash("challenge")
    return player.last


async def stored_moves(club):
    rows = await club.rows("SELECT CAST(moves AS TEXT) FROM challenge_attempts ORDER BY account_id")
    return [json.loads(moves) for (moves,) in rows]


async def test_three_deals_are_played_by_taps_and_then_looked_back_on(club):
    mei = club.mei
    await mei.slash("challenge")
    assert mei.last.private and "Deal 1 of 3" in mei.last.text and "×" not in mei.last.payload
    for go_on in ("Next deal", "Next deal", "See my result"):
        while not mei.last.has(go_on):
            await tap(mei)
        assert " · Master " in mei.last.text
        await tap(mei, go_on)

    (moves,) = await stored_moves(club)
    total = sum(referee.score(deal, made, quick_model(deal)) for deal, made in zip(DEALS, moves, strict=True))
    assert f"**{total} points**" in mei.last.text and "No. 1 of 1 so far\n🔥 1 day in" in mei.last.text
    assert "attachment" in mei.last.payload and len(mei.screens) == 1 and await mei.chips() == 2000

    assert "**300 points**" in (await finish(club, club.jun)).text
    await tap(mei, "Deal 2")
    assert "100 points" in (await tap(mei, "Master")).text
    assert "**Jun**" in (await tap(mei, "Best rival")).text
    assert "Review of deal 2" in (await tap(mei, "Review")).text


async def test_the_same_moves_get_the_same_answers_across_a_restart_and_a_double_tap(club, seeds):
    for player in (club.mei, club.jun):
        await player.slash("challenge")
    for _turn in range(3):
        await tap(club.mei)
    await club.restart()
    for _turn in range(3):
        screen = club.jun.last
        await club.at_once(*[(club.jun, first_move(screen), screen)] * 2)
    first, second = await stored_moves(club)
    assert first == second and len(first[0]) >= 9 and len(seeds) == 1


async def test_a_second_device_carries_on_and_cannot_take_a_move_back(club):
    mei = club.mei
    await mei.slash("challenge")
    left_open = mei.last
    await mei.slash("challenge")
    assert "⬆️" in (await tap(mei, "Hint")).text
    await tap(mei)
    moves = await stored_moves(club)

    await mei.press(first_move(left_open), left_open)
    assert "out of date" in mei.screens[0].text and await stored_moves(club) == moves


async def test_nothing_of_the_deals_reaches_someone_who_has_not_finished(club):
    await finish(club, club.jun)
    await tap(club.jun, "Share")
    (card,) = club.public()
    assert "300 points" in card.text and "attachment" in card.payload and "Deal" not in card.text

    await club.mei.press("Play today's", card)
    day = today(club).number
    for control in (f"result:{day}", f"share:{day}", f"replay:{day}:0:master:tab", f"review:{day}:0"):
        await club.mei.send_control(f"challenge-{control}", card)
        assert club.mei.last.text == "Finish all three deals first."
    await club.mei.send_control(f"challenge-deal:{day}:1", card)
    assert "Deal 1 of 3" in club.mei.last.text
    exported = await club.app.personal_data.export(club.guild.id, club.mei.id, 10**6)
    assert json.loads(exported.data)["challenges"] == [
        {"day": day, "moves": [[]], "scores": [], "total": None, "other_computers": False}
    ]


async def test_neither_deleting_nor_a_change_of_zone_gives_a_second_attempt(club):
    mei, mod = club.mei, club.member("Mod", moderator=True)
    await mei.slash("challenge")
    await mei.slash("privacy")
    await tap(mei, "Delete my data")
    await tap(mei, "Delete for good")
    assert await stored_moves(club) == []
    for zone in ("UTC+14", "UTC-12"):
        await admin(mod, "settings", time_zone=zone)
        await mei.slash("challenge")
        assert "You had your attempt today" in mei.last.text

    await club.wait(today(club).ends_at - club.env.now().timestamp() + 2)
    assert await club.rows("SELECT * FROM spent_challenge_attempts") == []
    await mei.slash("challenge")
    assert "Deal 1 of 3" in mei.last.text


async def test_an_upgrade_during_the_day_is_owned_up_to(club, monkeypatch):
    await finish(club, club.jun)
    monkeypatch.setattr(referee, "fingerprint", lambda: "newer")
    await club.mei.slash("challenge")
    assert "was upgraded" in club.mei.last.text
    await finish(club, club.mei)
    await club.lan.slash("challenge", board="day")
    assert "🥇 Jun · **300**\n🥇 Mei · **300** 🔧" in club.lan.last.text


async def test_a_day_ends_with_its_winners_posted_once_and_the_next_is_ready(club, seeds):
    mod = club.member("Mod", moderator=True)
    await mod.send_control("admin-settings:days", await admin(mod, "settings"))
    await pick(mod, "admin-winners:choose", club.channel)
    await finish(club, club.jun)
    await club.mei.slash("challenge")
    await club.wait(SECONDS_BEFORE_PREPARING + 1)
    assert len(set(seeds)) == 2

    await club.restart()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.wait(today(club).ends_at - club.env.now().timestamp() + 2)
    assert club.public() == []
    await club.wait(SECONDS_BEFORE_RETRY)
    await club.restart()
    (post,) = club.public()
    assert "🥇 Jun · **300**" in post.text and "Mei" not in post.text
    assert "is over" in (await tap(club.mei)).text
    assert "2 days in a row" in (await finish(club, club.jun)).text and len(seeds) == 2

    async with club.app.database.write() as db:
        while not await purge.step(db, club.guild.id):
            pass
    assert await club.rows("SELECT day FROM challenges UNION SELECT day FROM challenge_attempts") == []
