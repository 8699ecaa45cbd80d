"""A new process has only the database, and every table goes on from it."""

import asyncio

import pytest

from bot.delivery.rate_limiter import RateLimiter
from tools.testing.simulated_server import BUTTON


async def test_a_lobby_goes_on_with_its_seats_rules_and_old_buttons(club):
    club.stack_doudizhu()
    await club.gather("doudizhu", club.mei, club.jun, stake=30, bidding="call")
    lobby = club.table
    await club.restart()
    await club.lan.press("Join", lobby)
    await club.mei.press("Start", lobby)

    assert club.table.id == lobby.id and "Stake: 30" in lobby.text
    assert club.mei.panel.has("Call landlord")


@pytest.mark.parametrize(
    ("turns", "offered"), [(0, "Bid 1"), (3, "Double"), (6, "Open hand"), (9, "Autopilot")]
)
async def test_a_hand_goes_on_in_each_phase_with_a_fresh_clock_and_old_buttons(club, turns, offered):
    players = club.mei, club.jun, club.lan
    club.stack_doudizhu("3456789TJQKA", "3456789TJQKA", "3456789TJQKA")
    await club.deal("doudizhu", *players, doubling=True)
    for _ in range(turns):
        await players[club.turn].take_turn()
    await club.wait(50)
    before, mover = club.state.hand, players[club.turn]
    assert mover.panel.has(offered)

    await club.restart()
    assert club.state.hand == before
    await club.wait(20)
    await mover.take_turn()
    assert len(await club.rows("SELECT 1 FROM moves WHERE actor = 'person'")) == turns + 1

    for player in players:
        await player.press("My hand", club.table)
    await club.play_out(*players)
    assert await club.rows("SELECT sum(chips), sum(held) FROM accounts") == [(6000, 0)]
    assert len(club.public()) == 1


async def test_the_player_whose_turn_it_is_gets_one_mention_and_a_way_back(club):
    await club.deal_to_three()
    await club.restart()
    await club.restart()

    _table, nudge = club.public()
    assert nudge.stored.mention_user_ids == [club.mei.id] and nudge.has("My hand")


async def test_a_result_goes_on_to_another_hand_with_its_totals(club):
    await club.deal("doudizhu", club.mei, club.jun)
    await club.play_out(club.mei, club.jun)
    await club.mei.press("Play again")
    totals = [seat.total for seat in club.state.seats]
    await club.restart()
    await club.jun.press("Play again")

    assert club.state.hand.id == 2 and [seat.total for seat in club.state.seats] == totals


async def test_picked_cards_can_be_played_after_a_restart(club):
    await club.deal_to_three("3")
    await club.mei.choose("3h")
    await club.restart()
    await club.mei.press("Play single 3")

    assert (await club.moves())[-1] == "play 3h single"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET action = 'play 9h9h' WHERE hand_id = 1",
        "UPDATE hands SET rules_version = 99 WHERE id = 1",
        "UPDATE tables SET record = '{' WHERE hand_id = 1",
    ],
)
@pytest.mark.parametrize("expected_errors", [["cannot be replayed"]])
async def test_a_hand_that_cannot_be_replayed_is_refunded_and_stops_no_other(club, damage):
    await club.deal_to_three()
    other = club.member("Bo")
    await club.deal("doudizhu", other)
    await club.execute(damage)
    await club.restart()

    assert await club.rows("SELECT status FROM hands ORDER BY id") == [("void",), ("live",)]
    assert ((await club.mei.account()).held, await club.mei.chips()) == (0, 2000)
    await other.take_turn()
    assert other.panel.parts(BUTTON)


async def test_faces_and_commands_that_discord_fails_at_the_start_are_tried_again(club):
    club.env.backend.commands.clear()
    club.env.inject_error("GET", "/applications/*/emojis", status=503)
    club.env.inject_error("PUT", "/applications/*/commands", status=503)
    await club.restart()
    await club.wait(5)

    assert club.app.faces.uploaded and club.env.backend.commands


async def test_those_out_of_reach_are_told_together_that_the_hand_is_over(club):
    players = club.mei, club.jun, club.lan
    club.stack_zhajinhua("As Kh 2d", "Qs Jh 3d", "9s 7h 4d")
    await club.deal("zhajinhua", *players)
    await club.mei.press("Fold")
    await club.restart()
    table = club.public()[0]
    await club.jun.press("Fold")

    nudge = club.public()[-1]
    assert "hand is over" in nudge.text and set(nudge.stored.mention_user_ids) == {club.mei.id, club.lan.id}
    for player in (club.mei, club.lan):
        await player.press("My hand", nudge)
        assert player.panel.has("Play again")
    assert [screen.id for screen in club.public()] == [table.id]


async def test_after_a_crash_the_tables_of_a_channel_share_one_mention_until_all_are_back(club):
    players = club.mei, club.jun
    for player in players:
        await club.deal("doudizhu", player)
    await club.restart()
    await club.restart()  # which takes away the first one's

    *tables, notice = club.public()
    assert len(tables) == 2 and set(notice.stored.mention_user_ids) == {club.mei.id, club.jun.id}
    await club.lan.press("My hand", notice)
    assert not club.lan.last.has("More")
    for player in players:
        assert len(club.public()) == 3
        await player.press("My hand", notice)
        assert player.has_turn
    assert [screen.id for screen in club.public()] == [table.id for table in tables]


async def test_a_hand_that_ends_before_the_shared_mention_is_posted_keeps_its_place_in_it(club, monkeypatch):
    await club.deal("doudizhu", club.lan)
    club.stack_zhajinhua("As Kh 2d", "Qs Jh 3d")
    await club.deal("zhajinhua", club.mei, club.jun)
    monkeypatch.setattr(RateLimiter, "wait", lambda *_: asyncio.sleep(20))
    await club.restart()
    await club.mei.press("Fold")
    await club.wait(21)

    (notice,) = (screen for screen in club.public() if screen.stored.mention_user_ids)
    assert set(notice.stored.mention_user_ids) == {club.jun.id, club.lan.id}


async def test_an_old_result_mentions_nobody_until_a_countdown_puts_their_seat_at_stake(club):
    club.stack_zhajinhua("As Kh 2d", "Qs Jh 3d")
    await club.deal("zhajinhua", club.mei, club.jun)
    await club.mei.press("Fold")
    await club.restart()
    assert len(club.public()) == 1

    await club.mei.press("Play again")
    assert club.public()[-1].stored.mention_user_ids == [club.jun.id]


async def test_hands_and_tables_that_are_older_than_a_house_rule_still_open(club):
    await club.deal("doudizhu", club.mei, kickers="tournament")
    await club.mei.press("Autopilot")
    await club.execute("""UPDATE hands SET rules = replace(rules, '"cap"', '"gone"')""")
    await club.execute("""UPDATE tables SET record = replace(record, '"cap"', '"gone"')""")
    await club.restart()
    assert "cap" not in club.state.rules

    await club.mei.slash("history", hand=1)
    rules = "Computers: Normal · Mode: Classic · Kickers: tournament\n"
    assert rules in club.mei.last.text
    await club.mei.press("Play again", club.table)
    assert club.state.hand.id == 2 and rules in club.table.text


@pytest.mark.parametrize("at_stake", ["turn", "seat"])
async def test_time_does_not_run_out_while_a_mention_is_held_up(club, monkeypatch, at_stake):
    club.stack_zhajinhua("As Kh 2d", "Qs Jh 3d")
    await club.deal("zhajinhua", club.mei, club.jun, turn_seconds=30)
    if at_stake == "seat":
        await club.mei.press("Fold")
        await club.jun.press("Play again")
    moves = await club.moves()
    monkeypatch.setattr(RateLimiter, "wait", lambda *_: asyncio.sleep(50))
    await club.restart()
    await club.wait(50)
    assert club.public()[-1].stored.mention_user_ids == [club.mei.id]

    await club.wait(25)
    assert await club.moves() == moves and not club.state.bench
    await club.wait(10)
    assert await club.moves() != moves or club.state.bench
