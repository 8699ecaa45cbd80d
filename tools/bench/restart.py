"""Kill or stop a bot that has many hands in play: how soon play goes on, and whether it trips a limit."""

import asyncio
import re
import time
from collections import Counter

import typer
import uvloop

from tools.bench.many_tables import busy_bot, count
from tools.testing.bot_process import Bot
from tools.testing.crowd import Crowd, Party
from tools.testing.fake_discord.world import Message
from tools.testing.measures import Delays


async def first_answer(crowd: Crowd) -> float:
    """When a seated player first gets their hand, asking twenty times a second."""
    players = [party.players[0] for party in crowd.parties]
    asking: list[asyncio.Task] = []
    while True:
        for made in (task.result() for task in asking if task.done()):
            if made.reply.button("More"):
                return made.answered_at
        player = crowd.rng.choice(players)
        asking.append(asyncio.create_task(crowd.discord.command(player.user, player.party.channel, "hand")))
        await asyncio.sleep(0.05)


def _note_going_on(crowd: Crowd, since: float) -> dict[Party, float]:
    """Fills with when each table's players were first mentioned, or a panel of theirs worked again."""
    going_on: dict[Party, float] = {}
    by_user = {player.user.id: party for party in crowd.parties for player in party.players}

    def witness(message: Message) -> None:
        mentioned = map(int, re.findall(r"<@(\d+)>", message.layout))
        for user_id in () if message.deleted else [message.reader.id] if message.reader else mentioned:
            going_on.setdefault(by_user[user_id], time.monotonic() - since)

    crowd.discord.witness = witness
    return going_on


async def restart(bot: Bot, crowd: Crowd, seconds: int = 45) -> None:
    discord = crowd.discord
    at_the_kill = Counter(discord.counts)
    await bot.kill()
    live = count(bot, "hands WHERE status = 'live'")
    print(f"Killed with {count(bot, 'tables'):,} tables and {live:,} hands in play")
    await asyncio.sleep(2 * discord.latency)  # for its last calls to land
    in_play = {party for party in crowd.parties if "⏳ Waiting for **" in party.screen.text}
    bot.start()
    going_on, reached = _note_going_on(crowd, bot.started_at), Delays()
    async with asyncio.timeout(120):
        print(f"  first answer         {await first_answer(crowd) - bot.started_at:.2f} s after the start")
    await asyncio.sleep(3)  # for the deadlines of clicks that were made while it was down
    before, busiest, resumed = Counter(discord.counts), 0, Delays()
    waiting = {party: party.turns for party in crowd.parties}
    crowd.answers.clear()
    for _ in range(seconds):
        sent = discord.counts["global requests"]
        await asyncio.sleep(1)
        busiest = max(busiest, discord.counts["global requests"] - sent)
        for party in [party for party, turns in waiting.items() if party.turns > turns]:
            resumed.note(time.monotonic() - bot.started_at)
            del waiting[party]
    discord.witness = None
    for party in in_play & going_on.keys():
        reached.note(going_on[party])
    limited = {
        name: number for name, number in (discord.counts - at_the_kill).items() if name.startswith("429")
    }
    print(f"  click to answer      {crowd.answers}")
    print(f"  missed deadlines     {(discord.counts - before)['missed deadlines']}")
    print(f"  a mention or a panel {reached}; not yet at {len(in_play - going_on.keys())} hands")
    print(f"  a new turn reached   {resumed}; not yet at {len(waiting)} tables")
    print(f"  global requests      at most {busiest} a second")
    print(f"  429s                 {limited or 'none'}", flush=True)


async def upgrade(bot: Bot, crowd: Crowd, seconds: int = 12) -> None:
    """Nobody presses anything until every message has had time to catch up, and nobody is yet slow."""
    discord, stopping = crowd.discord, time.monotonic()
    await bot.stop()
    await asyncio.gather(*[party.stop() for party in crowd.parties])
    print(f"Stopped in {time.monotonic() - stopping:.1f} s, with {count(bot, 'tables'):,} tables")
    players = [player for party in crowd.parties for player in party.players]
    shown = [*(party.board for party in crowd.parties), *(player.panel for player in players)]
    waiting = {message for message in shown if message and not message.deleted}
    before, updated, mentions = Counter(discord.counts), Delays(), set()

    def witness(message: Message) -> None:
        if message in waiting:
            waiting.remove(message)
            updated.note(time.monotonic() - bot.started_at)
        elif "<@" in message.layout and not message.deleted:
            mentions.add(message)

    discord.witness = witness
    bot.start()
    await asyncio.sleep(seconds)
    discord.witness = None
    counts = discord.counts - before
    print(f"  messages updated     {updated}, after the start; not yet: {len(waiting)}")
    print(f"  mentions             {len(mentions)}")
    print(f"  global requests      {counts['global requests']}")
    print(
        f"  429s                 {sum(n for name, n in counts.items() if name.startswith('429'))}", flush=True
    )
    for party in crowd.parties:
        party.start(by_dm=False)


async def run(tables: int, pace: float, seconds: int) -> None:
    async with busy_bot(tables, pace) as (bot, crowd):
        await asyncio.sleep(4 * pace)
        await upgrade(bot, crowd)
        await asyncio.sleep(4 * pace)
        await restart(bot, crowd, seconds)


def main(
    tables: int = 1000,
    pace: float = typer.Option(5.0, help="Seconds between moves at a table."),
    seconds: int = typer.Option(45, help="How long to watch after the first answer."),
) -> None:
    uvloop.run(run(tables, pace, seconds))


if __name__ == "__main__":
    typer.run(main)
