"""Play under every fault that the rig has, killing the bot again and again; then audit what is left."""

import asyncio
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import typer

from tools.rig import mishaps
from tools.rig.api import Weather
from tools.rig.audit import Audit, open_tables
from tools.rig.crowd import Crowd, Party
from tools.rig.discord import Discord
from tools.rig.process import Bot, until

TABLES_IN_A_SERVER = 2
SECONDS_TO_RECOVER = 90


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[str] = field(default_factory=list)


class Storm:
    """Keeps a number of tables in play, and makes trouble for them."""

    def __init__(self, crowd: Crowd, bot: Bot, rng: Random, counts: Counter[str]) -> None:
        self.crowd, self.discord, self.bot, self.rng, self.counts = crowd, crowd.discord, bot, rng, counts
        self._round: list = []

    @property
    def survivors(self) -> list[Party]:
        parties = self.crowd.parties
        return [party for party in parties if party.channel.guild.has_bot and not party.channel.deleted]

    def fill(self, tables: int) -> None:
        while len(self.survivors) < tables:
            guild = self.discord.add_guild()
            channel = self.discord.add_channel(guild)
            self.crowd.seat(channel, by_dm=self.rng.random() < 0.3)
            self.crowd.seat(self.discord.add_channel(guild, parent=self.discord.add_channel(guild)))

    async def make_trouble(self, tables: int, seconds_between: float) -> None:
        while True:
            await asyncio.sleep(self.rng.expovariate(1 / seconds_between))
            await self.strike()
            self.fill(tables)

    async def strike(self) -> None:
        """Each kind comes once before any comes again, so that a short run meets them all."""
        if not self._round:
            kinds = [
                *(self.delete_messages, self.delete_channel, self.archive_thread, self.change_permissions),
                *(self.remove_bot, self.close_dms, self.cut_gateway, self.ask_to_reconnect, self.end_session),
            ]
            self._round = self.rng.sample(kinds, len(kinds))
        trouble = self._round.pop()
        self.counts[trouble.__name__.replace("_", " ")] += 1
        trouble(self.rng.choice(self.survivors))
        for party in set(self.crowd.parties) - set(self.survivors):
            await party.stop()

    def delete_messages(self, party: Party) -> None:
        mishaps.delete_messages(self.discord, party.channel)

    def delete_channel(self, party: Party) -> None:
        mishaps.delete_channel(self.discord, party.channel.parent or party.channel)

    def archive_thread(self, party: Party) -> None:
        for other in self.survivors:
            if other.channel.parent and other.channel.guild is party.channel.guild:
                mishaps.archive_thread(self.discord, other.channel)

    def change_permissions(self, party: Party) -> None:
        self.restore_permissions()
        mishaps.take_permissions(self.discord, party.channel)

    def restore_permissions(self) -> None:
        for party in self.survivors:
            if party.channel.bot_permissions != mishaps.MEMBER_PERMISSIONS:
                mishaps.restore_permissions(self.discord, party.channel)

    def remove_bot(self, party: Party) -> None:
        mishaps.remove_bot(self.discord, party.channel.guild)

    def close_dms(self, party: Party) -> None:
        party.players[1].user.dms_open = False

    def cut_gateway(self, party: Party) -> None:
        self.discord.gateway.cut()

    def ask_to_reconnect(self, party: Party) -> None:
        self.discord.gateway.ask_to_reconnect()

    def end_session(self, party: Party) -> None:
        self.discord.gateway.forget_sessions()

    async def kill_repeatedly(self, kills: int, life: float) -> None:
        for _ in range(kills):
            # One in ten falls while the bot is still starting, and perhaps recovering.
            if self.rng.random() < 0.9:
                await self.bot.logged_in()
                await asyncio.sleep(self.rng.uniform(0, 2 * life))
            else:
                await asyncio.sleep(self.rng.uniform(0.5, 2.5))
            await self.bot.kill()
            self.counts["SIGKILLs"] += 1
            self.bot.start()
        await self.bot.logged_in()

    async def check_that_play_goes_on(self) -> list[str]:
        turns = {party: party.turns for party in self.survivors}

        def waiting() -> list[Party]:
            return [party for party, before in turns.items() if party.turns < before + 2]

        with suppress(TimeoutError):
            await until(lambda: not waiting(), SECONDS_TO_RECOVER, "play to go on")
        return [
            f"play did not go on: {party.screen.text!r} {[each.screen.text for each in party.players]}"
            for party in waiting()
        ]

    async def send_everyone_home(self) -> None:
        await asyncio.gather(*[party.stop() for party in self.survivors])
        deadline, players = (
            time.monotonic() + SECONDS_TO_RECOVER,
            [p for party in self.survivors for p in party.players],
        )
        await asyncio.gather(*[player.command("leave") for player in players])
        while await open_tables(self.bot.settings["database_url"]) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.3)


async def run(
    folder: Path, seed: int, kills: int, tables: int, life: float, pace: float, **settings: object
) -> Report:
    report = Report()
    async with Discord(seed) as discord, Bot(discord, folder, computer_pause=pace / 10, **settings) as bot:
        async with Crowd(discord, Random(seed), think=pace, patience=6 * pace + 1) as crowd:
            audit, storm = Audit(crowd), Storm(crowd, bot, Random(seed), report.counts)
            discord.weather = Weather(
                limited=0.02, server_error=0.02, hang=0.005, duplicate=0.05, hang_seconds=12
            )
            storm.fill(tables)
            troubles = asyncio.create_task(storm.make_trouble(tables, max(life, kills * life / 200) / 1.5))
            await storm.kill_repeatedly(kills, life)
            troubles.cancel()
            while storm._round:
                await storm.strike()
            discord.weather = Weather()
            storm.restore_permissions()
            report.findings += await storm.check_that_play_goes_on()
            await storm.send_everyone_home()
        if status := await bot.stop():
            report.findings.append(f"SIGTERM ended the bot with status {status}")
        report.findings += await audit.findings(bot.settings["database_url"])
    report.findings += [*discord.complaints, *discord.contract.breaches(), *_faults_in(bot.log, discord)]
    report.counts += audit.counts + Counter({k: n for k, n in discord.counts.items() if "/" not in k})
    return report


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
    database_url: str = typer.Option("", help="An empty database. By default, a temporary SQLite file."),
    folder: str = typer.Option("", help="Keep the bot's log and database here."),
) -> None:
    settings = {"database_url": database_url} if database_url else {}
    with tempfile.TemporaryDirectory() as temporary:
        report = asyncio.run(run(Path(folder or temporary), seed, kills, tables, life, pace, **settings))
    print("\n".join(f"{number:>10,} {name}" for name, number in sorted(report.counts.items())))
    print("\n".join(report.findings) or "The audit found nothing wrong.")
    sys.exit(bool(report.findings))


if __name__ == "__main__":
    typer.run(main)
