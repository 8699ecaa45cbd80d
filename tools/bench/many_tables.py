"""A bot with many tables in play, which is where the benchmarks begin."""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from tools.testing.bot_process import Bot, compile_computers
from tools.testing.crowd import Crowd
from tools.testing.fake_discord.discord import Discord
from tools.testing.measures import avoid_long_collections

TABLES_IN_A_SERVER, TABLES_IN_A_CHANNEL = 10, 5
PEOPLE_FOR_EACH_DM = 10
COMPUTER_PAUSE = 1.0  # the bot's default
THINKING_IN_PACES = 2.1  # people press for half of the moves; computers and forced passes are quick


@asynccontextmanager
async def busy_bot(tables: int, pace: float) -> AsyncIterator[tuple[Bot, Crowd]]:
    """`pace` is the seconds between moves at a table."""
    compile_computers()
    avoid_long_collections()
    with tempfile.TemporaryDirectory() as folder:
        pause = COMPUTER_PAUSE * min(1, pace / 5)
        async with Discord() as discord, Bot(discord, Path(folder), computer_pause=pause) as bot:
            await bot.faces_uploaded()
            async with Crowd(discord, Random(1), pace * THINKING_IN_PACES, patience=15 * pace) as crowd:
                await add_parties(crowd, tables)
                yield bot, crowd


async def add_parties(crowd: Crowd, tables: int) -> None:
    """Opening a table costs as much as several moves, so they come more slowly as the bot fills."""
    discord, due = crowd.discord, time.monotonic()
    people = dms = 0
    for number in range(tables):
        if number % TABLES_IN_A_SERVER == 0:
            guild = discord.add_guild()
        if number % TABLES_IN_A_CHANNEL == 0:
            channel = discord.add_channel(guild)
        by_dm = people // PEOPLE_FOR_EACH_DM > dms
        people, dms = people + len(crowd.seat(channel, by_dm).players), dms + by_dm
        due += min(len(crowd.parties) / 15_000, 1 / 15)
        await asyncio.sleep(due - time.monotonic())
    await asyncio.sleep(2 * crowd.think)


def count(bot: Bot, rows: str) -> int:
    with closing(sqlite3.connect(bot.database_path)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
