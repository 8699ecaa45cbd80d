"""Discord's 429s and their like, through discord.py's real transport."""

import asyncio
import time
from traceback import format_exception

import pytest

from bot.content import Content, Upload
from bot.delivery import rest
from bot.delivery.holds import BOT_CALLS, TooSoon
from bot.delivery.live_message import DeliveryContext, Destination, LiveMessage
from bot.messages.kit.components import note
from bot.tasks import Tasks
from tools.testing import mishaps
from tools.testing.bot_process import until
from tools.testing.fake_discord.api import Weather
from tools.testing.fake_discord.limits import Bucket

pytestmark = pytest.mark.usefixtures("quick")


class InChannel(Destination):
    def __init__(self, channel):
        self.channel, self.refusals = channel, []

    def channel_id(self):
        return self.channel.id

    def refused(self, error):
        self.refusals.append(error)


def live(wired, destination, words):
    message = LiveMessage(
        DeliveryContext(wired.app.rest, wired.app.tasks), destination, lambda: note(words[-1])
    )
    message.refresh()
    return message


def shown(channel):
    return [message.screen().text for message in channel.messages.values()]


@pytest.mark.parametrize("limit", ["global", "channel", "ban"])
async def test_a_wait_longer_than_a_call_is_kept_and_then_calls_go_on(wired, monkeypatch, limit):
    monkeypatch.setattr(rest, "SECONDS_TO_WAIT", 0.3)
    discord, channel = wired.discord, wired.channel
    if limit == "ban":
        mishaps.ban(discord, 0.9)
    else:
        (channel.bucket if limit == "channel" else discord.global_bucket).exhaust(0.7)
    for _ in range(3):
        with pytest.raises(TooSoon):
            await wired.app.rest.send(channel.id, note("lost"))
    assert any("blocked" in each for each in await wired.client.connection.troubles()) == (limit != "channel")

    live(wired, InChannel(channel), ["kept"])
    await until(lambda: shown(channel) == ["kept"], 5, "the message")
    assert sum(number for name, number in discord.counts.items() if name.startswith("429")) == 1
    assert wired.app.rest.seconds_blocked == 0


async def test_a_call_that_was_queued_in_discord_py_keeps_a_wait_that_began_meanwhile(wired, monkeypatch):
    async def queued(*call):
        wired.app.rest.holds.add(BOT_CALLS, 60)
        return await call_as_bot(*call)

    call_as_bot = rest.call_as_bot
    monkeypatch.setattr(rest, "call_as_bot", queued)
    with pytest.raises(TooSoon):
        await wired.app.rest.send(wired.channel.id, note("too soon"))
    assert shown(wired.channel) == []


async def test_calls_that_discord_py_makes_keep_the_wait_too(wired):
    wired.discord.global_bucket.exhaust(0.7)
    with pytest.raises(TooSoon):
        await wired.app.rest.ping()
    emojis, commands = await asyncio.gather(wired.client.fetch_application_emojis(), wired.client.tree.sync())
    assert not emojis and commands
    assert wired.discord.counts["429 from the global limit"] == 1


async def test_presses_are_answered_under_a_global_limit(wired):
    wired.discord.global_bucket.exhaust(64.57)
    with pytest.raises(TooSoon):
        await wired.app.rest.ping()
    assert (await wired.open_table()).reply.button("Start")


async def test_a_message_too_old_to_edit_is_posted_again_at_once(wired):
    words = ["one"]
    message = live(wired, InChannel(wired.channel), words)
    await message.settled(5)
    wired.channel.messages[message.id].too_old = True
    words.append("two")
    message.refresh()
    await until(lambda: shown(wired.channel) == ["two"], 5, "a new message in place of the old")


async def test_last_words_that_cannot_be_written_do_not_shut_the_channel(wired):
    message = live(wired, destination := InChannel(wired.channel), ["one"])
    await message.settled(5)
    wired.channel.messages[message.id].too_old = True
    message.retire(note("two"))
    await message.settled(5)
    assert (shown(wired.channel), destination.refusals) == (["one"], [])


async def test_opening_dms_too_fast_is_a_wait_and_not_closed_dms(wired, monkeypatch):
    monkeypatch.setattr(rest, "SECONDS_AFTER_TOO_MANY_DMS", 0.3)
    discord, ann = wired.discord, wired.ann
    await wired.press((await discord.command(ann, wired.channel, "preferences")).original, "Hand by DM")
    discord.no_new_dms_until = time.monotonic() + 60
    await wired.open_table()
    await until(lambda: any("too fast" in name for name in discord.counts), 5, "a refusal")
    discord.no_new_dms_until = 0
    await until(lambda: ann.dm and ann.dm.messages, 5, "the panel")


async def test_a_channel_send_and_edit_carry_their_uploads(wired):
    def with_file(size):
        return Content(note("look").layout, [Upload("table.png", bytes(size))])

    message_id = await wired.app.rest.send(wired.channel.id, with_file(5))
    message = wired.channel.messages[message_id]
    assert [file["size"] for file in message.attachments] == [5]
    await wired.app.rest.rewrite(wired.channel.id, message_id, with_file(10 << 20))
    assert [file["size"] for file in message.attachments] == [10 << 20]


async def test_a_token_waits_out_its_empty_bucket_and_meets_no_429(wired):
    made = wired.discord.interactions[(await wired.open_table()).token]
    await until(lambda: not wired.app.tasks._tasks, 5, "the panel")
    made.bucket = Bucket("token", 1, 0.08)
    await asyncio.gather(*[wired.app.rest.rewrite_by_token(made.token, None, note(n)) for n in "123"])
    assert made.original.screen().text == "3" and not wired.discord.counts["429 from the token limit"]


async def test_a_failed_call_does_not_quote_its_token(wired, monkeypatch):
    made = await wired.open_table()
    wired.discord.weather = Weather(hang=1, hang_seconds=0.01)
    with pytest.raises(OSError) as cut:
        await wired.app.rest.rewrite_by_token(made.token, None, note("one"))
    wired.discord.weather = Weather(hang=1, hang_seconds=1)
    monkeypatch.setattr(rest, "SECONDS_TO_WAIT", 0.05)
    with pytest.raises(TimeoutError) as late:
        await wired.app.rest.rewrite_by_token(made.token, None, note("two"))
    wired.discord.weather = Weather()
    assert made.token not in "".join(format_exception(cut.value) + format_exception(late.value))


async def test_a_token_carries_uploads(wired):
    made = wired.discord.interactions[(await wired.open_table()).token]
    await wired.app.rest.rewrite_by_token(
        made.token, None, note("x")._replace(uploads=[Upload("a.png", b"12")])
    )
    assert [(file["filename"], file["size"]) for file in made.original.attachments] == [("a.png", 2)]


async def test_a_post_that_landed_unheard_is_taken_up_by_the_next_process_and_brought_up_to_date(wired):
    wired.discord.latency = 0.2
    words, delivery = ["one"], DeliveryContext(wired.app.rest, stopping := Tasks())
    first = LiveMessage(delivery, InChannel(wired.channel), lambda: note(words[-1]))
    first.refresh()
    await until(lambda: shown(wired.channel), 5, "the message")
    await stopping.stop()
    assert first.id is None

    live(wired, InChannel(wired.channel), ["two"]).take_over(first.whereabouts)
    await until(lambda: shown(wired.channel) == ["two"], 5, "the same message, with the new words")
