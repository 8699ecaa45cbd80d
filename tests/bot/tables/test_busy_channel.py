"""Table numbers, Quick seat, and tables in threads of their own."""

from simcord.builders import ChannelHandle

from bot.delivery import threads
from bot.presenters.thread import TableThread


def thread_of(club):
    return ChannelHandle(club.env, club.guild, club.env.backend.get_channel(club.state.venue.channel_id))


def in_channel(club):
    """The simulator announces every thread, but Discord only one that starts from an older message."""
    return [screen for screen in club.public() if screen.stored.components]


def people(club):
    return [[person.name for person in runner.table.people] for runner in club.app.tables]


async def test_a_table_takes_the_lowest_free_number_and_one_from_the_last_release_gets_one_for_good(club):
    for player in (club.mei, club.jun):
        await player.slash("doudizhu")
    await club.mei.slash("leave")
    await club.lan.slash("zhajinhua")
    await club.jun.slash("zhajinhua")
    assert "Table 1" in club.table.text and "a seat at table 2" in club.jun.last.text

    await club.execute("""UPDATE tables SET record = replace(record, '"number"', '"unknown"')""")
    await club.restart()
    assert sorted(runner.table.number for runner in club.app.tables) == [1, 2]
    assert all('"number":' in record for (record,) in await club.rows("SELECT record FROM tables"))


async def test_quick_seat_opens_then_seats_then_books_and_stakes_nothing_unseen(club):
    await club.mei.slash("quickseat", game="zhajinhua")
    await club.jun.slash("quickseat", game="zhajinhua")
    assert "Stake: 10" in club.jun.panel.text and "Press **Start** to play on these" in club.jun.panel.text
    await club.mei.press("Start", club.table)
    assert not club.state.hand
    await club.jun.press("Start")

    await club.lan.slash("quickseat", game="zhajinhua")
    assert "booked at Table 1" in club.lan.panel.text
    await (club.mei, club.jun)[club.turn].press("Fold")
    await club.mei.press("Play again")
    await club.jun.press("Play again")
    assert club.state.hand.id == 1 and "Stake: 10" in club.lan.panel.text
    await club.lan.press("Play again")
    assert len(club.state.hand.deal.stacks) == 3


async def test_quick_seat_passes_over_matches_and_other_channels_and_two_at_once_sit_together(club):
    await club.deal("zhajinhua", club.mei, hands=3)
    await club.member("Bo").slash("zhajinhua", channel=club.guild.create_text_channel("staff"))
    await club.jun.slash("zhajinhua")
    await club.jun.slash("leave")
    await club.at_once(*((player, "Quick seat", club.table) for player in (club.jun, club.lan)))

    assert [sorted(names) for names in people(club)] == [["Mei"], ["Bo"], ["Jun", "Lan"]]


async def test_a_table_in_a_thread_leaves_one_line_that_keeps_up_and_the_cards_follow_the_player(club):
    await club.set(table_threads=True)
    await club.mei.slash("zhajinhua")
    thread, (line,) = thread_of(club), in_channel(club)
    assert line.labels == ["Join", "Watch"] and f"/{thread.id}" in line.payload
    await club.jun.press("Join", line)
    assert f"<#{thread.id}>" in club.jun.panel.text and "Mei, Jun" in in_channel(club)[0].text
    assert {club.mei.id, club.jun.id} <= set(club.env.backend.get_channel(thread.id).thread_members)

    await club.mei.press("Start", club.public(thread)[0])
    assert club.jun.panel.has("Fold") and not club.mei.screens
    (moved,) = (screen for screen in club.screens(thread) if screen.private)
    assert moved.stored.visible_to(club.mei.id) and moved.has("Fold") and "🧵" not in moved.text

    await club.restart()
    await club.jun.leave_mid_hand()
    await club.mei.slash("leave")
    await club.wait(61)
    (line,) = in_channel(club)
    assert "**Mei** `+10`" in line.text and len(club.public(thread)) == 1
    assert club.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_table_stays_in_the_channel_if_discord_gives_no_thread(club, monkeypatch):
    async def fail(*arguments):
        raise TimeoutError

    monkeypatch.setattr(threads, "open_thread_under", fail)
    await club.set(table_threads=True)
    await club.mei.slash("zhajinhua")

    (table,) = in_channel(club)
    assert table.has("Start") and any("stays in the channel" in each.text for each in club.mei.screens)


async def test_a_restart_between_the_line_and_its_thread_opens_the_thread(club, monkeypatch):
    async def stop(self):
        return ""

    await club.set(table_threads=True)
    with monkeypatch.context() as patched:
        patched.setattr(TableThread, "_move_in", stop)
        await club.mei.slash("zhajinhua")
    await club.restart()
    await club.wait(1)

    assert len(in_channel(club)) == 1 and club.public(thread_of(club))[0].has("Start")
