"""A control does what its label says, or nothing."""

import asyncio
import time

import pytest

from storage.db.group_commit import GroupCommit


@pytest.fixture
async def three(club):
    """At Zha Jin Hua, on Mei's turn."""
    club.stack_zhajinhua("As Ah Ad", "Ks Kh Kd", "Qs Qh Qd")
    await club.deal("zhajinhua", club.mei, club.jun, club.lan)


async def test_a_call_drawn_before_a_look_charges_nothing_and_the_new_price_is_shown(club, three):
    blind_call, deadline = club.mei.panel.control("Call · 10"), club.state.clock.since
    await club.wait(5)
    await club.mei.press("Look")
    await club.mei.send_control(blind_call, club.mei.panel)

    assert await club.moves() == ["look"] and club.state.clock.since == deadline
    assert "out of date" in club.mei.panel.text and club.mei.panel.has("Call · 20")


async def test_a_button_of_the_last_release_works_unless_its_price_may_have_changed(club, three):
    call = f"move:{club.state.id}:1:{{}}:call"
    await club.mei.send_control(call.format(0), club.mei.panel)
    await club.jun.press("Look")
    await club.jun.send_control(call.format(1), club.jun.panel)
    await club.mei.send_control(call.format(0), club.mei.panel)

    assert await club.moves() == ["call", "look"]


async def test_a_panel_follows_moves_made_out_of_turn_and_its_buttons_stay_good(club, three):
    call = club.mei.panel.control("Call")
    await club.jun.press("Look")
    await club.lan.press("Fold")
    assert all(words in club.mei.panel.text for words in ("seen", "folded"))
    assert club.mei.panel.control("Compare").startswith("act:")

    await club.mei.send_control(call, club.mei.panel)
    assert await club.moves() == ["look", "fold", "call"]


@pytest.mark.parametrize("label", ["Look", "Fold"])
async def test_a_move_out_of_turn_is_not_refused_because_others_moved_first(club, three, label):
    crossed = club.lan.panel.control(label)
    await club.mei.press("Call")
    await club.jun.press("Call")
    await club.lan.send_control(crossed, club.lan.panel)

    assert await club.moves() == ["call", "call", label.lower()]


async def test_table_talk_does_not_edit_the_panel_of_a_player_who_is_choosing(club):
    await club.deal_to_three()
    before = club.mei.panel.payload
    await club.jun.press("More")
    await club.jun.choose("hurry", on=club.jun.last)

    assert club.mei.panel.payload == before and "Hurry up" in club.lan.panel.text


async def test_leaving_during_a_hand_asks_first_even_from_a_button_drawn_before_the_deal(club):
    await club.gather("doudizhu", club.mei, club.jun)
    leave = club.table.control("Leave")
    await club.mei.press("Start")
    await club.jun.send_control(leave, club.table)
    assert "you still win or pay" in club.jun.last.text and not club.state.seat_of(club.jun.id).gone

    await club.jun.press("Stay", club.jun.last)
    assert len(club.jun.screens) == 1 and club.jun.panel.has("Autopilot")
    await club.jun.leave_mid_hand()
    assert "You are away" in club.jun.panel.text


async def test_a_double_tap_on_play_again_during_a_slow_write_is_answered_twice_and_brings_the_cards(
    club, monkeypatch
):
    async def slow_write(*arguments):
        await asyncio.to_thread(time.sleep, 0.05)
        return await write(*arguments)

    club.stack_zhajinhua("As Ah Ad", "Ks Kh Kd", "Qs Qh Qd")
    await club.deal("zhajinhua", club.mei)
    await club.mei.press("Fold")
    write = GroupCommit.write
    monkeypatch.setattr(GroupCommit, "write", slow_write)
    await club.at_once(*[(club.mei, "Play again", club.mei.panel)] * 2)

    assert club.state.hand.id == 2 and club.mei.has_turn and len(club.mei.screens) == 1


async def test_a_join_is_answered_at_once_while_a_panel_waits_to_follow_it(club, monkeypatch):
    async def slow_admission(member):
        club.app.presenters.get(club.state.id).refresh()
        await asyncio.to_thread(time.sleep, 0.02)
        return await admit(member)

    await club.deal("doudizhu", club.mei, club.jun)
    await club.restart()
    admit, before = club.app.tables._account_of, club.env.now()
    monkeypatch.setattr(club.app.tables, "_account_of", slow_admission)
    await club.jun.press("Join", club.public()[0])

    assert (club.env.now() - before).total_seconds() < 0.9 and club.jun.panel.has("Autopilot")
