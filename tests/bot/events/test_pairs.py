"""Two players may sign up together for a game of teams."""

import json
from dataclasses import replace

import pytest

from bot.services.events.rounds import with_late_comers
from tests.support.events import Night
from tests.support.moderation import controls, pick
from tests.support.short_hands import shorten_guandan


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    shorten_guandan(monkeypatch)


async def ask(night, player, other):
    await player.press("Sign up", night.message)
    return await pick(player, min(controls(player.last, "event-partner"), key=len), other.actor)


async def pair_up(night, one, other):
    await one.press("Sign up", night.message)
    await ask(night, other, one)
    await one.press("Partner", night.message)
    await one.press(f"Partner {other.name}", one.last)


def are_partners(night, one, other):
    return any(
        None not in (places := [table.find(one.id), table.find(other.id)]) and sum(places) % 2 == 0
        for table in night.tables
    )


async def test_a_pair_needs_the_word_of_both_and_ends_when_one_withdraws(club):
    night = Night(club, 3)
    ann, ben, cat = night.players
    await night.create("guandan")
    assert "has not signed up" in (await ask(night, ann, ben)).text
    assert "somebody else" in (await ask(night, ann, ann)).text
    await ask(night, ben, ann)
    await ask(night, cat, ann)
    assert "P01 asks to partner P00" in night.message.text and "&" not in night.message.text

    await club.restart()
    await ann.press("Partner", night.message)
    await club.at_once((ann, "Partner P01", ann.last), (ann, "Partner P01", ann.last))
    assert "P00 & P01, P02" in night.message.text and "asks to" not in night.message.text
    assert "has a partner already" in (await ask(night, cat, ben)).text
    await ben.press("Withdraw", night.message)
    await ann.press("Partner", night.message)
    assert "new partner each round" in ann.last.text and ann.last.has("Partner P02")


@pytest.mark.parametrize("duplicate", [False, True])
async def test_pairs_sit_opposite_are_placed_as_one_and_stay_placed_after_a_deletion(club, duplicate):
    night = Night(club, 4)
    ann, ben, cat, dan = night.players
    await night.create("guandan", rounds=2, hands=1, duplicate=duplicate)
    await pair_up(night, ann, ben)
    await pair_up(night, cat, dan)
    await night.organiser.press("Start", night.message)
    for _ in range(2):
        assert are_partners(night, ann, ben) and are_partners(night, cat, dan)
        assert len(night.tables) == 1 + duplicate
        await night.ready()
        assert len({table.hand.deal.rules["levels"] for table in night.tables if table.hand}) <= 1
        for table in night.tables:
            await night.play_hand(table)

    before = [(each.place, each.points) for each in await night.standings()]
    assert before[0] == before[1] and before[2] == before[3] and before[2][0] <= 2
    assert "**P00 & P01**" in night.message.text and "Final standings" in night.message.text
    export = await club.app.personal_data.export(club.guild.id, ann.id, 10**6)
    assert json.loads(export.data)["events"][0]["partner"] == "P01"

    await club.app.personal_data.erase(club.guild.id, await ben.account())
    assert [(each.place, each.points) for each in await night.standings()] == before
    assert b"P01" not in (await club.app.personal_data.export(club.guild.id, ann.id, 10**6)).data


async def test_a_pair_that_comes_late_takes_two_seats_opposite_each_other(club):
    night = Night(club, 4)
    await night.create("guandan")
    await pair_up(night, *night.players[:2])
    await pair_up(night, *night.players[2:])
    (event_id,) = await club.app.events.latest(club.guild.id)
    loaded = await club.app.events.night(club.guild.id, event_id)
    a, b, c, d = loaded.entrants

    def seated_after(*groups):
        event = replace(loaded.event, seating=(groups,))
        return with_late_comers(replace(loaded, event=event), 0).seating[0]

    assert seated_after((a, None, b, None)) == ((a, c, b, d),)
    assert seated_after((a, None, None, c)) == ((a, d, b, c),)
    assert seated_after((a, 99, b, None)) == ((a, 99, b, None),)
