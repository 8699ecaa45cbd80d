"""Many tables at once on the loopback Discord: delays, requests, memory, and what happens past capacity."""

import asyncio
import math
import re
import statistics
import time
from collections import Counter
from typing import Annotated

import typer
import uvloop

from tools.bench.many_tables import add_parties, busy_bot, count
from tools.bench.restart import restart, upgrade
from tools.testing.bot_process import Bot
from tools.testing.crowd import Crowd
from tools.testing.measures import Delays, watch_own_lag

SECONDS_A_STEP = 25
SECONDS_BETWEEN_SAMPLES = 5


async def watch_memory(bot: Bot, seconds: float) -> list[float]:
    """Resident megabytes at even steps, from now to the end."""
    memory, steps = [bot.resident_megabytes], max(10, round(seconds / SECONDS_BETWEEN_SAMPLES))
    for _ in range(steps):
        await asyncio.sleep(seconds / steps)
        memory.append(bot.resident_megabytes)
    return memory


def memory_figures(memory: list[float], minutes: float) -> dict[str, str]:
    steps = len(memory) - 1
    shown = [*(round(minute * steps / minutes) for minute in range(math.ceil(minutes))), steps]
    late = range(steps // 2, steps + 1)
    slope = statistics.linear_regression([n * minutes / steps for n in late], [memory[n] for n in late]).slope
    return {
        "resident MB by minute": " ".join(f"{memory[n]:.1f}" for n in shown),
        "its trend": f"{slope:+.2f} MB a minute over the last half; at most {max(memory):.1f} MB",
    }


async def measure(bot: Bot, crowd: Crowd, seconds: float) -> None:
    discord, lag = crowd.discord, Delays()
    watching = asyncio.create_task(watch_own_lag(lag))
    before, cpu, own_cpu = Counter(discord.counts), bot.cpu_seconds, time.process_time()
    moves, tables_before = count(bot, "moves"), count(bot, "tables")
    crowd.answers.clear()
    crowd.next_panels.clear()
    memory = await watch_memory(bot, seconds)
    watching.cancel()
    counts, cpu, own_cpu = discord.counts - before, bot.cpu_seconds - cpu, time.process_time() - own_cpu
    moves, tables = count(bot, "moves") - moves, count(bot, "tables")
    troubles = {name: number for name, number in counts.items() if name[0].isdigit()}
    figures = {
        "tables": f"{tables_before:,} at first, {tables:,} at last; {crowd.tables_refused} refusals so far",
        "moves": f"{moves:,} in {seconds:g} s, one every {tables * seconds / moves:.2f} s at each table",
        "click to answer": crowd.answers,
        "click to next panel": crowd.next_panels,
        "missed deadlines": f"{counts['missed deadlines']} of {counts['interactions']:,}",
        "requests a move": f"{counts['requests'] / moves:.2f}",
        "of them global": f"{counts['global requests'] / moves:.4f}",
        "global 429s": counts["429 from the global limit"],
        "refused requests": troubles or "none",
        **memory_figures(memory, seconds / 60),
        "bot CPU": f"{cpu / seconds:.0%} of a core, {1000 * cpu / moves:.2f} ms a move",
        "rig CPU": f"{own_cpu / seconds:.0%} of a core; its own lag {lag}",
    }
    print("\n".join(f"  {name:23}{figure}" for name, figure in figures.items()), flush=True)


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


async def run(
    tables: int, pace: float, seconds: float, hammering: float, kill: bool, more: list[int]
) -> None:
    async with busy_bot(tables, pace) as (bot, crowd):
        print(f"{tables:,} tables. Delays are less the {crowd.discord.latency:g} s of added latency.")
        await measure(bot, crowd, seconds)
        if hammering:
            print("With one player making 50 clicks a second:")
            clicking = asyncio.create_task(hammer(crowd, 50))
            await measure(bot, crowd, hammering)
            clicking.cancel()
        if kill:
            await upgrade(bot, crowd)
            await asyncio.sleep(4 * pace)
            await restart(bot, crowd)
        for parties in more:
            await add_parties(crowd, parties)
            print(f"With {len(crowd.parties):,} parties who want a table:")
            await measure(bot, crowd, SECONDS_A_STEP)
        log = bot.log
    troubles = Counter(re.sub(r"\d+", "N", line) for line in re.findall(r"(?m)(?:WARNING|^\w*Error).*", log))
    print(f"{log.count(' ERROR ')} errors in the bot's log; its commonest troubles:", troubles.most_common(5))
    print("Malformed requests:", [*crowd.discord.complaints, *crowd.discord.contract.breaches()] or "none")


def main(
    tables: int = 1000,
    pace: Annotated[float, typer.Option(help="Seconds between moves at a table.")] = 5.0,
    seconds: float = 1200,
    hammering: Annotated[float, typer.Option(help="Then this long with a player hammering buttons.")] = 0,
    kill: Annotated[bool, typer.Option(help="Then time a restart after SIGTERM, and after SIGKILL.")] = False,
    more: Annotated[list[int] | None, typer.Option(help="Then this many more parties. May repeat.")] = None,
) -> None:
    uvloop.run(run(tables, pace, seconds, hammering, kill, more or []))


if __name__ == "__main__":
    typer.run(main)
