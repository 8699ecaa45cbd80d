import csv
import io
import json

import discord
import pytest

from bot.maintenance.check import check
from bot.services.events import manager
from storage.upkeep import purge
from tests.support.events import Night
from tests.support.moderation import admin, attached, tap


async def rows_of(screen):
    _name, data = await attached(screen)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


async def test_two_actions_run_a_night_for_fourteen(club):
    night = Night(club, 14)
    await night.begin(rounds=2, hands=2, prize=night.prize)
    assert [len(night.at(table)) for table in night.tables] == [5, 5, 4]
    assert len({table.venue.channel_id for table in night.tables} - {club.channel.id}) == 3
    await night.play_round()
    assert "Round 2 of 2" in night.message.text and night.message.handle.attachments
    await night.play_round()

    totals = await club.rows(
        "SELECT name, sum(hand_seats.chips), count(*) FROM hand_seats "
        "JOIN accounts ON id = account_id GROUP BY name"
    )
    standings = await night.standings()
    assert sorted((each.name, each.points, each.played) for each in standings) == sorted(totals)
    assert {each.played for each in standings} == {4}
    assert night.holders() == {each.name for each in standings if each.place == 1}
    podium, announcement = night.left_in_the_channel
    assert "Final standings" in podium.text and podium.handle.attachments
    assert f"<@{standings[0].user_id}>" in announcement.text and night.prize.mention in announcement.text
    assert await club.rows("SELECT DISTINCT chips FROM accounts") == [(2000,)]
    assert [finding for finding in await check(club.app.database, lambda *_: None) if finding.faults] == []

    await club.execute("UPDATE event_players SET points = points + 1")
    assert (await check(club.app.database, lambda *_: None))[-1].faults


async def test_only_organisers_organise_and_they_get_nothing_else(club):
    night = Night(club, 2)
    await club.mei.slash("event create", name="Mine", game="doudizhu")
    assert "Only an organiser" in club.mei.last.text
    helpers = club.guild.create_role("Helpers")
    helper = club.member("Helper")
    club.env.backend.add_member_role(club.guild.id, helper.id, helpers.id)
    await club.set(organiser_role=helpers.id)
    await helper.slash("event create", name="Ours", game="doudizhu")
    await club.mei.press("Start", night.message)
    assert "Only an organiser" in club.mei.last.text
    await helper.press("Start", night.message)
    assert "at least 2 players" in helper.last.text
    await helper.send_control("admin-tables:0", helper.last)
    assert "Manage Server" in helper.last.text
    await night.create()
    assert "has an event already" in night.organiser.last.text


async def test_one_player_too_many_is_told_the_limit(club, monkeypatch):
    monkeypatch.setattr(manager, "PLAYERS", range(2, 3))
    night = Night(club, 3)
    await night.create()
    for player in night.players:
        await player.press("Sign up", night.message)
    assert "takes 2 players at most" in player.last.text and "Signed up: 2" in night.message.text


async def test_it_starts_at_its_time_across_a_restart_and_deals_after_two_minutes(club):
    night = Night(club, 2)
    await night.create(start="soonish")
    assert "cannot read that as a start time" in night.organiser.last.text
    await night.create(start="in 30 minutes")
    (event,) = (await club.app.events.latest(club.guild.id)).values()
    assert f"<t:{event.starts_at}:F>" in night.message.text
    for player in (*night.players, club.mei):
        await player.press("Sign up", night.message)
    await club.mei.press("Withdraw", night.message)
    await club.restart()
    await club.wait(29 * 60)
    assert not night.tables and "Signed up: 2" in night.message.text
    await club.wait(61)
    await night.ready(night.players[0])
    await club.wait(110)
    assert not night.tables[0].hand
    await club.wait(10)
    assert night.tables[0].hand


async def test_late_comers_drop_outs_and_those_who_miss_a_hand(club):
    night = Night(club, 4)
    *early, late = night.players
    await night.begin(players=early, rounds=1, hands=4)
    await night.ready(*early)
    await late.press("Sign up", night.message)
    assert "for its next hand" in late.last.text
    await night.play_hand(night.tables[0])
    await early[0].press("Leave", night.panel(early[0]))
    assert night.at(night.tables[0]) == night.players[1:] and len(night.tables[0].seats) == 4

    await early[0].press("My table", night.message)
    assert "sitting out" in early[0].last.text
    await tap(early[0], "Rejoin")
    await night.ready()
    table = night.tables[0]
    sleeper = table.seats[min(table.waiting)].person
    await club.wait(61)
    await night.play_hand(table)
    assert night.tables[0].find(sleeper.user_id) is None
    played = {each.user_id: each.played for each in await night.standings()}
    assert played.get(sleeper.user_id, 0) == (sleeper.user_id != late.id)


async def test_a_player_at_another_table_is_told_and_seated_when_that_hand_ends(club):
    night = Night(club, 2)
    busy, other = night.players
    await club.deal("zhajinhua", busy, club.mei)
    await night.begin()
    assert "when your hand at another table ends" in night.summons(busy).text
    await night.ready(other)
    casual, table = night.tables
    assert not table.hand
    await (busy if 0 in casual.waiting else club.mei).press("Fold")
    assert night.at(night.tables[1]) == [busy, other]
    await busy.slash("zhajinhua")
    assert "already have a seat" in busy.last.text


async def test_a_pause_stops_every_clock_and_the_time_limit(club):
    night = Night(club, 2)
    await night.begin(rounds=1, minutes=5)
    await night.ready()
    (table,) = night.tables
    shown = await night.organise("Pause")
    assert f"⏳ {table.seats[min(table.waiting)].person.name}" in shown.text
    await club.wait(3600)
    await club.restart()
    await club.wait(600)
    assert await club.moves() == [] and "Paused" in night.message.text
    await night.organise("Resume")
    await night.play_hand(table)
    await night.ready()
    assert night.tables[0].arrangement.deal == 2

    await night.organise("End early", "End early")
    await night.play_hand(table)
    assert "Final standings" in night.message.text
    assert {each.played for each in await night.standings()} == {2}


async def test_a_lost_thread_moves_its_table_into_the_channel_which_is_left_tidy(club):
    night = Night(club, 2)
    await night.begin(rounds=1, hands=1)
    await night.ready()
    club.env.backend.delete_channel(night.tables[0].venue.channel_id)
    await club.env.settle()
    assert night.tables[0].venue.channel_id == club.channel.id
    await night.play_hand(night.tables[0])
    assert len(night.left_in_the_channel) == 2 and "Final standings" in night.message.text


async def test_without_threads_the_organiser_is_told_and_tables_open_in_the_channel(club):
    night = Night(club, 2)
    barred = {club.guild.default_role: discord.PermissionOverwrite(create_private_threads=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=barred)
    await night.create(rounds=1, hands=1)
    assert "Create Private Threads" in night.organiser.last.text
    for player in night.players:
        await player.press("Sign up", night.message)
    await night.organise("Start")
    await night.play_round()
    assert len(night.left_in_the_channel) == 2 and not club.channel.threads


async def test_swaps_adjustments_and_cancelling_are_audited(club):
    night, mod = Night(club, 6), club.member("Mod", moderator=True)
    await night.begin()
    (one, *first), (other, *second) = map(night.at, night.tables)
    await night.organiser.slash("event swap", member=one.actor, other=other.actor)
    assert [set(night.at(table)) for table in night.tables] == [{other, *first}, {one, *second}]
    await night.ready(other, *first)
    await night.organiser.slash("event swap", member=one.actor, other=other.actor)
    assert "different numbers of hands" in night.organiser.last.text
    await night.play_hand(night.tables[0])

    before = {each.name: each.points for each in await night.standings()}
    await night.organiser.slash("event adjust", member=other.actor, points=-7, reason="**late** @everyone")
    assert {each.name: each.points for each in await night.standings()} == before | {
        other.name: before[other.name] - 7
    }
    assert "`-7` · \\*\\*late\\*\\* \\@\u200beveryone" in night.message.text

    await night.ready(one, *second)
    await night.organise("Cancel event", "Cancel event")
    assert not night.tables and "cancelled" in night.message.text
    assert await club.rows("SELECT status FROM hands ORDER BY id") == [("settled",), ("void",)]
    log = (await admin(mod, "audit")).text
    assert all(deed in log for deed in ("created", "started", "moved", "by -7", "cancelled"))


async def test_a_league_counts_the_best_nights_and_the_prize_changes_hands(club):
    night, name = Night(club, 2), "=1+1 # @here"
    for winner, league in zip([0, 1, 1], ["Winter", " ｗinter", "WINTER"], strict=True):
        await night.begin(name=name, rounds=1, hands=1, league=league, prize=night.prize)
        await night.organiser.slash("event adjust", member=night.players[winner].actor, points=50, reason="x")
        await night.play_round()
        assert night.holders() == {night.players[winner].name}
    assert "\\=1\\+1 \\# \\@\u200bhere" in night.message.text
    await club.mei.press("Download CSV", night.message)
    assert (await rows_of(club.mei.last))[1][:4] == ["P01", f"<@{night.players[1].id}>", f"'{name}", "1"]

    await night.organiser.slash("event league")
    assert "**P01** `68`" in night.organiser.last.text
    await night.organiser.choose("2", on=night.organiser.last)
    await tap(night.organiser, "End league", "End league")
    champion = club.public()[-1]
    assert f"<@{night.players[1].id}> is the champion" in champion.text and "**P00** `43`" in champion.text
    await club.mei.press("Download CSV", champion)
    _header, *rows = await rows_of(club.mei.last)
    assert [(row[0], row[3], row[7], row[8]) for row in rows if row[0] == "P01"] == [
        ("P01", "1", "18", "0"),
        ("P01", "2", "25", "1"),
        ("P01", "3", "25", "1"),
    ]
    assert len(rows) == 6 and {row[4] for row in rows} == {f"'{name}"}
    await night.create(league="winter")
    assert "league has ended" in night.organiser.last.text


async def test_events_are_exported_erased_and_purged(club):
    night = Night(club, 2)
    player = night.players[0]
    await night.begin(rounds=1, hands=1, league="Winter")
    await night.organiser.slash("event adjust", member=player.actor, points=9, reason="a secret")
    await night.play_round()
    export = await club.app.personal_data.export(club.guild.id, player.id, 10**6)
    (entry,) = json.loads(export.data)["events"]
    assert (entry["league"], entry["place"]) == ("Winter", 1)
    assert entry["adjustments"] == [{"points": 9, "reason": "a secret"}]

    await club.app.personal_data.erase(club.guild.id, await player.account())
    await club.mei.slash("event standings")
    assert "Deleted player" in club.mei.last.text
    kept = repr([await club.rows(f"SELECT * FROM {table}") for table in ("events", "event_players", "audit")])
    assert not any(trace in kept + club.mei.last.text for trace in ("a secret", player.name, str(player.id)))

    done = False
    while not done:
        async with club.app.database.write() as db:
            done = await purge.step(db, club.guild.id)
    for table in ("events", "event_players", "event_hands", "leagues"):
        assert await club.rows(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize("fault", ["above", "power", "channel", "organisers", "everyone"])
async def test_a_prize_that_would_hand_out_power_is_refused(club, fault):
    night = Night(club, 0)
    role, why = night.prize, "moderate or manage"
    if fault == "above":
        night.organiser = club.member("Junior", moderator=True)
        why = "organiser's highest role"
    elif fault == "power":
        club.env.backend.edit_role(
            club.guild.id, role.id, {"permissions": discord.Permissions(kick_members=True).value}
        )
    elif fault == "channel":
        club.guild.create_text_channel(
            "news", overwrites={role: discord.PermissionOverwrite(manage_messages=True)}
        )
    elif fault == "organisers":
        await club.set(organiser_role=role.id)
    else:
        role, why = club.guild.default_role, "decides who has it"
    await night.create(prize=role)
    assert why in night.organiser.last.text and club.public() == []


async def test_a_prize_that_gains_a_permission_is_withheld(club):
    night = Night(club, 2)
    await night.begin(rounds=1, hands=1, prize=night.prize)
    club.env.backend.edit_role(
        club.guild.id, night.prize.id, {"permissions": discord.Permissions(ban_members=True).value}
    )
    await night.play_round()
    assert night.holders() == set()
    assert "The prize was not given" in club.public()[-1].text and "moderate" in club.public()[-1].text
