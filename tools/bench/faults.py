"""Play under every fault that the rig has, killing the bot again and again; then audit what is left."""

import asyncio
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

import typer

from tools.testing.audit import Audit
from tools.testing.bot_process import Bot, compile_computers
from tools.testing.card_nights import Nights
from tools.testing.challengers import Challengers
from tools.testing.crowd import Crowd
from tools.testing.fake_discord.discord import Discord
from tools.testing.fault_injection import Storm
from tools.testing.outages import TURN_SECONDS, Outages

EVENTS = [
    {"game": "doudizhu", "rounds": 2, "hands": 2},
    {"game": "doudizhu", "mode": "wild", "rounds": 1, "hands": 2, "duplicate": True},
    {"game": "guandan", "rounds": 2, "hands": 1, "duplicate": True},
    {"game": "zhajinhua", "rounds": 2, "hands": 2},
]


class Report(NamedTuple):
    counts: Counter[str]
    findings: list[str]


async def run(
    folder: Path,
    seed: int,
    kills: int,
    tables: int,
    life: float,
    pace: float,
    events: Sequence[Mapping[str, object]],
    challengers: int,
    outages: int = 0,
    outage_seconds: float = 0,
    **settings: object,
) -> Report:
    """`events` has the options of each series of events that goes on beside the tables."""
    async with AsyncExitStack() as stack:
        discord, patience = await stack.enter_async_context(Discord(seed)), 6 * pace + 1
        nights = [
            await stack.enter_async_context(Nights(discord, pace / 3, patience, **each)) for each in events
        ]
        challenge = Challengers(discord, pace, patience)
        bot = await stack.enter_async_context(Bot(discord, folder, computer_pause=pace / 10, **settings))
        async with Crowd(discord, Random(seed), pace, patience) as crowd, asyncio.TaskGroup() as tasks:
            audit, storm = Audit(crowd, *nights), Storm(crowd, bot, Random(seed), tables)
            hosting = [tasks.create_task(night.play()) for night in nights]
            challenging = [tasks.create_task(challenge.play()) for _ in range(challengers)]
            if outages:
                crowd.options["turn_seconds"] = TURN_SECONDS
                storm.fill()
                await Outages(storm, outage_seconds).strike(outages)
                del crowd.options["turn_seconds"]
            await storm.rage(kills, life)
            for night in nights:
                night.more_to_come, night.think = False, 0.05
            await storm.see_play_go_on()
            await storm.send_everyone_home(hosting)
            for task in (*hosting, *challenging):
                task.cancel()
        status = await bot.stop()
    findings = [
        *storm.findings,
        *await audit.findings(bot.settings["database_url"], *nights, challenge),
        *([f"SIGTERM ended the bot with status {status}"] if status else []),
        *discord.complaints,
        *discord.contract.breaches(),
        *_faults_in(bot.log, discord),
    ]
    seen = Counter({name: number for name, number in discord.counts.items() if "/" not in name})
    seen["shapes of request checked against OpenAPI"] = len(discord.contract.samples)
    return Report(storm.counts + audit.counts + seen, findings)


def _faults_in(log: str, discord: Discord) -> list[str]:
    """discord.py logs a lost connection as an error of its own, which is no fault of the bot's."""
    errors = Counter(re.findall(r"ERROR +((?!discord\.(?:shard|client): Attempting).*)", log))
    secrets = [secret for secret in (discord.token, "rig-interaction-token") if secret in log]
    return [
        *(f"logged {times} times: {error}" for error, times in errors.items()),
        *(f"logged {s}" for s in secrets),
    ]


def main(
    kills: int = 200,
    tables: int = 40,
    seed: int = 0,
    life: float = typer.Option(3.0, help="Seconds from a login to the next kill, on average."),
    pace: float = typer.Option(0.7, help="Seconds that a person takes over a turn."),
    challengers: int = typer.Option(2, help="People at the daily challenge at any one time."),
    outages: int = typer.Option(12, help="Outages and long 429s before the kills. There are six kinds."),
    outage_seconds: float = typer.Option(25.0, help=f"The length of each. A turn is {TURN_SECONDS} s."),
    database_url: str = typer.Option("", help="An empty database. By default, a temporary SQLite file."),
    folder: str = typer.Option("", help="Keep the bot's log and database here."),
) -> None:
    compile_computers()
    settings = {"database_url": database_url} if database_url else {}
    with tempfile.TemporaryDirectory() as temporary:
        place = Path(folder or temporary)
        report = asyncio.run(
            run(
                place,
                seed,
                kills,
                tables,
                life,
                pace,
                EVENTS,
                challengers,
                outages,
                outage_seconds,
                **settings,
            )
        )
    print("\n".join(f"{number:>10,} {name}" for name, number in sorted(report.counts.items())))
    print("\n".join(report.findings) or "The audit found nothing wrong.")
    sys.exit(bool(report.findings))


if __name__ == "__main__":
    typer.run(main)
