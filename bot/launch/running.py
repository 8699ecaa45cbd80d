"""Runs the bot until it is told to stop. What an operator can mend ends it with one line."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.client import Paizhuo
from bot.launch.first_run import PORTAL, ask_for_token
from bot.launch.logs import NETWORK_ERRORS, start_logging
from bot.messages.permissions import NEEDED
from bot.settings import TOKEN_NAME, BadSettings, Settings, load_settings
from storage.database import Database, Unavailable

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_bot() -> None:
    start_logging()
    with _failures_in_one_line():
        settings = load_settings()
        _point_at(settings)
        token = settings.token.get_secret_value() if settings.token else ask_for_token()
        start_logging(token)
        run_until_stopped(_serve(settings, token))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def _point_at(settings: Settings) -> None:
    # Interaction replies and webhooks build their URLs from the same Route.
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.gateway_url)


async def _serve(settings: Settings, token: str) -> None:
    database = await Database.open(settings.database_url)
    try:
        async with Paizhuo(settings, database) as client:
            await client.login(token)
            assert client.application_id is not None
            log.info("Logged in as %s", client.user)
            print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
            if settings.gateway_url and client.shard_count is None:
                # Left to ask for the count itself, discord.py would take Discord's gateway with it.
                client.shard_count, *_ = await client.http.get_bot_gateway()
            await client.connect()
    finally:
        await database.close()


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C or SIGTERM cancels the work, and lets it clean up. A second one ends the process at once."""
    with asyncio.Runner() as runner:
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
        sys.exit(
            f"Discord's API at {URL(Route.BASE).host} answered with HTTP {error.status}. Try again later."
        )
    except discord.ConnectionClosed as error:
        sys.exit(f"Discord closed the connection with code {error.code}. {_ADVICE.get(error.code, '')}")
    except NETWORK_ERRORS:
        sys.exit(f"Cannot reach Discord at {URL(Route.BASE).host}. Check the network, then start again.")


_ADVICE = {
    4004: f"The token was reset: set {TOKEN_NAME} to the new one.",
    4010: "Check PAIZHUO_SHARDS and PAIZHUO_SHARD_COUNT.",
    4011: "The bot needs more shards: raise PAIZHUO_SHARD_COUNT.",
}
