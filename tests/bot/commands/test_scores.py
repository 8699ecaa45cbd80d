"""`/profile`, `/leaderboard` and `/daily`, through the real commands and buttons."""

import asyncio
from dataclasses import replace
from io import BytesIO
from unittest.mock import Mock

import discord
import pytest
from PIL import Image

from bot.scores import limits, reserve
from bot.services import days
from bot.tables.people import Member
from engine.doudizhu import computer
from storage import accounts, pars, standings
from storage.db.errors import Unavailable
from storage.servers import ServerSettings
from storage.standings import Standing


@pytest.fixture(autouse=True)
def listed_at_once(monkeypatch):
    monkeypatch.setattr(limits, "HANDS_TO_BE_LISTED", 1)
    monkeypatch.setattr(reserve, "SHARE_COUNTED_AT_FIRST", 1)


async def win_by_a_spring(club, **options):
    """Mei, the landlord at 3, plays a bomb and then all the rest: 10 × 3 × 2 × 2 from each."""
    await club.deal_to_three("3333444555666789T", bottom="JQ7", **options)
    await club.type_plays("3333", "pass", "pass", "4445556667JQ", "pass", "pass")
    for card in "789T":
        await club.type_plays(card, *["pass"] * 2 * (card != "T"))


async def take_a_pot(club):
    """Jun folds, and Mei takes his ante."""
    club.stack_zhajinhua("As Ah Ad", "2s 7h 9d")
    await club.deal("zhajinhua", club.mei, club.jun)
    await club.jun.press("Fold")


async def all_leave(club):
    for player in club.mei, club.jun, club.lan:
        await player.slash("leave")


def set_server(club, **changes):
    settings = club.app.server_settings
    settings.adopt(club.guild.id, replace(settings.of(club.guild.id), **changes))


async def test_the_result_and_the_profile_right_after_it_show_the_same_balance(club):
    await win_by_a_spring(club)
    assert "`+240` · 2,240 chips" in club.table.text

    await club.mei.slash("profile")
    shown = club.mei.last
    for words in "2,240 chips", "No. 1 in", "Landlord · 1 hand, 100% won", "+240 chips", "1 bomb", "1 spring":
        assert words in shown.text
    assert "Peasant" not in shown.text
    (picture,) = shown.stored.attachments
    assert Image.open(BytesIO(club.env.backend.cdn.get(picture["url"]))).format == "PNG"

    await club.mei.slash("profile", member=club.jun.actor)
    for words in "Jun", "1,880 chips", "Peasant · 1 hand, 0% won", "0 bombs":
        assert words in club.mei.last.text


async def test_a_hand_is_settled_even_if_the_networks_cannot_say_what_par_was(club, monkeypatch, caplog):
    monkeypatch.setattr(computer, "appraise", Mock(side_effect=ImportError))
    await win_by_a_spring(club)

    assert await club.mei.chips() == 2240
    assert set(await club.rows("SELECT rating, hands FROM standings")) == {(1500, 1)}
    assert "leaves the ratings as they are" in caplog.text
    caplog.clear()


async def par_of(club):
    async with club.app.database.read() as db:
        return await pars.load(db, club.guild.id, "doudizhu")


async def test_a_hand_is_rated_by_its_own_servers_par_and_then_adds_to_it(club):
    gains = []
    for landlords_edge in 0, 3:
        club.guild = club.env.create_guild("Elsewhere")
        club.channel = club.guild.create_text_channel("cards")
        club.mei, club.jun, club.lan = map(club.member, ("Mei", "Jun", "Lan"))
        async with club.app.database.write() as db:
            await pars.save(db, club.guild.id, "doudizhu", {"landlord": (landlords_edge, 0.5)})
        await win_by_a_spring(club)

        mean, doubt = (await par_of(club))["landlord"]
        assert mean > landlords_edge and doubt < 0.5
        meis = f"SELECT DISTINCT rating FROM standings WHERE account_id = {(await club.mei.account()).id}"
        ((rating,),) = await club.rows(meis)  # the season's and the all-time one agree
        gains.append(rating - 1500)
        await all_leave(club)
    assert gains[0] > 2 * gains[1] > 0


async def test_par_is_learnt_from_the_cards_of_rated_hands_only(club):
    await win_by_a_spring(club, stake=0)
    await all_leave(club)
    await take_a_pot(club)
    assert await club.rows("SELECT * FROM pars") == []

    await all_leave(club)
    await win_by_a_spring(club)
    # She won with more bombs than landlords usually have, and with no 2 or joker.
    learnt = await par_of(club)
    assert learnt["bombs"][0] > 0 > learnt["big cards"][0]


async def test_a_profile_needs_neither_a_hand_nor_leave_to_attach_files(club):
    await club.mei.slash("profile", member=club.jun.actor)
    assert "Jun has not played" in club.mei.last.text and await club.jun.account() is None
    await club.mei.slash("profile")
    assert "2,000 chips" in club.mei.last.text and "No rated hands yet" in club.mei.last.text

    await take_a_pot(club)
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=no_files)
    await club.mei.slash("profile")
    assert "1 hand, 100% won" in club.mei.last.text and not club.mei.last.stored.attachments
    assert "bomb" not in club.mei.last.text


@pytest.mark.parametrize("options", [{"stake": 0}, {"level": "easy"}])
async def test_practice_counts_for_nothing_and_needs_no_chips(club, options):
    set_server(club, starting_chips=0)
    await club.deal("zhajinhua", club.mei, **options)
    if not club.table.has("Play again"):
        await club.mei.press("Fold")

    assert await club.rows("SELECT status FROM hands") == [("settled",)]
    assert await club.rows("SELECT * FROM standings") == [] and await club.mei.chips() == 0
    await club.mei.slash("history")
    assert "Practice" in club.mei.last.text


async def test_computers_are_never_listed(club):
    await club.deal("zhajinhua", club.mei)
    if not club.table.has("Play again"):
        await club.mei.press("Fold")
    await club.mei.slash("leaderboard", game="zhajinhua")

    assert "🥇 **Mei**" in club.mei.last.text and "🥈" not in club.mei.last.text


async def test_standings_commit_with_the_settlement_or_not_at_all(club, monkeypatch):
    async def full_disk(*_):
        raise Unavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(standings, "save", full_disk)
        await take_a_pot(club)
    assert await club.rows("SELECT status FROM hands") == [("live",)] and await club.mei.chips() == 2000

    await club.jun.press("Fold")
    assert await club.rows("SELECT season, sum(hands), sum(chips) FROM standings GROUP BY season") == [
        (0, 2, 0),
        (1, 2, 0),
    ]


async def test_a_new_season_starts_afresh_and_keeps_the_old_one(club):
    await take_a_pot(club)
    set_server(club, season=2)
    await club.mei.slash("leaderboard", game="zhajinhua", by="chips")
    assert "Nobody is on" in club.mei.last.text and "1 more rated hand" in club.mei.last.text

    for player in club.mei, club.jun:
        await player.press("Play again", club.table)
    await club.mei.press("Fold")
    await club.mei.slash("leaderboard", game="zhajinhua", by="chips")
    assert "🥈 **Mei** · **-10**" in club.mei.last.text
    await club.mei.choose("1", on=club.mei.last)
    assert "🥇 **Mei** · **+10**" in club.mei.last.text
    await club.mei.choose("0", on=club.mei.last)
    assert "All time" in club.mei.last.text and "2 hands, 50% won" in club.mei.last.text

    await club.mei.slash("profile")
    all_time, season = club.mei.last.text.split("This season (2)")
    assert "All time" in all_time and "2 hands, 50% won" in all_time
    assert "**1500** · No. 1 in" in season and "1 hand, 0% won" in season
    await club.mei.slash("leaderboard", season=3)
    assert "only in season 2" in club.mei.last.text


async def test_the_leaderboard_opens_on_a_game_that_has_been_played(club):
    await take_a_pot(club)
    for season in 1, 2:
        set_server(club, season=season)
        await club.mei.slash("leaderboard")
        assert "Zha Jin Hua · Leaderboard" in club.mei.last.text


async def test_a_new_nickname_is_stored_at_any_request_and_reaches_the_table(club):
    await take_a_pot(club)
    await club.jun.slash("leave")
    for player, nickname in (club.mei, "小梅"), (club.jun, "Jun II"):
        club.env.backend.get_member(club.guild.id, player.id).nick = nickname
        await player.slash("help")
    await club.lan.slash("leaderboard")
    assert "小梅" in club.lan.last.text and "Jun II" in club.lan.last.text
    assert [person.name for person in club.state.people] == ["小梅"]


async def test_equals_share_a_place_and_a_medal(club):
    await win_by_a_spring(club)
    await club.execute("UPDATE standings SET rating = 1510.4 - account_id / 10.0 WHERE wins = 0")
    for by, medal in ("rating", "🥇"), ("chips", "🥈"):
        await club.lan.slash("leaderboard", by=by)
        assert f"{medal} Jun" in club.lan.last.text and f"{medal} **Lan**" in club.lan.last.text
    await club.lan.slash("profile")
    assert "No. 1 in" in club.lan.last.text


async def test_the_leaderboard_turns_pages_and_always_shows_your_place(club):
    await club.mei.slash("profile")
    async with club.app.database.write() as db:
        for n in range(2, 26):
            await accounts.create(db, club.guild.id, n, "**@everyone**" if n == 25 else f"P{n}", 0, 0)
        rows = [
            Standing(n, "doudizhu", 1, club.guild.id, 1500 + n, 50, winnings=-n, hands=1)
            for n in range(1, 26)
        ]
        await standings.save(db, [*rows, rows[-1]._replace(season=2, guild_id=1, rating=9000)])

    await club.mei.slash("leaderboard")
    board = club.mei.last
    assert "page 1 of 3" in board.text and "You are No. 25 · **1501**" in board.text
    assert "@everyone" not in board.text and "9000" not in board.text and "Mei" not in board.text
    await club.mei.press("Next", board)
    assert "`11` P15" in board.text and "You are No. 25" in board.text
    await club.mei.press("My place", board)
    assert "`25` **Mei**" in board.text
    await club.mei.press("By chips won", board)
    assert "🥇 **Mei** · **-1**" in board.text
    await club.mei.send_control(f"board:doudizhu:rating:1:{2**62}:next", board)
    assert "page 3 of 3" in board.text
    await club.mei.send_control("board:doudizhu:doubt:1:0:next", board)
    assert "no longer works" in club.mei.last.text


async def test_daily_chips_come_once_in_a_utc_day_however_many_requests_race(club):
    # The simulator takes one action at a time, so these go straight to the service.
    member, start = Member(club.guild.id, club.mei.id, "Mei", "en-US"), club.env.now().timestamp()
    answers = await asyncio.gather(
        *(club.app.players.collect_daily(member, 200, int(start)) for _ in range(20))
    )
    assert sum(paid for paid, _balance in answers) == 1
    assert await club.mei.chips() == 2200

    await club.wait(days.today(ServerSettings(), start).ends_at - start - 5)
    await club.mei.slash("daily")
    assert "already collected" in club.mei.last.text
    await club.wait(10)
    await club.mei.slash("daily")
    assert "2,400 chips" in club.mei.last.text


async def test_daily_chips_follow_the_server_and_its_bans(club):
    set_server(club, daily_chips=50)
    await club.mei.slash("daily")
    await club.jun.slash("profile")
    await club.execute(f"UPDATE accounts SET banned_until = {accounts.FOR_GOOD} WHERE name = 'Jun'")
    await club.jun.slash("daily")
    set_server(club, daily_chips=0)
    await club.lan.slash("daily")

    assert (await club.mei.chips(), await club.jun.chips()) == (2050, 2000)
    assert "banned" in club.jun.last.text and "no daily chips" in club.lan.last.text
    await club.lan.slash("help")
    assert "/daily" not in club.lan.last.text
