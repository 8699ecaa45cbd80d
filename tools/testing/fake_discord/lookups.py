"""The routes that a client needs if it has no gateway session to tell it about servers and threads."""

from discord import Permissions

from tools.testing.fake_discord import payloads
from tools.testing.fake_discord.payloads import dumps
from tools.testing.fake_discord.rest import Call, route
from tools.testing.fake_discord.threads_and_roles import _guild, _require

_ONLY_FROM_THE_GATEWAY = ("members", "channels", "threads", "member_count", "joined_at", "unavailable")


@route("GET", "/gateway")
def read_gateway_address(call: Call) -> str:
    return dumps({"url": call.discord.gateway.url})


@route("GET", "/guilds/{guild_id}")
def read_server(call: Call, guild_id: str) -> str:
    whole = payloads.guild(_guild(call, guild_id))
    return dumps({name: value for name, value in whole.items() if name not in _ONLY_FROM_THE_GATEWAY})


@route("GET", "/guilds/{guild_id}/threads/active")
def read_active_threads(call: Call, guild_id: str) -> str:
    return dumps({"threads": payloads.guild(_guild(call, guild_id))["threads"], "members": []})


@route("DELETE", "/channels/{channel_id}")
def delete_thread(call: Call, channel_id: str) -> str:
    thread = call.channel(channel_id)
    _require(thread.parent is not None and Permissions(thread.bot_permissions).manage_threads)
    call.discord.delete_channel(thread)
    return dumps(payloads.channel(thread))
