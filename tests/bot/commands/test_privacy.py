"""`/privacy`, and what becomes of a server's data once the bot has gone."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.commands import privacy
from bot.services.personal_data import StillSeated, erase_offline
from bot.services.retention import A_DAY
from storage import ledger, pars
from storage.all_tables import all_tables
from storage.upkeep import personal_data, purge
from tests.support.moderation import admin, attached, mei_beats_jun, tap


async def everything(club):
    tables = [table.name for table in all_tables().sorted_tables if table.name != "meta"]
    return {name: rows for name in tables if (rows := await club.rows(f"SELECT * FROM {name}"))}


async def delete(player):
    await player.slash("privacy")
    assert "is deleted" in (await tap(player, "Delete my data", "Delete for good")).text


async def bot_is_removed(club):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()


async def test_asking_about_privacy_stores_nothing(club):
    await club.mei.slash("privacy")
    notice = club.mei.last
    assert "30 days" in notice.text and "hash of your ID" in notice.text
    for label in ("Export my data", "Delete my data"):
        await club.mei.press(label, notice)
        assert "nothing" in club.mei.last.text
    assert await everything(club) == {}


async def test_an_export_holds_the_players_own_data_and_nobody_elses(club):
    await mei_beats_jun(club)
    await admin(club.member("Wen", moderator=True), "chips", member=club.jun, amount=5, reason="奖励")
    await club.jun.slash("privacy")
    _name, data = await attached(await tap(club.jun, "Export my data"))

    kept = json.loads(data)
    assert (kept["account"]["user_id"], kept["account"]["chips"]) == (str(club.jun.id), 1995)
    assert [entry["amount"] for entry in kept["ledger"]] == [5, -10, 2000]
    assert kept["hands"][0]["chips"] == -10 and kept["standings"]
    assert kept["moderation"][0]["details"]["reason"] == "奖励"
    assert b"Mei" not in data and b"Wen" not in data


async def test_a_long_export_comes_whole_and_zipped_or_else_not_at_all(club, monkeypatch):
    await club.mei.slash("daily")
    async with club.app.database.write() as db:
        for key in range(25):
            await ledger.post(db, club.guild.id, ledger.Kind.ADJUSTMENT, key, {1: key}, at=0)
    monkeypatch.setattr(personal_data, "ROWS_AT_A_TIME", 4)
    await club.mei.slash("privacy")
    notice = club.mei.last

    monkeypatch.setattr(privacy, "LARGEST_UPLOAD", 2000)
    await club.mei.press("Export my data", notice)
    name, data = await attached(club.mei.last)
    kept = json.loads(ZipFile(BytesIO(data)).read(name.removesuffix(".zip")))
    assert [entry["amount"] for entry in kept["ledger"]] == [*range(24, -1, -1), 200, 2000]

    for largest in 1, len(data) - 1:
        monkeypatch.setattr(privacy, "LARGEST_UPLOAD", largest)
        await club.mei.press("Export my data", notice)
        assert "too large" in club.mei.last.text


async def test_a_failed_upload_is_told(club, monkeypatch):
    follow_up = club.app.rest.follow_up

    async def without_uploads(token, content, private):
        if content.uploads:
            raise TimeoutError
        return await follow_up(token, content, private)

    await club.mei.slash("daily")
    await club.mei.slash("privacy")
    monkeypatch.setattr(club.app.rest, "follow_up", without_uploads)
    assert "did not take the file" in (await tap(club.mei, "Export my data")).text


async def test_a_moderator_who_deletes_their_data_stays_in_the_audit_log(club):
    mod, other = club.member("Wen", moderator=True), club.member("Bo", moderator=True)
    await mod.slash("daily")
    await admin(mod, "chips", member=club.jun, amount=1_000_000, reason="a friend")
    await mod.slash("privacy")
    assert "as a moderator" in (await tap(mod, "Delete my data")).text
    await tap(mod, "Delete for good")

    for narrowed in {}, {"member": mod}:
        shown = (await admin(other, "audit", **narrowed)).text
        assert "**Wen** added 1,000,000" in shown and f"<@{mod.id}>" in shown
    await mod.slash("privacy")
    kept = json.loads((await attached(await tap(mod, "Export my data")))[1])
    assert [(deed["action"], deed["your_name"]) for deed in kept["moderation"]] == [("adjust", "Wen")]


async def test_deleting_leaves_no_name_or_id_anywhere_and_the_table_goes_on(club):
    mod = club.member("Wen", moderator=True)
    await mei_beats_jun(club)
    await admin(mod, "chips", member=club.jun, amount=5, reason="Jun was unlucky")
    await club.jun.slash("leave")
    await delete(club.jun)

    stored = str(await everything(club))
    assert "Jun" not in stored and str(club.jun.id) not in stored and "Jun" not in club.table.text
    entered = "SELECT sum(amount) FROM ledger WHERE account_id = accounts.id"
    assert await club.rows(f"SELECT id FROM accounts WHERE chips <> ({entered})") == []
    await club.restart()
    await club.mei.slash("history", hand=1)
    assert "Deleted player" in club.mei.last.text
    assert "Deleted player" in (await admin(mod, "audit")).text
    await club.mei.slash("hand")
    assert club.mei.panel.has("Play again")


async def test_deleting_is_no_way_out_of_a_hand(club):
    await club.mei.slash("preferences")
    await club.mei.slash("privacy")
    question = await tap(club.mei, "Delete my data")
    await club.deal_to_three()
    await club.mei.slash("leave")
    await club.mei.press("Delete for good", question)
    assert "settled first" in club.mei.last.text and (await club.mei.account()).held


async def test_deleting_brings_neither_starting_nor_daily_chips_again(club):
    mod = club.member("Wen", moderator=True)
    await admin(mod, "chips", member=club.mei, amount=-1900, reason="losses")
    for player, balance in ((club.mei, 300), (club.mei, 300), (club.jun, 2000)):
        await player.slash("daily")
        await delete(player)
        await player.slash("daily")
        assert await player.chips() == balance


async def test_a_ban_outlives_deletion_and_can_still_be_lifted(club):
    mod = club.member("Wen", moderator=True)
    await admin(mod, "ban", member=club.mei, length=0)
    await delete(club.mei)
    await club.mei.slash("doudizhu")
    assert "banned" in club.mei.last.text

    await delete(club.mei)
    assert "1 has deleted their data" in (await admin(mod, "bans")).text
    await admin(mod, "unban", member=club.mei)
    await club.mei.slash("doudizhu")
    assert len(club.app.tables) == 1


async def test_the_operator_can_delete_a_player_who_has_no_seat(club):
    await mei_beats_jun(club)
    with pytest.raises(StillSeated):
        await erase_offline(club.app.database, club.jun.id, at=0)
    await club.jun.slash("leave")

    assert await erase_offline(club.app.database, club.jun.id, at=0) == 1
    stored = str(await everything(club))
    assert "Mei" in stored and "Jun" not in stored and str(club.jun.id) not in stored
    await club.restart()
    assert [person.name for person in club.state.people] == ["Mei"]


async def test_a_servers_data_goes_30_days_after_the_bot_and_no_other_servers(club, monkeypatch):
    monkeypatch.setattr(purge, "ROWS_IN_A_STEP", dict.fromkeys(purge.ROWS_IN_A_STEP, 2))
    await club.mei.slash("daily")
    others = await everything(club)
    club.guild = club.env.create_guild("Elsewhere")
    club.channel = club.guild.create_text_channel("cards")
    club.mei, club.jun = club.member("Bo"), club.member("Yi")
    await mei_beats_jun(club)
    await admin(club.member("Wen", moderator=True), "settings", daily_chips=5)
    async with club.app.database.write() as db:
        await pars.save(db, club.guild.id, "doudizhu", {"landlord": (0.1, 0.9)})
    await club.jun.slash("leave")
    await delete(club.jun)
    await bot_is_removed(club)

    await club.wait(30 * A_DAY - 60)
    assert "hands" in await everything(club)
    await club.wait(61)
    assert await everything(club) == others


async def test_a_removal_while_the_bot_was_down_counts_from_its_next_start(club):
    await club.gather("doudizhu", club.mei)
    del club.env.backend.guilds[club.guild.id]  # with no event
    await club.restart()
    assert len(club.app.tables) == 0
    await club.wait(30 * A_DAY + 1)
    assert await everything(club) == {}


async def test_data_is_kept_when_the_bot_is_invited_back(club):
    await club.mei.slash("daily")
    backend = club.env.backend
    guild = backend.get_guild(club.guild.id)
    greeting = guild_create_payload(backend, guild)
    await bot_is_removed(club)
    await club.wait(29 * A_DAY)
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", greeting)
    await club.wait(2 * A_DAY)
    assert await club.mei.chips() == 2200
    assert await club.rows("SELECT left_at FROM servers") == [(None,)]


async def test_another_processs_server_is_left_alone(club, monkeypatch):
    await club.mei.slash("daily")
    monkeypatch.setattr(club.env.bot.retention, "_owns", lambda guild_id: False)
    await bot_is_removed(club)
    assert await club.rows("SELECT left_at FROM servers") == []
