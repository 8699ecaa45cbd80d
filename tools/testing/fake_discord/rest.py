"""The REST routes that a card bot uses. Each returns its JSON, or None for 204."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from discord import Permissions

from tools.testing.fake_discord import payloads
from tools.testing.fake_discord.limits import Bucket, Limited
from tools.testing.fake_discord.payloads import dumps
from tools.testing.fake_discord.world import (
    EPHEMERAL,
    LOADING,
    ApiError,
    Channel,
    Interaction,
    Message,
    snowflake,
)

if TYPE_CHECKING:
    from tools.testing.fake_discord.discord import Discord

DEADLINE = 3.0
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
_VIEW = Permissions(view_channel=True).value
_CONNECT = Permissions(connect=True).value
_ATTACH = Permissions(attach_files=True).value
_SEND = Permissions(send_messages=True).value
_SEND_IN_THREADS = Permissions(send_messages_in_threads=True).value


@dataclass(slots=True)
class Call:
    discord: Discord
    body: Any
    query: Any
    headers: dict[str, str] = field(default_factory=dict)

    def spend(self, bucket: Bucket) -> None:
        bucket.take()
        self.headers = bucket.headers()

    def channel(self, channel_id: str) -> Channel:
        channel = self.discord.channels.get(int(channel_id))
        if channel is None or channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        to_view = _VIEW | _CONNECT if channel.voice else _VIEW
        outside = channel.hidden or (channel.guild and not channel.guild.has_bot)
        if outside or channel.bot_permissions & to_view != to_view:
            raise ApiError(403, 50001, "Missing Access")
        if self.body and self.body.get("attachments") and not channel.bot_permissions & _ATTACH:
            raise ApiError(403, 50013, "Missing Permissions")
        self.spend(channel.bucket)
        return channel

    def channel_message(self, channel_id: str, message_id: str) -> Message:
        return _known(self.channel(channel_id).messages.get(int(message_id)))

    def interaction(self, token: str) -> Interaction:
        made = self.discord.interactions.get(token)
        if made is None or time.monotonic() - made.made_at > self.discord.token_life:
            self.discord.counts["expired tokens used"] += 1
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if made.answered_at is None or (made.channel.guild and not made.channel.guild.has_commands):
            raise ApiError(404, 10015, "Unknown Webhook")
        if made.channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        made.bucket = made.bucket or Bucket("token", 5, 2.0)
        self.spend(made.bucket)
        return made

    def token_message(self, token: str, message_id: str) -> Message:
        made = self.interaction(token)
        if message_id == "@original" or (made.original and made.original.id == int(message_id)):
            return _known(made.original)
        return _known((made.follow_ups or {}).get(int(message_id)))


def _known(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise ApiError(404, 10008, "Unknown Message")
    return message


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str  # as the OpenAPI file spells it
    pattern: re.Pattern[str]
    handle: Callable[..., str | None]

    @property
    def is_global(self) -> bool:
        """Whether it needs the bot's token, and so counts against the bot-wide limit."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


ROUTES: list[Route] = []


def route(method: str, path: str) -> Callable[[Callable[..., str | None]], Callable[..., str | None]]:
    def register(handle: Callable[..., str | None]) -> Callable[..., str | None]:
        ROUTES.append(Route(method, path, re.compile(re.sub(r"\{\w+\}", "([^/@]+)", path)), handle))
        return handle

    return register


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def answer(call: Call, interaction_id: str, token: str) -> str | None:
    made = call.discord.interactions.get(token)
    if made and made.answered_at is not None:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    if made is None or time.monotonic() - made.made_at > DEADLINE or made.channel.deleted:
        raise ApiError(404, 10062, "Unknown interaction")
    kind, data = call.body["type"], call.body.get("data") or {}
    if kind in (MESSAGE, DEFERRED_MESSAGE):
        data = data if kind == MESSAGE else {"flags": data.get("flags", 0) & EPHEMERAL | LOADING}
        made.original = call.discord.post(made.channel, data, made.user)
    elif kind in (DEFERRED_UPDATE, UPDATE):
        made.original = _known(made.clicked)
        if kind == UPDATE:
            call.discord.edit(made.original, data)
    call.discord.answered(made, call.body)
    return _receipt(made) if call.query.get("with_response") in ("1", "true", "True") else None


def _receipt(made: Interaction) -> str:
    fields = {"id": str(made.id), "type": made.kind}
    resource = dumps({"type": made.answer_type})
    if made.original:
        fields |= {
            "response_message_id": str(made.original.id),
            "response_message_loading": bool(made.original.flags & LOADING),
            "response_message_ephemeral": bool(made.original.flags & EPHEMERAL),
        }
        if made.answer_type in (MESSAGE, UPDATE):
            resource = payloads.with_json(
                {"type": made.answer_type}, "message", payloads.message(made.original)
            )
    return payloads.with_json({"interaction": fields}, "resource", resource)


_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"


@route("PATCH", _FOLLOW_UP)
@route("PATCH", _ORIGINAL)
def edit_by_token(call: Call, application_id: str, token: str, message_id: str = "@original") -> str:
    return payloads.message(call.discord.edit(call.token_message(token, message_id), call.body))


@route("POST", "/webhooks/{webhook_id}/{webhook_token}")
def follow_up(call: Call, application_id: str, token: str) -> str:
    made = call.interaction(token)
    if made.original and made.original.flags & LOADING:
        return payloads.message(call.discord.edit(made.original, call.body))
    message = call.discord.post(made.channel, call.body, made.user)
    if made.clicked and made.clicked.reader and not message.reader:
        call.discord.counts["public follow-ups to a private message"] += 1
    made.follow_ups = {**(made.follow_ups or {}), message.id: message}
    return payloads.message(message)


@route("GET", _FOLLOW_UP)
@route("GET", _ORIGINAL)
def read_by_token(call: Call, application_id: str, token: str, message_id: str = "@original") -> str:
    return payloads.message(call.token_message(token, message_id))


@route("DELETE", _FOLLOW_UP)
@route("DELETE", _ORIGINAL)
def delete_by_token(call: Call, application_id: str, token: str, message_id: str = "@original") -> None:
    call.discord.delete_message(call.token_message(token, message_id))


@route("POST", "/channels/{channel_id}/messages")
def send(call: Call, channel_id: str) -> str:
    channel = call.channel(channel_id)
    if channel.recipient and not channel.recipient.dms_open:
        raise ApiError(403, 50007, "Cannot send messages to this user")
    if not channel.bot_permissions & (_SEND_IN_THREADS if channel.parent else _SEND):
        raise ApiError(403, 50013, "Missing Permissions")
    nonce = call.body.get("nonce") if call.body.get("enforce_nonce") else None
    twin = nonce and next((sent for sent in channel.messages.values() if sent.nonce == nonce), None)
    return payloads.message(twin or call.discord.post(channel, call.body))


@route("PATCH", "/channels/{channel_id}/messages/{message_id}")
def edit(call: Call, channel_id: str, message_id: str) -> str:
    message = call.channel_message(channel_id, message_id)
    if message.too_old:
        raise Limited(Bucket("old edits", 0, 0, resets_at=time.monotonic() + 600), code=30046)
    return payloads.message(call.discord.edit(message, call.body))


@route("DELETE", "/channels/{channel_id}/messages/{message_id}")
def delete(call: Call, channel_id: str, message_id: str) -> None:
    call.discord.delete_message(call.channel_message(channel_id, message_id))


@route("GET", "/channels/{channel_id}")
def read_channel(call: Call, channel_id: str) -> str:
    return dumps(payloads.channel(call.channel(channel_id)))


@route("POST", "/users/@me/channels")
def open_dm(call: Call) -> str:
    if time.monotonic() < call.discord.no_new_dms_until:
        raise ApiError(400, 40003, "You are opening direct messages too fast")
    return dumps(payloads.channel(call.discord.dm_with(call.discord.users[int(call.body["recipient_id"])])))


@route("GET", "/users/@me")
def read_bot(call: Call) -> str:
    return dumps(payloads.BOT)


@route("GET", "/applications/@me")
@route("GET", "/oauth2/applications/@me")
def read_application(call: Call) -> str:
    return dumps(payloads.APPLICATION)


@route("GET", "/gateway/bot")
def read_gateway(call: Call) -> str:
    logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
    return dumps({"url": call.discord.gateway.url, "shards": 1, "session_start_limit": logins})


@route("GET", "/applications/{application_id}/commands")
def read_commands(call: Call, application_id: str) -> str:
    return dumps(list(call.discord.commands.values()))


@route("GET", "/applications/{application_id}/guilds/{guild_id}/commands")
def read_commands_of_server(call: Call, application_id: str, guild_id: str) -> str:
    if not any(guild.id == int(guild_id) and guild.has_commands for guild in call.discord.guilds):
        raise ApiError(403, 50001, "Missing Access")
    return "[]"


@route("PUT", "/applications/{application_id}/commands")
def sync_commands(call: Call, application_id: str) -> str:
    call.discord.commands = {
        command["name"]: {**command, "id": str(snowflake()), "application_id": application_id, "version": "1"}
        for command in call.body
    }
    return read_commands(call, application_id)


@route("GET", "/applications/{application_id}/emojis")
def read_emojis(call: Call, application_id: str) -> str:
    return dumps({"items": call.discord.emojis})


@route("POST", "/applications/{application_id}/emojis")
def upload_emoji(call: Call, application_id: str) -> str:
    call.spend(call.discord.emoji_bucket)
    name = call.body["name"]
    if len(call.body["image"]) * 3 // 4 > 256 << 10 or any(
        old["name"] == name for old in call.discord.emojis
    ):
        raise ApiError(400, 50035, "Invalid Form Body")
    call.discord.emojis.append({"id": str(snowflake()), "name": name, "animated": False})
    return dumps(call.discord.emojis[-1])
