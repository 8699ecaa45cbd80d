"""Every use of a name that discord.py does not document, which is why its version is bounded so tightly.

tests/bot/delivery/test_discord_internals.py holds each of them against the real library.
"""

import json
import math
import time
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.content import Upload

__all__ = ["Route"]

Origin = TypeVar("Origin")

_CLICK = discord.InteractionType.component.value
_MOST_DOUBLINGS = 5  # of the wait to reconnect: 32 s, where discord.py would go on to 17 minutes


def point_at(api: str | None, gateway: str | None) -> None:
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)


def api_url() -> str:
    return Route.BASE


def api_host() -> str | None:
    return URL(Route.BASE).host


def bot_token(client: discord.Client) -> str:
    return client.http.token or ""


def user_agent(client: discord.Client) -> str:
    return client.http.user_agent


def http_error(response: Any, body: Any) -> discord.HTTPException:
    """`response` need only have a status and a reason."""
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(response.status, discord.HTTPException)
    return kind(response, body)


async def call_as_bot(client: discord.Client, route: Route, payload: Any, uploads: Sequence[Upload]) -> Any:
    if not uploads:
        return await client.http.request(route, **({} if payload is None else {"json": payload}))
    files = [discord.File(BytesIO(upload.data), upload.name) for upload in uploads]
    fields = [
        {"name": f"files[{n}]", "value": file.fp, "filename": file.filename} for n, file in enumerate(files)
    ]
    form: list[Any] = [{"name": "payload_json", "value": json.dumps(payload)}, *fields]
    return await client.http.request(route, files=files, form=form)


def spare_parsing(
    client: discord.Client, read: Callable[[Any], Origin], on_click: Callable[[Origin], object]
) -> None:
    """Nothing here reads a message, so none is built, and all that is made of a click is what `read` makes.

    A command is parsed as usual, and has the same in its data.
    """
    parsers = client._connection.parsers
    parse_command = parsers["INTERACTION_CREATE"]

    def interaction(event: Any) -> None:
        if event["type"] == _CLICK:
            on_click(read(event))
        elif "data" in event:
            parse_command(event | {"data": event["data"] | {"origin": read(event)}})

    def message(event: Any) -> None:
        guild = client.get_guild(int(event.get("guild_id", 0)))
        channel: Any = guild and guild.get_channel_or_thread(int(event["channel_id"]))
        if hasattr(channel, "last_message_id"):
            channel.last_message_id = int(event["id"])

    parsers["INTERACTION_CREATE"] = interaction
    parsers["MESSAGE_CREATE"] = message
    parsers["MESSAGE_UPDATE"] = lambda event: None


def notice_missed_removals(client: discord.Client) -> None:
    """A shard that logs in afresh is told its servers, but discord.py keeps those of its last session too."""
    parsers = client._connection.parsers
    parse_ready = parsers["READY"]

    def ready(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})
        parse_ready(data)

    parsers["READY"] = ready


def reconnect_promptly(shard: discord.ShardInfo) -> None:
    shard._parent._backoff._max = _MOST_DOUBLINGS


def seconds_of_silence(shard: discord.ShardInfo) -> float:
    """Since the gateway last sent this shard anything."""
    keep_alive = shard._parent.ws._keep_alive
    return time.perf_counter() - keep_alive._last_recv if keep_alive else math.inf


async def send_heartbeat(shard: discord.ShardInfo) -> None:
    """The gateway acknowledges one at any time."""
    socket = shard._parent.ws
    if socket._keep_alive:
        await socket.send_heartbeat(socket._keep_alive.beat())


async def recommended_shards(client: discord.Client) -> int:
    count, *_ = await client.http.get_bot_gateway()
    return count


async def registered_commands(client: discord.Client) -> list[Any]:
    """As Discord's own JSON."""
    assert client.application_id is not None
    return await client.http.get_global_commands(client.application_id)


async def command_payloads(tree: discord.app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """What a sync would send."""
    assert tree.translator is not None
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
