"""Friends stay seated, and nobody is dealt in on terms that they have not seen."""

import re

import pytest

from engine.cards import DECK_WITH_JOKERS
from engine.shuffle import Chance, commitment

HANDS = "As Ah Ad", "Ks Kh Kd", "Qs Qh Qd"


async def landlord_wins(club, *players, **options):
    club.stack_doudizhu("33344455566677789", bottom="AAA")
    await club.deal("doudizhu", *players, **options)
    await win_again(club)


async def win_again(club):
    await club.mei.slash("bid", bid="3")
    await club.mei.slash("play", cards="33344455566677789AAA")


def dealt_in(club):
    return [seat.person and seat.person.name for seat in club.state.seats]


async def test_whoever_is_not_ready_is_mentioned_then_sits_out_and_comes_back_with_their_total(club):
    await landlord_wins(club, club.mei, club.jun, club.lan)
    await club.wait(120)
    await club.mei.press("Play again")
    await club.jun.press("Play again")
    await club.wait(14)
    assert len(club.public()) == 1
    await club.wait(2)
    assert club.public()[-1].stored.mention_user_ids == [club.lan.id] and club.public()[-1].has("Play again")

    await club.wait(15)
    assert dealt_in(club) == ["Mei", "Jun", None] and "Sitting out: Lan" in club.table.text
    assert "sitting out, because you were not ready" in club.lan.panel.text
    await club.lan.press("Join")
    assert "Joining next hand: Lan" in club.table.text and "booked for the next hand" in club.lan.panel.text

    await club.restart()
    await win_again(club)
    await club.mei.press("Play again", club.table)
    await club.jun.press("Play again", club.table)
    assert club.state.hand.id == 3 and dealt_in(club) == ["Mei", "Jun", "Lan"]
    assert [seat.total for seat in club.state.seats] == [240, -120, -60]


async def test_a_total_survives_leaving_and_coming_back(club):
    await landlord_wins(club, club.mei, club.jun, club.lan)
    await club.lan.press("Leave")
    await club.restart()
    await club.lan.press("Join", club.table)

    assert club.state.seat_of(club.lan.id).total == -60


async def test_someone_who_joins_between_hands_is_shown_and_keeps_the_seat(club):
    await landlord_wins(club, club.mei, club.jun)
    await club.lan.press("Join", club.table)
    assert "Joining next hand: Lan" in club.table.text

    await club.mei.press("Play again")
    await club.wait(31)
    assert dealt_in(club) == ["Mei", "Lan", None]


async def test_only_as_many_can_book_as_there_will_be_seats(club):
    await club.deal("doudizhu", club.mei, club.jun)
    join, late = club.table.control("Join"), club.member("Bo")
    await club.lan.press("Join", club.table)
    await late.send_control(join, club.table)
    assert "Every seat at this table is taken" in late.last.text and not club.table.has("Join")

    await club.jun.leave_mid_hand()
    await late.press("Join", club.table)
    await club.jun.press("Autopilot off")
    assert "Someone has booked the seat" in club.jun.panel.text


async def test_a_newcomer_who_ends_practice_clears_everyones_readiness(club):
    await landlord_wins(club, club.mei, club.jun, level="easy")
    old = club.jun.panel.control("Play again")
    await club.mei.press("Play again")
    await club.lan.press("Join", club.table)
    assert "The next hand is **for chips**" in club.table.text and "Practice" not in club.table.text

    await club.jun.send_control(old, club.jun.panel)
    assert "terms have changed since that button" in club.jun.panel.text
    await club.wait(60)
    for player in (club.jun, club.lan, club.mei):
        assert club.state.hand.id == 1
        await player.press("Play again")
    assert club.state.hand.id == 2 and not club.state.hand.practice


@pytest.mark.parametrize("last_straw", ["leaves", "is slow"])
@pytest.mark.parametrize("settings", [{"games_off": frozenset({"doudizhu"})}, {"highest_stake": 5}])
async def test_no_way_to_a_deal_gets_past_the_settings(club, settings, last_straw):
    await landlord_wins(club, club.mei, club.jun, club.lan)
    await club.mei.press("Play again")
    await club.jun.press("Play again")
    await club.set(**settings)
    await (club.lan.press("Leave") if last_straw == "leaves" else club.wait(31))

    assert club.state.hand.id == 1 and "settings no longer allow this table" in club.mei.panel.text


async def test_nobody_who_is_banned_is_dealt_in(club):
    await landlord_wins(club, club.mei, club.jun)
    await club.jun.press("Play again")
    await club.execute(f"UPDATE accounts SET banned_until = {2**62} WHERE name = 'Jun'")
    await club.mei.press("Play again")

    assert dealt_in(club) == ["Mei", None, None]


async def test_someone_who_cannot_afford_the_stake_is_not_waited_for(club):
    await landlord_wins(club, club.mei, club.jun, stake=100)
    assert "will not wait for you" in club.jun.panel.text
    await club.mei.press("Play again")

    assert club.state.hand.id == 2 and "too few chips for this stake" in club.jun.panel.text


async def test_between_hands_the_host_and_only_the_host_changes_the_rules_and_the_computers(club):
    club.stack_zhajinhua(*HANDS)
    await club.gather("zhajinhua", club.mei, club.jun)
    await club.mei.press("Add a computer", club.table)
    await club.mei.press("Start")
    await club.mei.press("Fold")
    await club.jun.press("Fold")
    await club.jun.press("Play again")
    await club.jun.send_control(f"rule:{club.state.id}:stake", club.jun.panel, ["50"])
    assert "Only the table's host" in club.jun.panel.text and not club.jun.panel.has("House rules")

    await club.mei.press("House rules")
    await club.mei.choose("20", menu=0)
    await club.mei.press("Remove a computer")
    await club.mei.press("Play again")
    assert club.state.hand.id == 1 and "Stake: 20" in club.jun.panel.text
    await club.jun.press("Play again")
    assert dealt_in(club) == ["Mei", "Jun"] and club.state.hand.deal.stake == 20


async def test_two_hands_lost_to_the_clock_mean_sitting_out_and_the_stand_in_gives_the_seat_back(club):
    club.stack_zhajinhua(*HANDS[:2])
    await club.deal("zhajinhua", club.mei, club.jun)
    await club.wait(61)
    await club.mei.press("Play again")
    await club.jun.press("Play again")
    await club.wait(61)
    assert "time ran out in two hands in a row" in club.mei.panel.text

    await club.jun.press("Play again")
    assert dealt_in(club) == ["Jun", None]
    await club.mei.press("Join")
    await club.jun.press("Fold")
    assert dealt_in(club) == ["Jun", "Mei"]


async def test_someone_removed_between_hands_is_told_why(club):
    await landlord_wins(club, club.mei, club.jun)
    await club.mei.press("Play again")
    await club.member("Wen", moderator=True).slash("admin remove", member=club.jun.actor)

    assert "A moderator removed you" in club.jun.panel.text and club.state.hand.id == 2


async def test_someone_sitting_out_may_sit_down_elsewhere_but_not_someone_booked(club):
    await landlord_wins(club, club.mei, club.jun)
    await club.mei.press("Play again")
    await club.wait(31)
    await club.lan.press("Join", club.table)
    await club.lan.slash("zhajinhua")
    await club.jun.slash("zhajinhua")

    assert "already have a seat" in club.lan.last.text
    assert [[person.name for person in each.table.people] for each in club.app.tables] == [
        ["Mei", "Lan"],
        ["Jun"],
    ]


async def test_someone_who_has_had_their_data_deleted_is_named_as_such(club):
    await landlord_wins(club, club.mei, club.jun)
    await club.jun.slash("leave")
    await club.jun.slash("privacy")
    for _ in range(2):
        await club.jun.press("Delete", club.jun.last)

    assert "Deleted player** `-60`\n" in club.table.text and "Jun" not in club.table.payload
    assert "Jun" not in str(await club.rows("SELECT record FROM tables"))


async def test_totals_for_chips_are_put_aside_during_practice_and_come_back(club):
    await landlord_wins(club, club.mei)
    for stake, total in (("0", 0), ("10", 120)):
        await club.mei.press("House rules")
        await club.mei.choose(stake, menu=1)
        await club.mei.press("Play again")
        assert club.state.seats[0].total == total
        await win_again(club)


async def test_the_promise_takes_one_line_and_the_seed_button_shows_it_kept(club):
    await club.mei.slash("doudizhu")
    promised = re.search("🔒 Next hash ([0-9a-f]{20})$", club.table.text)[1]
    await club.mei.press("Start")
    await club.mei.press("Autopilot")
    assert club.state.hand.seed not in club.table.text + club.mei.panel.text

    await club.jun.press("Seed", club.table)
    seed, its_hash, click, next_hash = re.findall("`([0-9a-f]+)`", club.jun.last.text)
    assert (
        its_hash == commitment(seed) and its_hash.startswith(promised) and next_hash[:20] in club.table.text
    )
    assert Chance(seed, int(click)).shuffled(DECK_WITH_JOKERS) == club.state.hand.deal.decks[0]
