"""Teams, and a match that the game itself ends."""

import pytest

from bot.tables.table import Stage
from engine.games import GAMES
from tests.support.short_hands import shorten_guandan

GAME = GAMES["guandan"]


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    shorten_guandan(monkeypatch)


def seated(club):
    return [seat.person and seat.person.name for seat in club.state.seats]


def partners(club):
    return {frozenset(seated(club)[place] for place in places) for places in GAME.teams}


async def finish_hand(club, *players):
    for player in players:
        if club.state.stage is Stage.PLAYING:
            await player.send_control(f"autopilot:{club.state.id}:{club.state.hand.id}:1", club.table)
    assert club.state.stage is Stage.RESULT


async def test_players_choose_their_teams_and_one_of_two_gets_the_last_place_in_one(club):
    await club.mei.slash("guandan")
    assert "Red team: **Mei**, 🪑 free seat" in club.table.text and not club.table.has("Add a computer")
    await club.at_once((club.jun, "Join Red", club.table), (club.lan, "Join Red", club.table))
    first, second = (club.jun, club.lan) if "Jun" in seated(club) else (club.lan, club.jun)
    assert seated(club) == ["Mei", None, first.name, None] and "team is full" in second.last.text

    await second.press("Join Blue", club.table)
    await club.mei.press("Join Blue", club.table)
    await club.restart()
    await first.press("Start", club.table)
    assert seated(club) == [None, second.name, first.name, "Mei"] and club.state.stage is Stage.PLAYING


async def test_changing_partners_goes_through_every_pairing_and_asks_everyone_again(club):
    await club.mei.slash("guandan")
    for player in (club.jun, club.lan, club.member("Bo")):
        await player.slash("quickseat", game="guandan")
    seen = [partners(club)]
    assert {"Mei", "Jun"} in seen[0]
    for _ in range(3):
        await club.at_once(
            (club.mei, "Change partners", club.table), (club.jun, "Change partners", club.table)
        )
        seen.append(partners(club))

    assert seen[3] == seen[0] and len(set(map(frozenset, seen))) == 3
    assert "teams have changed" in club.table.text and not any(seat.ready for seat in club.state.seats)


async def test_levels_stay_with_a_seat_that_a_computer_and_then_a_newcomer_takes(club):
    mei, jun, bo = club.mei, club.jun, club.member("Bo")
    await club.deal("guandan", mei)
    await jun.press("Join", club.table)
    for number, players in enumerate([(mei,), (mei, jun), (mei,), (mei, bo)], 1):
        assert f"Hand {number} of 4" in club.table.text
        assert seated(club) == ["Mei", None, players[1].name if players[1:] else None, None]
        assert ("stands in for Jun" in club.table.text) == (number == 3)
        await finish_hand(club, *players)
        if number == 4:
            break
        carried = club.state.match.carry[0]
        await mei.send_control(f"rule:{club.state.id}:length", club.table, ["ace"])
        assert "once the match is over" in mei.last.text and not club.table.has("Change partners")
        if number == 2:
            await jun.press("Leave", club.table)
            await club.restart()
        if number == 3:
            await bo.press("Join", club.table)
        await mei.press("Next hand", club.table)
        assert carried.items() <= club.state.hand.deal.rules.items()

    assert "team wins the match" in club.table.text and "After 4 hands" in club.table.text
    assert club.table.has("Change partners")
    await mei.press("Play again", club.table)
    await bo.press("Play again", club.table)
    assert "Hand 1 of 4" in club.table.text and club.state.hand.state.public.level == "2"


async def test_a_seat_is_kept_for_someone_sitting_out_while_another_is_free(club):
    mei, jun, lan = club.mei, club.jun, club.lan
    await club.deal("guandan", mei, jun, length="ace")
    await finish_hand(club, mei, jun)
    await mei.press("Next hand", club.table)
    await club.wait(31)
    assert seated(club) == ["Mei", None, None, None]

    await lan.press("Join", club.table)
    await jun.press("Join", club.table)
    await finish_hand(club, mei)
    assert seated(club) == ["Mei", "Lan", "Jun", None]
    for player in (mei, jun, lan):
        await player.press("Leave", club.table)
    assert "match was not finished" in club.table.text and "Totals after 2 hands" in club.table.text
