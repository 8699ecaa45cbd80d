"""Messages stay current through old tokens, deletions, DMs and Discord's bad moments."""

from dataclasses import replace

import pytest

from bot.delivery import live_message, rest
from bot.messages.kit.card_text import CardFaces
from bot.presenters import table
from bot.tables.load import LoadMonitor
from tools.testing.simulated_server import BUTTON


def channel_calls(club):
    return [call for call in club.env.http_requests if call.path.startswith(("/channels", "/users"))]


async def prefer_dms(player):
    await player.slash("preferences")
    await player.press("Hand by DM: off", player.last)


@pytest.mark.parametrize("busy", [True, False], ids=["busy", "quiet"])
async def test_only_a_quiet_bot_spends_calls_so_that_no_table_replies_to_a_panel(club, monkeypatch, busy):
    if busy:
        monkeypatch.setattr(rest, "FEW_CALLS", 0)
    players = club.mei, club.jun, club.lan
    await club.deal("zhajinhua", *players)
    for player in players[:2]:
        await player.press("Fold")
    assert channel_calls(club) == []
    for player in players:
        await player.press("Play again")
    await next(player for player in players if player.has_turn).take_turn()

    assert len(club.public()) == 1
    assert [call.method for call in channel_calls(club)[:1]] == ([] if busy else ["POST"])


async def test_a_table_still_updates_after_two_hours(club):
    await club.deal_to_three("3456789TJ", turn_seconds=600)
    first = club.table
    for cards in (typed for lead in "3456789TJ" for typed in (lead, "pass", "pass")):
        await club.wait(290)
        await club.type_plays(cards)
        assert f"Waiting for **{club.state.people[club.turn].name}**" in first.text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)], ids=["too old", "archived"])
async def test_a_table_that_can_no_longer_be_edited_is_posted_again(club, status, code):
    await club.deal_to_three(turn_seconds=600)
    old = club.table
    token = club.app.presenters.get(club.state.id).message._sent.token.secret
    club.env.inject_error("PATCH", f"/webhooks/*/{token}/*", status=status, code=code)
    await club.mei.take_turn()

    assert [screen.id for screen in club.public()] == [club.table.id] != [old.id]
    assert "Waiting for **Jun**" in club.table.text


async def test_a_player_whose_token_has_run_out_is_mentioned_as_their_turn_starts(club):
    await club.deal_to_three(turn_seconds=600)
    for player in (club.mei, club.jun):
        await club.wait(450)
        await player.take_turn()

    nudge = club.public()[-1]
    assert nudge.stored.mention_user_ids == [club.lan.id] and not club.lan.has_turn
    await club.lan.press("My hand", nudge)
    assert club.lan.has_turn


async def test_an_old_panel_comes_back_current_and_makes_no_move(club):
    await club.deal_to_three(turn_seconds=600)
    panel, stale = club.mei.panel, club.mei.panel.parts(BUTTON)[0]["custom_id"]
    await club.mei.take_turn()
    for player in (club.jun, club.lan):
        await club.wait(590)
        await player.slash("pass")
    moves = await club.moves()

    await club.mei.send_control(stale, panel)
    assert await club.moves() == moves
    assert "out of date" in panel.text and "You lead" in panel.text


async def test_my_hand_and_slash_hand_bring_a_fresh_panel_and_only_one(club):
    await club.deal_to_three()
    seen = {club.jun.panel.id}
    await club.jun.press("My hand", club.table)
    seen.add(club.jun.panel.id)
    await club.jun.slash("hand")

    assert club.jun.panel.id not in seen and len(seen) == 2 and len(club.jun.screens) == 1


async def test_slash_hand_brings_a_buried_table_down(club):
    await club.deal_to_three()
    chat = await club.lan.actor.send(club.channel, "anyone for tea?")
    await club.jun.slash("hand")

    assert [screen.id for screen in club.public()] == [chat.id, club.table.id]
    assert chat.id < club.table.id < club.jun.panel.id
    await club.mei.take_turn()
    assert "Waiting for **Jun**" in club.table.text


async def test_a_deleted_table_message_is_posted_again(club):
    await club.deal_to_three()
    old = club.table
    club.env.backend.delete_message(club.channel.id, old.id)
    await club.env.settle()

    assert club.table.id != old.id and "Waiting for **Mei**" in club.table.text


@pytest.mark.parametrize("lost", ["channel", "server"])
async def test_a_hand_is_settled_and_its_seats_freed_when_its_place_is_gone(club, lost):
    await club.deal_to_three()
    if lost == "channel":
        club.env.backend.delete_channel(club.channel.id)
    else:
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()

    assert await club.rows("SELECT status FROM hands") == [("settled",)]
    assert await club.rows("SELECT sum(chips), sum(held) FROM accounts") == [(6000, 0)]
    assert club.app.tables.seat_of(club.guild.id, club.mei.id) is None


@pytest.mark.parametrize("status", [429, 500])
async def test_when_discord_fails_after_a_move_it_stands_once_and_messages_catch_up(club, status):
    await club.deal_to_three()
    club.env.inject_error("POST", "/interactions/*", status=status)
    club.env.inject_error("PATCH", "/webhooks/*", status=status, times=3)
    panel = club.mei.panel
    await club.mei.actor.click(panel.handle, custom_id=panel.parts(BUTTON)[0]["custom_id"])

    assert len(await club.moves()) == 2
    assert club.jun.has_turn and all("Waiting for **Jun**" in screen.text for screen in (club.table, panel))


async def test_a_table_that_closed_during_a_long_outage_says_so_afterwards(club, monkeypatch):
    monkeypatch.setattr(live_message, "RETRY_SECONDS", (30, 60))
    await club.gather("doudizhu", club.mei)
    table = club.table
    await club.wait(800)
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.wait(1200)
    assert len(club.app.tables) == 0 and table.has("Join")
    club.env.backend.faults.clear()
    await club.wait(60)
    assert not table.has("Join")


async def test_help_in_a_dm_is_in_the_chosen_language_on_every_page(club):
    await club.mei.slash("preferences")
    await club.mei.press("Hand by DM: off", club.mei.last)
    await club.mei.choose("zh-TW", on=club.mei.last)
    await club.mei.slash("doudizhu")
    for control in ("learn:doudizhu", "help:doudizhu:1"):
        await club.mei.send_control(control, club.mei.dms[-1])
        assert "鬥地主" in club.mei.dms[-1].text and len(club.mei.dms) == 2


async def test_a_lost_permission_is_not_tried_again_and_again(club):
    await club.deal_to_three()
    await club.restart()
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    before = len(channel_calls(club))
    await club.wait(10 * 60)

    assert len(channel_calls(club)) - before <= 3
    assert await club.rows("SELECT status FROM hands") == [("settled",)]


async def test_two_hands_are_played_by_dm_with_the_same_controls(club):
    await prefer_dms(club.mei)
    await club.deal("doudizhu", club.mei)
    for _ in range(2):
        (panel,) = club.mei.dms
        while not panel.has("Play again"):
            await club.mei.take_turn(panel)
        await club.mei.press("Play again", panel)

    assert await club.rows("SELECT count(*) FROM hands WHERE status = 'settled'") == [(2,)]
    assert not any("<:" in screen.text for screen in club.mei.screens)


async def test_joining_by_dm_says_where_the_cards_went_and_my_hand_still_works(club):
    await prefer_dms(club.jun)
    await club.deal_to_three()
    assert "in your DMs" in club.jun.last.text

    await club.jun.press("My hand", club.table)
    await club.mei.take_turn()
    assert club.jun.has_turn and "Your turn" in club.jun.dms[-1].text


@pytest.mark.parametrize("when", ["before", "during"])
async def test_closed_dms_fall_back_to_the_channel_without_a_retry_loop(club, when):
    def close_dms():
        club.env.inject_error(
            "*", f"/channels/{club.jun.actor.user.dm_channel.id}/*", status=403, code=50007, times=None
        )
        return len(channel_calls(club))

    await prefer_dms(club.jun)
    calls = close_dms() if when == "before" else None
    await club.deal_to_three()
    calls = close_dms() if when == "during" else calls
    await club.mei.take_turn()

    assert "DMs are closed" in club.jun.panel.text and club.jun.has_turn
    await club.play_out(club.mei, club.jun, club.lan)
    assert len(channel_calls(club)) - calls <= 2


async def test_without_emojis_every_card_is_readable_as_text(club):
    vars(club.app.faces).update(vars(CardFaces()))
    await club.deal_to_three("5555")

    assert "<:" not in club.mei.panel.payload
    assert "`♥\ufe0e5` `♤5` `♣\ufe0e5` `♢5`" in club.mei.panel.text


async def test_call_outs_are_spoken_only_where_a_server_asks(club):
    await club.deal_to_three("3333", "4444")
    await club.type_plays("3333")
    assert len(club.public()) == 1

    settings = club.app.server_settings
    settings.adopt(club.guild.id, replace(settings.of(club.guild.id), spoken_callouts=True))
    await club.type_plays("4444")
    spoken = [
        call.json for call in club.env.http_requests if isinstance(call.json, dict) and call.json.get("tts")
    ]
    assert [body["content"] for body in spoken] == ["Bomb from Jun!"]
    await club.wait(15)
    assert len(club.public()) == 1


async def test_an_answer_that_discord_says_it_already_has_counts_as_given(club, caplog):
    await club.deal_to_three()
    club.env.inject_error("POST", "/interactions/*", status=400, code=40060)
    panel = club.mei.panel
    await club.mei.actor.click(panel.handle, custom_id=panel.parts(BUTTON)[0]["custom_id"])

    assert club.jun.has_turn and "did not reach Discord" not in caplog.text


@pytest.mark.parametrize("pause", [10])
async def test_onlookers_of_a_busy_bot_wait_for_a_computer_but_never_for_a_person(club, monkeypatch):
    club.stack_zhajinhua("As Kh 2d", "Qs Jh 3d", "9s 9h 9d")
    await club.gather("zhajinhua", club.mei, club.jun)
    await club.mei.press("Add a computer", club.table)
    await club.mei.press("Start", club.table)
    await club.wait(13)
    monkeypatch.setattr(LoadMonitor, "busy", True)
    monkeypatch.setattr(table, "SECONDS_ONLOOKERS_WAIT", 40)
    await club.mei.press("Call")
    assert "Waiting for **Jun**" in club.table.text

    await club.jun.press("Call")
    assert "Waiting for **🤖" in club.jun.panel.text and "Waiting for **Jun**" in club.table.text
    for _ in range(2):  # it may look first
        await club.wait(10)
    assert club.mei.has_turn and all("Waiting for **Mei**" in s.text for s in (club.table, club.jun.panel))


async def test_under_strain_the_next_player_is_served_first_and_onlookers_catch_up(club, monkeypatch):
    await club.deal_to_three()
    monkeypatch.setattr(LoadMonitor, "strained", True)
    monkeypatch.setattr(table, "SECONDS_ONLOOKERS_WAIT", 20)  # too long for the simulator to sit through
    await club.mei.take_turn()

    assert club.jun.has_turn and "Waiting for **Jun**" in club.mei.panel.text
    assert "Waiting for **Mei**" in club.table.text
    await club.wait(20)
    assert all("Waiting for **Jun**" in screen.text for screen in (club.table, club.lan.panel))
