"""After a clean stop, the next process goes on editing every message."""

import pytest


@pytest.fixture
async def dealt(club):
    await club.lan.slash("preferences")
    await club.lan.press("Hand by DM", club.lan.last)
    await club.deal_to_three("3456", "789", "TJQ")
    return club


async def test_panels_go_on_with_no_press_and_no_mention(dealt):
    mei, jun, lan = dealt.mei, dealt.jun, dealt.lan
    before = [screen.id for screen in (*dealt.screens(), *lan.dms)]
    await dealt.wait(20)
    deadline = jun.panel.text
    await dealt.stop_cleanly()
    await dealt.restart()
    assert jun.panel.text != deadline and "<:" in jun.panel.text

    await mei.take_turn()
    assert jun.has_turn
    await jun.press("Pass")
    assert "Your turn" in lan.dms[-1].text
    assert [screen.id for screen in (*dealt.screens(), *lan.dms)] == before


async def test_nobody_is_mentioned_even_for_a_moment_whichever_seat_is_in_turn(dealt, monkeypatch):
    await dealt.mei.take_turn()
    await dealt.stop_cleanly()
    sent = []
    monkeypatch.setattr("bot.presenters.reminders.Reminder.send", lambda *call: sent.append(call))
    await dealt.restart()
    assert dealt.jun.has_turn and not sent


async def test_cards_that_were_picked_stay_picked(dealt):
    await dealt.mei.press("Hint")
    await dealt.stop_cleanly()
    await dealt.restart()
    assert dealt.mei.panel.has("Clear")


async def test_tokens_are_on_disk_only_sealed_and_only_until_the_start(dealt):
    secret = dealt.app.presenters.get(dealt.state.id).message._sent.token.secret
    assert await dealt.rows("SELECT handover FROM tables") == [(None,)]
    await dealt.stop_cleanly()
    [(sealed,)] = await dealt.rows("SELECT handover FROM tables")
    assert sealed and secret not in sealed and str(dealt.mei.id) not in sealed
    await dealt.restart()
    assert await dealt.rows("SELECT handover FROM tables") == [(None,)]


@pytest.mark.parametrize("fate", ["unreadable", "expired"])
async def test_tokens_that_are_no_use_cost_only_a_mention(dealt, fate, monkeypatch):
    await dealt.stop_cleanly()
    if fate == "unreadable":
        await dealt.execute("UPDATE tables SET handover = 'sealed with another token'")
    else:
        monkeypatch.setattr("bot.delivery.tokens.TOKEN_SECONDS", 0)
    await dealt.restart()
    monkeypatch.undo()
    assert dealt.mei.actor.mention in dealt.public()[-1].text


async def test_panels_go_on_at_a_table_whose_new_message_was_still_to_be_posted(dealt):
    await dealt.stop_cleanly()
    await dealt.execute("""UPDATE tables SET record = replace(record, '"message_id"', '"unknown"')""")
    await dealt.restart()

    await dealt.mei.take_turn()
    assert dealt.jun.has_turn and not any(screen.stored.mention_user_ids for screen in dealt.public())
