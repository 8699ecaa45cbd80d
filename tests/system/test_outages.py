"""The real process loses Discord for longer than a turn."""

import asyncio
import sys
import time

from tools.testing import mishaps
from tools.testing.audit import time_outs
from tools.testing.bot_process import Bot, until
from tools.testing.fake_discord.discord import Discord

TURN = 3
WITH_SHORT_TURNS = f"""
from bot.tables.rules import TURN_SECONDS
object.__setattr__(TURN_SECONDS, "allowed", range({TURN}, 601))
from bot.cli import app
app()
"""


async def test_both_games_wait_and_then_give_a_full_turn(tmp_path):
    command = (sys.executable, "-c", WITH_SHORT_TURNS)
    async with (
        Discord(latency=0) as discord,
        Bot(discord, tmp_path, command=command, computer_pause=0) as bot,
    ):
        url, tables = bot.settings["database_url"], []
        for game in ("doudizhu", "zhajinhua"):
            channel = discord.add_channel(discord.add_guild())
            host, *guests = [discord.add_user(name) for name in ("ann", "bob", "cy")]
            table = (await discord.command(host, channel, game, turn_seconds=TURN)).original
            for guest in guests:
                await discord.click(guest, table, table.screen().button("Join"))
            await until(lambda table=table: "cy" in table.screen().text, 5, "the guests")
            tables.append((host, table))
        await asyncio.gather(
            *[discord.click(host, table, table.screen().button("Start")) for host, table in tables]
        )

        await mishaps.lose_the_network(discord, TURN + 2)
        back_at = time.time()
        assert await time_outs(url) == 0
        async with asyncio.timeout(20):
            while not await time_outs(url):  # noqa: ASYNC110 (another process tells nobody)
                await asyncio.sleep(0.1)
        assert time.time() - back_at >= TURN
