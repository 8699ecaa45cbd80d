"""Many tables at once on the loopback Discord: delays, requests, memory, and what happens past capacity."""

import asyncio
import re
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import typer

from tools.rig.crowd import Crowd
from tools.rig.discord import Discord
from tools.rig.measures import Delays, avoid_long_collections, watch_own_lag
from tools.rig.process import Bot, compile_computers, until

TABLES_IN_A_SERVER = 10
COMPUTER_PAUSE = 1.0  # the bot's default
THINKING_IN_PACES = 1.3  # people make two moves in three, and computers are quick


@asynccontextmanager
async def busy_hall(tables: int, pace: float, opening: float) -> AsyncIterator[tuple[Bot, Crowd]]:
    """A bot with this many tables in play, opened evenly over `opening` seconds."""
    compile_computers()
    avoid_long_collections()
    with tempfile.TemporaryDirectory() as folder:
        pause = COMPUTER_PAUSE * min(1, pace / 5)
        async with Discord() as discord, Bot(discord, Path(folder), computer_pause=pause) as bot:
            await until(lambda: len(discord.emojis) == 55, 120, "the card faces")
            await bot.quiet()
            async with Crowd(discord, Random(1), pace * THINKING_IN_PACES, patience=15 * pace) as crowd:
                await open_tables(crowd, tables, opening)
                yield bot, crowd


async def open_tables(crowd: Crowd, tables: int, seconds: float) -> None:
    discord, start = crowd.discord, time.monotonic()
    for number in range(tables):
        if number % TABLES_IN_A_SERVER == 0:
            guild = discord.add_guild()
        crowd.seat(discord.add_channel(guild))
        await asyncio.sleep(start + seconds * number / tables - time.monotonic())
    await asyncio.sleep(2 * crowd.think)


def count(bot: Bot, rows: str) -> int:
    with closing(sqlite3.connect(bot.database_path)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def measure(bot: Bot, crowd: Crowd, seconds: float) -> None:
    discord, lag = crowd.discord, Delays()
    watching = asyncio.create_task(watch_own_lag(lag))
    before, cpu, own_cpu = Counter(discord.counts), bot.cpu_seconds, time.process_time()
    moves, memory = count(bot, "moves"), [bot.resident_megabytes]
    crowd.answers.clear()
    crowd.next_panels.clear()
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        memory.append(bot.resident_megabytes)
    watching.cancel()
    counts, cpu, own_cpu = discord.counts - before, bot.cpu_seconds - cpu, time.process_time() - own_cpu
    moves, tables = count(bot, "moves") - moves, count(bot, "tables")
    troubles = {name: number for name, number in counts.items() if name[0].isdigit()}
    figures = {
        "tables": f"{tables:,} open, {crowd.tables_refused} requests for one refused so far",
        "moves": f"{moves:,} in {seconds:g} s, one every {tables * seconds / moves:.2f} s at each table",
        "click to answer": crowd.answers,
        "click to next panel": crowd.next_panels,
        "missed deadlines": f"{counts['missed deadlines']} of {counts['interactions']:,}",
        "requests a move": f"{counts['requests'] / moves:.2f}",
        "of them global": f"{counts['global requests'] / moves:.4f}",
        "global 429s": counts["429 from the global limit"],
        "refused requests": troubles or "none",
        "resident MB": " ".join(f"{megabytes:.0f}" for megabytes in memory),
        "bot CPU": f"{cpu / seconds:.0%} of a core, {1000 * cpu / moves:.2f} ms a move",
        "rig CPU": f"{own_cpu / seconds:.0%} of a core; its own lag {lag}",
    }
    print("\n".join(f"  {name:21}{figure}" for name, figure in figures.items()), flush=True)


async def hammer(crowd: Crowd, clicks_a_second: int) -> None:
    """One player presses their own panel's buttons without waiting, and is left out of the figures."""
    player = crowd.parties[0].players[0]
    async with asyncio.TaskGroup() as clicks:
        while True:
            if player.screen.buttons:
                button = crowd.rng.choice(player.screen.buttons)
                if button["label"] != "Leave":
                    clicks.create_task(crowd.discord.click(player.user, player.panel, button))
            await asyncio.sleep(1 / clicks_a_second)


async def run(tables: int, pace: float, seconds: float, hammering: float, overload: int) -> None:
    async with busy_hall(tables, pace, opening=tables * pace / 125) as (bot, crowd):
        print(f"{tables:,} tables. Delays are less the {crowd.discord.latency:g} s of added latency.")
        await measure(bot, crowd, seconds)
        if hammering:
            print("With one player making 50 clicks a second:")
            clicking = asyncio.create_task(hammer(crowd, 50))
            await measure(bot, crowd, hammering)
            clicking.cancel()
        if overload:
            print(f"After {overload:,} more parties have asked for a table:")
            await open_tables(crowd, overload, overload * pace / 250)
            await measure(bot, crowd, 6 * pace)
        log = bot.log
    troubles = Counter(re.sub(r"\d+", "N", line) for line in re.findall(r"(?m)(?:WARNING|^\w*Error).*", log))
    print(f"{log.count(' ERROR ')} errors in the bot's log; its commonest troubles:", troubles.most_common(5))
    print("Malformed requests:", [*crowd.discord.complaints, *crowd.discord.contract.breaches()] or "none")


def main(
    tables: int = 1000,
    pace: float = typer.Option(5.0, help="Seconds between moves at a table."),
    seconds: float = 1200,
    hammering: float = typer.Option(0, help="Then this many seconds with one player hammering buttons."),
    overload: int = typer.Option(0, help="Then this many more parties ask for a table."),
) -> None:
    asyncio.run(run(tables, pace, seconds, hammering, overload))


if __name__ == "__main__":
    typer.run(main)
