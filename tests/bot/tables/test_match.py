"""A set number of hands in fixed seats, and the one result that any table leaves behind."""

import re

from bot.messages.table.match import places
from engine.shuffle import commitment

HANDS = "As Ah Ad", "Ks Kh Kd", "Qs Qh Qd"


async def begin(club, **options):
    club.stack_zhajinhua(*HANDS)
    await club.deal("zhajinhua", club.mei, club.jun, club.lan, hands=3, **options)


async def fold_to_the_dealer(club):
    for _ in range(2):
        await (club.mei, club.jun, club.lan)[club.turn].press("Fold")


def dealt_in(club):
    return [seat.person and seat.person.name for seat in club.state.seats]


async def test_each_seat_opens_in_turn_and_equal_totals_share_a_place_across_a_restart(club):
    await begin(club)
    for number in (1, 2, 3):
        assert f"Hand {number} of 3" in club.table.text and club.state.hand.deal.opener == number - 1
        await fold_to_the_dealer(club)
        if number == 1:
            assert "Mei `+20` · Jun `-10` · Lan `-10`" in club.table.text
            await club.restart()
        for player in (club.mei, club.jun, club.lan) if number < 3 else ():
            assert club.state.match.played == number and not club.state.live_hand_id
            await player.press("Next hand", club.table)

    assert "Final places after 3 hands" in club.table.text and club.table.text.count("🥇 1") == 3
    assert len(club.public()) == 1
    for player in (club.mei, club.jun, club.lan):
        await player.press("Play again")
    assert "Hand 1 of 3" in club.table.text and club.state.match.totals == (0, 0, 0)


async def test_a_leavers_seat_is_kept_for_them_and_their_chips_are_not_staked(club):
    await begin(club)
    join, bo = f"join:{club.state.id}:{club.state.terms}", club.member("Bo")
    await fold_to_the_dealer(club)
    await club.jun.press("Leave")
    await bo.send_control(join, club.table)
    await club.mei.send_control(f"rule:{club.state.id}:stake", club.mei.panel, ["50"])
    assert "seats are fixed" in bo.last.text and "once the match is over" in club.mei.panel.text

    await club.mei.press("Next hand")
    await club.lan.press("Next hand")
    assert dealt_in(club) == ["Mei", None, "Lan"] and "stands in for Jun" in club.table.text
    await club.jun.press("Back to my seat", club.table)
    await club.lan.press("Fold")
    await club.mei.press("Fold")
    assert club.state.match.totals == (10, 10, -20) and await club.jun.chips() == 1990

    await club.mei.press("Next hand")
    await club.wait(31)
    assert dealt_in(club) == ["Mei", "Jun", None]


async def test_a_return_that_ends_practice_needs_everyones_consent(club):
    await begin(club, level="easy")
    await club.jun.press("Start")
    await fold_to_the_dealer(club)
    await club.jun.press("Leave")
    assert "next hand is **practice**" in club.table.text
    await club.mei.press("Next hand")
    await club.jun.press("Back to my seat", club.table)
    await club.lan.press("Next hand")
    assert "next hand is **for chips**" in club.table.text and not club.state.live_hand_id


async def test_a_match_that_stops_early_keeps_its_places_but_not_a_deleted_name(club):
    await begin(club)
    await fold_to_the_dealer(club)
    await club.jun.slash("leave")
    await club.jun.slash("privacy")
    for _ in range(2):
        await club.jun.press("Delete", club.jun.last)
    assert "Jun" not in str(await club.rows("SELECT record FROM tables"))
    await club.mei.press("Leave")
    await club.lan.press("Leave")

    assert "stopped after 1 of 3 hands" in club.table.text and "2\\. **Deleted player**" in club.table.text


def test_the_place_after_a_tie_is_skipped():
    assert re.findall(r"(\d)\\\. \*\*(\w)", places("abcd", [0, 5, -10, 5])) == [
        ("1", "b"), ("1", "d"), ("3", "a"), ("4", "c"),
    ]  # fmt: skip


async def test_one_short_result_is_left_even_if_the_bot_stops_before_taking_the_last_away(club, monkeypatch):
    club.stack_doudizhu("33344455566677789", bottom="AAA")
    await club.deal("doudizhu", club.mei)
    promised = re.search("Next hash ([0-9a-f]+)", club.table.text)[1]  # a whole hand ahead
    for last in (False, True):
        await club.mei.slash("bid", bid="3")
        await club.mei.slash("play", cards="33344455566677789AAA")
        if not last:
            with monkeypatch.context() as patched:
                patched.setattr(club.app.presenters.get(club.state.id).message, "retire", lambda words: None)
                await club.mei.press("Play again")
                assert len(club.public()) == 2
                await club.restart()
            await club.wait(1)
    await club.mei.slash("leave")

    (left,) = club.public()
    assert "Totals after 2 hands" in left.text and "`+240`" in left.text and not left.stored.attachments
    await club.jun.press("Seed", left)
    assert commitment(re.search("`([0-9a-f]+)`", club.jun.last.text)[1]).startswith(promised)
