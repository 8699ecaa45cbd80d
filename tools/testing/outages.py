"""Cuts the bot off in each way, for longer than a turn, under players who never run out of time."""

import asyncio
import signal
from itertools import cycle, islice

from tools.testing import mishaps
from tools.testing.audit import time_outs
from tools.testing.fault_injection import Storm

TURN_SECONDS = 15
SECONDS_TO_LEARN = 2  # of a 429, while the calls that were under way come in


class Outages:
    def __init__(self, storm: Storm, seconds: float) -> None:
        self.storm, self.discord, self.seconds = storm, storm.discord, seconds

    async def strike(self, times: int) -> None:
        kinds = [
            *(self.network_outages, self.long_global_429s, self.processes_stopped),
            *(self.bans, self.gateway_outages, self.api_outages),
        ]
        storm, url = self.storm, self.storm.bot.settings["database_url"]
        for outage in islice(cycle(kinds), times):
            name = outage.__name__.replace("_", " ")
            await storm.see_play_go_on()
            before = await time_outs(url)
            await outage()
            await storm.see_play_go_on()
            storm.counts[name] += 1
            if lost := await time_outs(url) - before:
                storm.findings.append(f"{name}: {lost} turns timed out")

    async def network_outages(self) -> None:
        await mishaps.lose_the_network(self.discord, self.seconds)

    async def gateway_outages(self) -> None:
        await mishaps.lose_the_network(self.discord, self.seconds, api=False)

    async def api_outages(self) -> None:
        await mishaps.lose_the_network(self.discord, self.seconds, gateway=False)

    async def processes_stopped(self) -> None:
        self.storm.bot.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(self.seconds)
        self.storm.bot.process.send_signal(signal.SIGCONT)

    async def long_global_429s(self) -> None:
        self.discord.global_bucket.exhaust(self.seconds)
        await self._see_wait_kept("429 from the global limit")

    async def bans(self) -> None:
        mishaps.ban(self.discord, self.seconds)
        await self._see_wait_kept("429 from a ban")

    async def _see_wait_kept(self, refusal: str) -> None:
        counts, over = self.discord.counts, asyncio.create_task(asyncio.sleep(self.seconds))
        before = counts[refusal]
        while counts[refusal] == before and not over.done():  # noqa: ASYNC110 (a counter tells nobody)
            await asyncio.sleep(0.05)
        await asyncio.sleep(SECONDS_TO_LEARN)
        told = counts.copy()
        await over
        if ignored := (since := counts - told)[refusal]:
            routes = [name for name in since if "/" in name]
            self.storm.findings.append(f"{ignored} calls ignored a {refusal}, among {routes}")
