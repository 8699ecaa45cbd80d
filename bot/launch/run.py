"""Runs the bot until it is told to stop. What an operator can mend ends it with one line."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from importlib.util import find_spec
from typing import Any

import discord

from bot.client import Paizhuo
from bot.delivery.discord_internals import api_host, point_at, recommended_shards
from bot.delivery.permissions import invite_link
from bot.launch import runtime
from bot.launch.first_run import PORTAL, ask_for_token
from bot.launch.logs import NETWORK_ERRORS, start_logging
from bot.launch.upkeep import Upkeep
from bot.settings import TOKEN_NAME, BadSettings, Settings, load_settings
from bot.tasks import cancel_all
from storage.all_tables import all_tables
from storage.db.database import Database, is_sqlite
from storage.db.errors import Unavailable
from storage.db.shards import Shards
from storage.db.sqlite import existing_file

if sys.platform == "win32":
    new_event_loop = asyncio.new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_bot() -> None:
    start_logging()
    with _failures_in_one_line():
        settings = load_settings()
        point_at(settings.api_url, settings.gateway_url)
        token = settings.token.get_secret_value() if settings.token else ask_for_token()
        start_logging(token)
        runtime.tune()
        run_until_stopped(_serve(settings, token), new_event_loop)


async def _serve(settings: Settings, token: str) -> None:
    shards = Shards.of(settings.shard_count, settings.shard_ids)
    async with await Database.open(settings.database_url, shards, all_tables()) as database:
        watchers = [database.watch, runtime.keep_memory_tidy]
        if is_sqlite(database.url):
            upkeep = Upkeep(existing_file(database.url), settings.daily_backup)
            await upkeep.wait_for_check()
            watchers.append(upkeep.run)
        async with Paizhuo(settings, database) as client, _metrics(client, settings):
            await _until_one_ends(_connect(client, settings, token), *(watch() for watch in watchers))


async def _connect(client: Paizhuo, settings: Settings, token: str) -> None:
    await client.login(token)
    assert client.application_id is not None
    log.info("Logged in as %s", client.user)
    print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
    if settings.gateway_url and client.shard_count is None:
        # Left to ask for the count itself, discord.py would take Discord's gateway with it.
        client.shard_count = await recommended_shards(client)
    await client.connect()


def _metrics(client: Paizhuo, settings: Settings) -> AbstractAsyncContextManager[object]:
    if settings.metrics_port is None:
        return nullcontext()
    if not find_spec("prometheus_client"):
        raise BadSettings(
            "Metrics need the metrics extra. "
            "Add `--extra metrics` after uv's `run`, or install `.[metrics]` from Paizhuo's folder."
        )
    from bot.launch.metrics import serving_metrics

    return serving_metrics(client, settings.metrics_host, settings.metrics_port)


async def _until_one_ends(*works: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        await cancel_all(tasks)
        await asyncio.gather(*tasks, return_exceptions=True)


def run_until_stopped(
    work: Coroutine[Any, Any, None],
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop,  # simcord runs on no other
) -> None:
    """Ctrl-C or SIGTERM cancels the work, and lets it clean up. A second one ends the process at once."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)

        def stop(*_: object) -> None:
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            loop.call_soon_threadsafe(task.cancel)

        for number in _STOP_SIGNALS:
            signal.signal(number, stop)
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)
    log.info("Stopped")


@contextmanager
def _failures_in_one_line() -> Iterator[None]:
    try:
        yield
    except (BadSettings, Unavailable) as error:
        sys.exit(str(error))
    except discord.LoginFailure:
        sys.exit(f"Discord refused the token. Reset it under Bot at {PORTAL}, and set {TOKEN_NAME} to it.")
    except discord.HTTPException as error:
        sys.exit(f"Discord's API at {api_host()} answered with HTTP {error.status}. Try again later.")
    except discord.GatewayNotFound:
        sys.exit(f"Cannot reach Discord at {api_host()}: it did not name its gateway. Try again later.")
    except discord.ConnectionClosed as error:
        sys.exit(f"Discord closed the connection with code {error.code}. {_ADVICE.get(error.code, '')}")
    except NETWORK_ERRORS:
        sys.exit(f"Cannot reach Discord at {api_host()}. Check the network, then start again.")


_ADVICE = {
    4004: f"The token was reset: set {TOKEN_NAME} to the new one.",
    4010: "Check PAIZHUO_SHARDS and PAIZHUO_SHARD_COUNT.",
    4011: "The bot needs more shards: raise PAIZHUO_SHARD_COUNT.",
}
