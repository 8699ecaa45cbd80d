"""A whole event through the real process, with everything going wrong."""

import re
import sys

from tools.testing import card_night
from tools.testing.bot_process import Bot
from tools.testing.card_night import Night
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.limits import Bucket

IN_A_HURRY = """
from bot.presenters.events import message
message.SECONDS_BETWEEN_EDITS = 0.1
from bot.cli import app
app()
"""


async def test_a_night_of_mishaps_ends_with_the_standings_of_the_hand_log(tmp_path, monkeypatch):
    monkeypatch.setattr(Bucket, "window", property(lambda self: 0.05, lambda self, _seconds: None))
    async with (
        Discord(latency=0) as discord,
        Night(discord, players=7, think=0, patience=0.5) as night,
        Bot(discord, tmp_path, command=(sys.executable, "-c", IN_A_HURRY), computer_pause=0) as bot,
    ):
        await card_night.run_with_mishaps(night, bot, 60, game="zhajinhua", rounds=2, hands=2)

    points = card_night.points_from_the_log(bot)
    shown = {name: int(total) for name, total in re.findall(r"\*\*(g\dx)\*\* `([+-]\d+)`", night.text)}
    assert shown == points and len(points) == 7
    leaders = {guest.user.id for guest in night.guests if points[guest.user.name] == max(points.values())}
    assert night.prize.holders == leaders
    assert len(night.channel.messages) <= 5
    assert not discord.complaints and "Traceback" not in bot.log
