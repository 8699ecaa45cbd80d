"""Opening a table, sitting down and getting up."""

import discord
import pytest

from bot.messages.kit.names import NAME_COLUMNS
from tools.testing.simulated_server import SELECT


async def test_join_is_answered_with_the_panel_and_the_table_lists_everyone(club):
    await club.mei.slash("doudizhu", stake=25, bidding="grab", turn_seconds=45)
    reply = await club.jun.press("Join", club.table)
    await club.jun.press("Add a computer", club.table)

    assert reply.response.ephemeral and reply.response.id == club.jun.panel.id
    for shown in ("Stake: 25", "call and grab", "45 s", "**Mei**", "**Jun**", "🤖 Bolt · computer"):
        assert shown in club.table.text
    await club.mei.press("Remove a computer", club.table)
    assert "1 free seat" in club.table.text


async def test_a_computer_gives_way_to_a_person_and_a_full_table_says_so(club):
    await club.gather("doudizhu", club.mei, club.jun)
    await club.mei.press("Add a computer", club.table)
    join = club.table.control("Join")
    await club.lan.press("Join", club.table)
    assert "🤖" not in club.table.text and not club.table.has("Join")

    late = club.member("Bo")
    await late.send_control(join, club.table)
    assert "Every seat at this table is taken" in late.last.text


async def test_anyone_seated_can_start_and_nobody_else(club):
    await club.gather("doudizhu", club.mei, club.jun, club.lan)
    watcher, start = club.member("Bo"), club.table.control("Start")
    await watcher.press("Start", club.table)
    assert "not seated" in watcher.last.text

    await club.lan.press("Start", club.table)
    await club.lan.send_control(start, club.table)  # a double click
    assert len(await club.rows("SELECT id FROM hands")) == 1 and len(club.lan.screens) == 1


async def test_the_host_may_change_the_rules_until_a_second_person_sits(club):
    await club.mei.slash("doudizhu")
    await club.mei.press("House rules")
    await club.mei.choose("50", menu=1)
    await club.mei.press("More rules")
    await club.mei.choose("True", menu=2)
    assert "Stake: 50" in club.table.text and "Doubling: on" in club.table.text

    await club.jun.press("Join", club.table)
    await club.mei.send_control(f"rule:{club.state.id}:stake", club.mei.panel, ["100"])
    assert "A second person has sat down" in club.mei.panel.text and club.state.stake == 50


async def test_a_player_has_one_seat_and_is_pointed_to_it(club):
    await club.deal("doudizhu", club.mei, club.jun)
    first = club.table
    await club.lan.slash("zhajinhua")
    await club.mei.press("Join", club.table)

    assert f"https://discord.com/channels/{club.guild.id}/{club.channel.id}/{first.id}" in club.mei.last.text
    await club.jun.slash("doudizhu")
    assert "already have a seat" in club.jun.last.text and len(club.app.tables) == 2


async def test_opening_a_table_after_a_finished_hand_leaves_the_old_one(club):
    await club.deal("doudizhu", club.mei)
    await club.play_out(club.mei)
    await club.mei.slash("zhajinhua")

    assert club.state.game_name == "zhajinhua"
    assert "table is closed" in club.public()[0].text and "🏆" in club.public()[0].text


async def test_two_tables_run_side_by_side_in_a_thread(club):
    with club.env.time_context():
        await club.env.bot.get_channel(club.channel.id).create_thread(
            name="side", type=discord.ChannelType.public_thread
        )
    await club.env.settle()
    (club.channel,) = club.channel.threads
    for player in (club.mei, club.jun):
        await club.deal("doudizhu", player)
    for player in (club.mei, club.jun):
        await player.press("Autopilot")

    assert [screen.has("Play again") for screen in club.public()] == [True, True]


async def test_the_last_to_leave_closes_the_lobby(club):
    await club.gather("doudizhu", club.mei, club.jun)
    await club.mei.slash("leave")
    assert "Mei" not in club.table.text and "no longer at this table" in club.mei.panel.text

    join = club.table.control("Join")
    await club.jun.press("Leave", club.table)
    assert "Everyone has left" in club.table.text and club.table.labels == ["Quick seat"]
    await club.lan.send_control(join, club.table)
    assert "That table has closed" in club.lan.last.text


async def test_a_seat_needs_twenty_stakes_on_joining_and_at_each_deal(club):
    await club.gather("doudizhu", club.mei, club.jun, stake=100)
    await club.lan.slash("preferences")
    await club.execute("UPDATE accounts SET chips = 1999 WHERE name <> 'Mei'")
    await club.lan.press("Join", club.table)
    assert "needs 2,000 chips, and you have 1,999" in club.lan.last.text

    await club.mei.press("Start")
    assert "Sitting out: Jun" in club.table.text and "too few chips for this stake" in club.jun.panel.text
    assert club.state.hand.id == 1 and (await club.jun.account()).held == 0


async def test_a_missing_permission_is_named(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("quiet", overwrites=closed)
    await club.mei.slash("doudizhu")

    assert "**Send Messages**" in club.mei.last.text and len(club.app.tables) == 0


async def test_awkward_names_are_told_apart_shown_as_text_and_ping_nobody(club):
    names = ["Sam", "Sam", "@everyone", "**x** <@1>", "https://a.example/b", "龙" * 32]
    await club.deal("zhajinhua", *[club.member(name) for name in names])

    shown = club.table.text
    for expected in (
        "① Sam",
        "② Sam",
        "\\@\u200beveryone",
        "\\*\\*x\\*\\* \\<\\@\u200b1\\>",
        "https\\:\\/\\/a\\.",
    ):
        assert expected in shown
    assert "龙" * (NAME_COLUMNS // 2) + "…" in shown and "龙" * (NAME_COLUMNS // 2 + 1) not in shown
    bodies = [
        call.json.get("data", call.json) for call in club.env.http_requests if isinstance(call.json, dict)
    ]
    assert {str(body["allowed_mentions"]) for body in bodies if "components" in body} == {
        "{'parse': [], 'users': []}"
    }


async def test_tables_come_in_different_colours(club):
    for _ in range(12):
        await club.mei.slash("doudizhu")
        await club.mei.slash("leave")

    assert len({screen.stored.components[0]["accent_color"] for screen in club.public()}) > 1


async def test_a_strangers_join_and_leave_lock_nothing(club):
    await club.gather("doudizhu", club.mei, club.jun)
    await club.jun.slash("leave")
    await club.mei.press("House rules")
    await club.mei.choose("50", menu=1)

    assert club.state.stake == 50


async def test_someone_whose_join_crossed_a_change_of_stake_is_asked_before_they_are_dealt_in(club):
    await club.mei.slash("zhajinhua")
    join = club.table.control("Join")
    await club.mei.press("House rules")
    await club.mei.choose("100", menu=0)
    await club.jun.send_control(join, club.table)
    await club.mei.press("Start")
    assert club.state.hand is None and "The terms have changed" in club.jun.panel.text

    await club.jun.press("Start")
    assert club.state.hand.deal.stake == 100


@pytest.mark.parametrize(
    ("settings", "words", "offered"),
    [
        ({"highest_stake": 0}, "only for practice", ["0"]),
        ({"lowest_stake": 5, "highest_stake": 5}, "The only stake in this server is 5", ["0", "5"]),
        ({"highest_stake": 7}, "from 1 to 7", ["0", "1", "5", "7"]),
    ],
)
async def test_only_stakes_that_the_server_allows_are_offered(club, settings, words, offered):
    await club.set(**settings)
    await club.mei.slash("doudizhu", stake=50)
    assert words in club.mei.last.text

    await club.mei.slash("doudizhu")
    await club.mei.press("House rules")
    assert [option["value"] for option in club.mei.panel.parts(SELECT)[1]["options"]] == offered


@pytest.mark.parametrize("daily_chips", [0, 200])
async def test_daily_chips_are_offered_only_where_there_are_any(club, daily_chips):
    await club.set(starting_chips=100, daily_chips=daily_chips)
    await club.mei.slash("doudizhu")

    assert "needs 200 chips" in club.mei.last.text and ("/daily" in club.mei.last.text) == bool(daily_chips)


async def test_someone_with_their_hand_by_dm_is_told_where_it_went(club):
    await club.mei.slash("preferences")
    await club.mei.press("Hand by DM", club.mei.last)
    await club.deal("doudizhu", club.mei)

    assert "Your cards are in your DMs" in club.mei.last.text and club.mei.dms


async def test_more_keeps_its_other_buttons_when_a_preference_changes(club):
    await club.deal_to_three()
    await club.mei.press("More")
    await club.mei.press("Turn mentions", club.mei.last)

    assert all(map(club.mei.last.has, ["Turn mentions: off", "Leave", "How to play"]))
