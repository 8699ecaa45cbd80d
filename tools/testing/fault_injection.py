"""Keeps tables in play while everything goes wrong, and then lets things settle."""

import asyncio
import signal
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from tools.testing import mishaps
from tools.testing.audit import open_tables
from tools.testing.bot_process import Bot, until
from tools.testing.crowd import Crowd, Party
from tools.testing.fake_discord.api import Weather
from tools.testing.fake_discord.world import MEMBER_PERMISSIONS
from tools.testing.player import Player

BAD_WEATHER = Weather(limited=0.02, server_error=0.02, hang=0.005, duplicate=0.05, hang_seconds=12)
SECONDS_TO_RECOVER = 120
SECONDS_FOR_AN_EVENT = 300
KILLS_TO_AN_UPGRADE = 20
# A bot that cannot log in says so and ends, and its supervisor starts it again.
_LOGIN_FAILED = ("answered with HTTP", "Cannot reach Discord")


class Storm:
    def __init__(self, crowd: Crowd, bot: Bot, rng: Random, tables: int) -> None:
        self.crowd, self.discord, self.bot, self.rng, self.tables = crowd, crowd.discord, bot, rng, tables
        self.counts: Counter[str] = Counter()
        self.findings: list[str] = []
        self._to_come: list[Callable[[Party], None]] = []

    @property
    def survivors(self) -> list[Party]:
        parties = self.crowd.parties
        return [party for party in parties if party.channel.guild.has_bot and not party.channel.deleted]

    async def rage(self, kills: int, life: float) -> None:
        """`life` is the average time from a login to the next kill."""
        self.discord.weather = BAD_WEATHER
        self.fill()
        troubles = asyncio.create_task(self._make_trouble(life))
        try:
            for number in range(kills):
                await self._kill(life)
                if number % KILLS_TO_AN_UPGRADE == KILLS_TO_AN_UPGRADE - 1:
                    await self._upgrade(life)
        finally:
            troubles.cancel()
        while self._to_come:
            await self._strike()
        self.discord.weather = Weather()
        self._restore_permissions()
        await self._logged_in()

    async def see_play_go_on(self) -> None:
        turns = {party: party.turns for party in self.survivors}

        def waiting() -> list[Party]:
            return [party for party in turns if party.turns < turns[party] + 2 and not party.turned_away]

        with suppress(TimeoutError):
            await until(lambda: not waiting(), SECONDS_TO_RECOVER, "play to go on")
        self.findings += [
            f"play did not go on: {party.screen.text!r} "
            f"{[(each.screen.text, each.last_reply.text) for each in party.players]}"
            for party in waiting()
        ]

    async def send_everyone_home(self, events: Sequence[asyncio.Task[None]]) -> None:
        """Events are played to their end. Tables that nobody can reach any more must close by themselves."""
        await asyncio.gather(*[party.stop() for party in self.survivors])
        await asyncio.gather(*[self._leave(each) for party in self.survivors for each in party.players])
        if events:
            await asyncio.wait(events, timeout=SECONDS_FOR_AN_EVENT)
        deadline = time.monotonic() + SECONDS_TO_RECOVER
        while time.monotonic() < deadline:
            if not await open_tables(self.bot.settings["database_url"]):
                return
            await asyncio.sleep(0.3)

    async def _leave(self, player: Player) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_RECOVER):
                while not await player.leave():  # noqa: ASYNC110 (only asking tells)
                    await asyncio.sleep(self.crowd.patience / 2)

    async def _kill(self, life: float) -> None:
        # One in ten falls while the bot is still starting, and perhaps recovering.
        if self.rng.random() < 0.9:
            await self._logged_in()
        await asyncio.sleep(self.rng.expovariate(1 / life))
        if await self.bot.kill() == -signal.SIGKILL:
            self.counts["SIGKILLs"] += 1
            self.bot.start()
        else:
            self._start_again()
            await self._kill(life)

    async def _upgrade(self, life: float) -> None:
        await self._logged_in()
        await asyncio.sleep(self.rng.expovariate(1 / life))
        if await self.bot.stop():
            self._start_again()
        else:
            self.counts["SIGTERMs"] += 1
            self.bot.start()

    async def _logged_in(self) -> None:
        while True:
            try:
                return await self.bot.logged_in()
            except RuntimeError:
                self._start_again()

    def _start_again(self) -> None:
        last_words = self.bot.log.splitlines()[-1]
        if not any(words in last_words for words in _LOGIN_FAILED):
            raise RuntimeError(f"the bot ended by itself:\n{self.bot.log[-3000:]}")
        self.counts["failed logins"] += 1
        self.bot.start()

    def fill(self) -> None:
        """Each server has one table in a channel and one in a thread."""
        discord = self.discord
        while len(self.survivors) < self.tables:
            guild = discord.add_guild()
            self.crowd.seat(discord.add_channel(guild), by_dm=self.rng.random() < 0.4)
            self.crowd.seat(discord.add_channel(guild, parent=discord.add_channel(guild)))

    async def _make_trouble(self, seconds_between: float) -> None:
        while True:
            await asyncio.sleep(self.rng.uniform(0, 2 * seconds_between))
            await self._strike()

    async def _strike(self) -> None:
        """Each kind comes once before any comes again, so that a short run meets them all."""
        if not self._to_come:
            self._to_come = self.rng.sample(self._troubles, len(self._troubles))
        trouble, before = self._to_come.pop(), self.survivors
        self.counts[trouble.__name__.replace("_", " ").strip()] += 1
        trouble(self.rng.choice(before))
        self.fill()
        await asyncio.gather(*[party.stop() for party in set(before) - set(self.survivors)])

    @property
    def _troubles(self) -> list[Callable[[Party], None]]:
        discord = self.discord

        def messages_deleted(party: Party) -> None:
            mishaps.delete_messages(discord, party.channel)

        def channels_deleted(party: Party) -> None:
            mishaps.delete_channel(discord, party.channel.parent or party.channel)

        def threads_archived(party: Party) -> None:
            for channel in party.channel.guild.channels:
                if channel.parent and not channel.deleted:
                    mishaps.archive_thread(discord, channel)

        def permissions_lost(party: Party) -> None:
            self._restore_permissions()
            mishaps.take_permissions(discord, party.channel)

        def removals_from_a_server(party: Party) -> None:
            mishaps.remove_bot(discord, party.channel.guild)

        def dms_closed(party: Party) -> None:
            party.players[1].user.dms_open = False

        def gateway_drops(party: Party) -> None:
            gateway = discord.gateway
            self.rng.choice((gateway.cut, gateway.ask_to_reconnect))()

        def gateway_sessions_lost(party: Party) -> None:
            discord.gateway.forget_sessions()

        return [
            *(messages_deleted, channels_deleted, threads_archived, permissions_lost),
            *(removals_from_a_server, dms_closed, gateway_drops, gateway_sessions_lost),
        ]

    def _restore_permissions(self) -> None:
        for party in self.survivors:
            if party.channel.bot_permissions != MEMBER_PERMISSIONS:
                mishaps.restore_permissions(self.discord, party.channel)
