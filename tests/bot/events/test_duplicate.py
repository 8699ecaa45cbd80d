import json
import re

import discord

from tests.support.events import Night
from tests.support.moderation import admin

MODERATES = discord.Permissions(manage_guild=True, manage_threads=True)


async def test_a_slower_table_finds_nothing_of_the_deal(club):
    night = Night(club, 6)
    await club.set(spoken_callouts=True)
    await night.begin("doudizhu", rounds=1, hands=2, duplicate=True)
    fast, slow = night.tables
    spy = night.at(slow)[0]
    club.env.backend.add_member_role(
        club.guild.id, spy.id, club.guild.create_role("Mods", permissions=MODERATES).id
    )

    seen = set()

    def look(_event, _payload):
        public = (each for place in night.places for each in club.public(place))
        seen.update((each.text, tuple(each.labels), len(each.stored.attachments)) for each in public)

    club.env.backend.subscribers.append(look)
    await night.ready(*night.at(fast))
    await night.play_hand(fast)
    club.env.backend.subscribers.remove(look)
    ((hand_id, seed, status),) = await club.rows("SELECT id, seed, status FROM hands")
    assert status == "settled"

    await spy.slash("history")
    await spy.slash("history", hand=hand_id)
    await admin(spy, "hand", number=hand_id)
    await admin(spy, "tables")
    await spy.send_control(f"admin-table:{fast.id}", spy.last)
    await spy.slash("event manage")
    await spy.slash("event standings")
    await spy.press("Download CSV", spy.last)
    assert len((await spy.last.handle.attachments[0].read()).splitlines()) == 1
    for control in (
        f"hand:{fast.id}",
        f"seed:{fast.id}",
        f"step:{hand_id}:0:9:on",
        f"download:{hand_id}",
        f"review:{hand_id}",
    ):
        await spy.send_control(control, night.message)
    await spy.slash("profile", member=night.at(fast)[0].actor)
    private = [each for each in night.reachable_by(spy) if each.private]
    assert [len(each.stored.attachments) for each in private].count(1) == 1  # the empty CSV

    of_the_deal = re.compile(rf"<:\w+:\d+>|[♠♥♦♣]|[Ll]andlord|[Pp]easant|\bbids?\b|`[+-]\d|{seed}")
    words = [text for text, _labels, _files in seen] + [each.payload for each in private]
    assert len(seen) > 5 and [found[0] for text in words if (found := of_the_deal.search(text))] == []
    assert not any(files or "Seed" in labels or "Review my hand" in labels for _text, labels, files in seen)
    witness = night.at(fast)[0]
    assert of_the_deal.search(night.panel(witness).text)

    # Nor can those who played it pass on a file.
    await witness.slash("history", hand=hand_id)
    assert "once every table has finished" in witness.last.text
    assert (
        json.loads((await club.app.personal_data.export(club.guild.id, witness.id, 10**6)).data)["hands"]
        == []
    )

    await night.ready(*night.at(slow))
    await night.play_hand(slow)
    await witness.slash("history", hand=hand_id)
    assert of_the_deal.search(witness.last.text)
    first, second = await club.rows("SELECT decks, opener FROM hands ORDER BY id")
    assert first == second and len(await night.standings()) == 6


async def test_computers_answer_the_same_cards_alike_and_a_table_left_empty_skips_opened_deals(club):
    night = Night(club, 2)
    await night.begin("doudizhu", rounds=1, hands=3, duplicate=True)
    table = night.tables[0]
    (stayer,), (leaver,) = map(night.at, night.tables)
    await leaver.press("My table", night.message)
    await leaver.press("Drop out", leaver.last)
    await night.ready(stayer)

    held, computers = club.app.tables.get(table.id).table, club.app.tables.computers
    (seat,) = held.waiting
    as_a_computer = held.with_seat(seat, person=None)
    assert len({await computers.move_at(as_a_computer, seat) for _ in range(5)}) == 1

    await night.play_hand(table)
    await leaver.press("Rejoin", leaver.last)
    assert [each.arrangement.deal for each in night.tables] == [2, 2]
