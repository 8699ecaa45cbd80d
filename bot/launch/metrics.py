"""`/metrics` for Prometheus, and `/health`. Neither names a server or a player."""

import re
from collections import Counter as Tally
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from itertools import product

import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from bot.client import Paizhuo, now
from bot.settings import BadSettings
from bot.tables.runner import TableRunner
from bot.tables.table import Stage, Table
from engine.games import GAMES

_ANSWER = re.compile(r"/interactions/(\d+)/[^/]+/callback")
_ANSWER_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3)
_OPEN_STAGES = [stage for stage in Stage if stage is not Stage.CLOSED]


class Metrics:
    def __init__(self, client: Paizhuo) -> None:
        """Make it before the client logs in."""
        self._client = client
        self.registry = registry = CollectorRegistry()
        self._moves = Counter("paizhuo_moves", "Moves played", ["game"], registry=registry)
        self._hands = Counter("paizhuo_hands", "Hands settled", ["game"], registry=registry)
        self._calls = Counter(
            "paizhuo_discord_calls", "Calls to Discord's API", ["status"], registry=registry
        )
        self._answers = Histogram(
            "paizhuo_answer_seconds", "From a click to its answer", buckets=_ANSWER_BUCKETS, registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

        client.app.tables.watchers.append(self._note_change)
        client.app.rest.watchers.append(self._note_call)

    def collect(self) -> Iterator[Metric]:
        tables, connection = self._client.app.tables, self._client.connection
        counts = Tally((runner.table.game_name, runner.table.stage) for runner in tables)
        gauge = GaugeMetricFamily("paizhuo_tables", "Open tables", labels=["game", "stage"])
        for kind in product(GAMES, _OPEN_STAGES):
            gauge.add_metric(kind, counts[kind])
        yield gauge
        yield GaugeMetricFamily("paizhuo_players", "People seated", sum(len(d.table.people) for d in tables))
        yield GaugeMetricFamily("paizhuo_lag_seconds", "How late timers and writes are", tables.load.lag)
        yield GaugeMetricFamily(
            "paizhuo_shards_down", "Shards that are not connected", connection.shards_down
        )
        blocked = self._client.app.rest.seconds_blocked
        yield GaugeMetricFamily("paizhuo_blocked_seconds", "What is left of a global limit or ban", blocked)
        yield CounterMetricFamily("paizhuo_outages", "Times that turns started afresh", connection.outages)
        failed = self._client.database.failed_writes
        yield CounterMetricFamily("paizhuo_failed_writes", "Writes that the database refused", failed)

    async def health(self, _request: web.Request) -> web.Response:
        """A process that loses its database ends, so Discord is all there is to ask about."""
        troubles = await self._client.connection.troubles()
        return web.Response(status=503 if troubles else 200, text="\n".join(troubles or ["ok"]) + "\n")

    def _note_change(self, runner: TableRunner, before: Table) -> None:
        table = runner.table
        if table.hand and before.hand and table.hand.moves > before.hand.moves:
            self._moves.labels(table.game_name).inc()
        if before.stage is Stage.PLAYING and table.hand and not table.hand.state.waiting:
            self._hands.labels(table.game_name).inc()

    def _note_call(self, path: str, status: int | None) -> None:
        self._calls.labels(status or "none").inc()
        if status and status < HTTPStatus.BAD_REQUEST and (answer := _ANSWER.search(path)):
            # An interaction's id holds the time at which Discord made it.
            self._answers.observe(max(0, now() - discord.utils.snowflake_time(int(answer[1])).timestamp()))


@asynccontextmanager
async def serving_metrics(client: Paizhuo, host: str, port: int) -> AsyncIterator[Metrics]:
    metrics, site = Metrics(client), web.Application()
    site.router.add_get("/metrics", make_aiohttp_handler(metrics.registry))
    site.router.add_get("/health", metrics.health)
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise BadSettings(f"Cannot serve metrics on {host} port {port}: {error}.") from None
        yield metrics
    finally:
        await runner.cleanup()
