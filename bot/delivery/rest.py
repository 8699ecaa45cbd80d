"""Discord's message routes, without discord.py's `Message` and `View`, which cost more than a whole move."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from enum import IntEnum
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
import orjson

from bot.content import Content, Upload
from bot.delivery.discord_internals import Route, call_as_bot, http_error, user_agent
from bot.delivery.holds import BOT_CALLS, Holds, TooSoon
from bot.delivery.rate_limiter import RateLimiter, Urgency
from bot.delivery.webhooks import Reply, Webhooks

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # a time-out is an OSError

SECONDS_TO_WAIT = 8
SECONDS_HELD_IN_A_CALL = 3  # told to wait for longer, a call fails with `TooSoon`
SECONDS_AFTER_TOO_MANY_DMS = 10
SECONDS_AFTER_SERVER_ERROR = 1
SLOWEST_UPLOAD = 100_000  # bytes a second
# Well under Discord's 50 for the whole bot, since calls that leave evenly may arrive in bunches.
CHANNEL_CALLS_A_SECOND = 30
CHANNEL_CALL_BURST = 5
# In `RECENT_SECONDS`: so few that one more table through its channel holds nothing up.
FEW_CALLS, FEW_CALLS_TO_A_CHANNEL, RECENT_SECONDS = 30, 6, 10

_OK, _FIRST_FAILURE, _LIMITED, _FIRST_SERVER_ERROR = 200, 300, 429, 500
_ALREADY_ANSWERED = 40060
_TOO_MANY_DMS = 40003
_NOT_IN_SERVER = (10004, 50001)
PRIVATE = discord.MessageFlags(ephemeral=True).value
_COMPONENTS = discord.MessageFlags(components_v2=True).value
_IN_CHANNEL = "/channels/{channel_id}/messages"

_scope: ContextVar[Hashable | None] = ContextVar("scope", default=None)  # of the call under way


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    NO_CHANGE = 6
    UPDATE = 7


class DiscordRest:
    def __init__(self, client: discord.Client, trace: aiohttp.TraceConfig, share: float = 1.0) -> None:
        """`trace` is the client's. `share` is this process's part of the bot, and so of its limit."""
        self.client = client
        self.limiter = RateLimiter(CHANNEL_CALLS_A_SECOND * share, CHANNEL_CALL_BURST * share)
        self.holds = Holds()
        self.webhooks = Webhooks(user_agent(client))
        self.watchers: list[Callable[[str, int | None], None]] = []  # told each call's path and status
        self.heard_at = -math.inf  # when the API last dealt with a call
        self._recent: deque[tuple[float, object]] = deque(maxlen=FEW_CALLS)  # when, and to which channel
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        trace.on_request_start.append(self._hold_back)
        trace.on_request_end.append(self._hear_reply)
        trace.on_request_exception.append(self._hear_failure)

    @property
    def seconds_blocked(self) -> float:
        return self.holds.seconds(BOT_CALLS)

    def has_calls_to_spare(self, channel_id: int) -> bool:
        channels = [channel for at, channel in self._recent if at > time.monotonic() - RECENT_SECONDS]
        few = len(channels) < FEW_CALLS and channels.count(channel_id) < FEW_CALLS_TO_A_CHANNEL
        return few and not self.limiter.is_shut()

    async def answer(
        self, interaction_id: int, token: str, kind: Answer, content: Content | None, private: bool
    ) -> int | None:
        """The first response to an interaction. Returns the id of a message that it made, if known."""
        payload: dict[str, Any] = {"type": kind}
        if kind is not Answer.NO_CHANGE:
            payload["data"] = _body(content, private) if content else {"flags": PRIVATE}
        wanted = kind is Answer.MESSAGE
        path = f"/interactions/{interaction_id}/{token}/callback{'?with_response=1' if wanted else ''}"
        try:
            reply = await self._by_token("POST", path, interaction_id, payload, content)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            return None  # an attempt that seemed to fail had landed, so the token is good
        return int(reply.json["interaction"]["response_message_id"]) if wanted else None

    async def follow_up(self, token: str, content: Content, private: bool) -> int:
        path = f"/webhooks/{self.client.application_id}/{token}?wait=1"
        async with self._queue(token):
            reply = await self._by_token("POST", path, token, _body(content, private), content)
        return int(reply.json["id"])

    async def rewrite_by_token(self, token: str, message_id: int | None, content: Content | None) -> None:
        """Edit a message or, with no content, delete it. No id means the token's own message."""
        path = f"/webhooks/{self.client.application_id}/{token}/messages/{message_id or '@original'}"
        method, payload = ("PATCH", _body(content)) if content else ("DELETE", None)
        async with self._queue(token):
            await self._by_token(method, path, token, payload, content)

    # The calls below count against the limit of the whole bot: wait for the limiter before each.

    async def send(self, channel_id: int, content: Content, nonce: str | None = None) -> int:
        """Sending again with the same nonce makes no second message."""
        body = _body(content) | ({"nonce": nonce, "enforce_nonce": True} if nonce else {})
        return int(
            (await self._as_bot(Route("POST", _IN_CHANNEL, channel_id=channel_id), body, content))["id"]
        )

    async def rewrite(self, channel_id: int, message_id: int, content: Content | None) -> None:
        method, path = "PATCH" if content else "DELETE", _IN_CHANNEL + "/{message_id}"
        route = Route(method, path, channel_id=channel_id, message_id=message_id)
        await self._as_bot(route, _body(content) if content else None, content)

    async def open_dm(self, user_id: int) -> int:
        route = Route("POST", "/users/@me/channels")
        return int((await self._as_bot(route, {"recipient_id": str(user_id)}))["id"])

    async def is_installed(self, guild_id: int) -> bool | None:
        """Whether a server has the app's commands. None if Discord does not say."""
        path = "/applications/{application_id}/guilds/{guild_id}/commands"
        await self.limiter.wait(Urgency.LATER)
        try:
            await self._as_bot(
                Route("GET", path, application_id=self.client.application_id, guild_id=guild_id)
            )
        except FAILURES as error:
            return False if getattr(error, "code", None) in _NOT_IN_SERVER else None
        return True

    async def in_turn(self, route: Route, payload: Any = None, patience: float = 0) -> Any:
        """Waits for the limiter, and for up to `patience` seconds of Discord's own asking.

        One call at a time goes to a route, so none spends its time-out in discord.py's queue.
        """
        async with self._queue((route.key, route.major_parameters)):
            while True:
                await self.limiter.wait()
                try:
                    return await self._as_bot(route, payload)
                except TooSoon as held:
                    if (patience := patience - held.seconds) < 0:
                        raise
                    await asyncio.sleep(held.seconds)

    async def ping(self) -> None:
        await self._as_bot(Route("GET", "/users/@me"))

    def _queue(self, scope: Hashable) -> asyncio.Lock:
        return self._queues.setdefault(scope, asyncio.Lock())

    async def _as_bot(self, route: Route, payload: Any = None, content: Content | None = None) -> Any:
        self._recent.append((time.monotonic(), route.channel_id))
        outer = _scope.set(scope := (route.key, route.major_parameters))
        try:
            async with asyncio.timeout(_seconds_allowed(content)):
                while True:
                    await self.holds.wait(scope, BOT_CALLS, at_most=SECONDS_HELD_IN_A_CALL)
                    try:
                        with suppress(TooSoon), self.limiter.under_way():
                            plain = orjson.loads(orjson.dumps(payload))
                            return await call_as_bot(self.client, route, plain, _uploads(content))
                    except discord.HTTPException as error:
                        if error.code != _TOO_MANY_DMS:
                            raise
                        self.holds.add(scope, SECONDS_AFTER_TOO_MANY_DMS)  # a limit, though it comes as a 400
        finally:
            _scope.reset(outer)

    async def _by_token(
        self, method: str, path: str, scope: Hashable, payload: Any, content: Content | None
    ) -> Reply:
        body = orjson.dumps(payload) if payload else b""
        deadline = time.monotonic() + _seconds_allowed(content)
        while True:
            await self.holds.wait(scope, at_most=SECONDS_HELD_IN_A_CALL)
            if (seconds := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            try:
                reply = await self.webhooks.send(method, path, body, _uploads(content), seconds)
            except OSError:
                self._note(path, None)
                raise
            self._note(path, reply.status)
            if reply.status == _LIMITED:
                with suppress(TooSoon):
                    self.holds.note_refusal(reply, as_bot=False, own_scope=scope)
                continue
            if reply.header("X-RateLimit-Remaining") == "0":
                self.holds.add(scope, float(reply.header("X-RateLimit-Reset-After") or 0))
            if reply.status < _FIRST_FAILURE:
                return reply
            if reply.status < _FIRST_SERVER_ERROR:
                raise http_error(reply, reply.json)
            self.holds.add(scope, SECONDS_AFTER_SERVER_ERROR)

    def _note(self, path: str, status: int | None) -> None:
        if status and _OK <= status < _FIRST_SERVER_ERROR and status != _LIMITED:  # the gateway answers 101
            self.heard_at = time.monotonic()
        for watcher in self.watchers:
            watcher(path, status)

    async def _hold_back(self, _session: object, _: object, call: aiohttp.TraceRequestStartParams) -> None:
        """For discord.py's own calls, and for ours if a wait began while they stood in its queue."""
        if scope := _scope.get():
            await self.holds.wait(scope, BOT_CALLS, at_most=0)
        elif "Authorization" in call.headers:
            await self.holds.wait(BOT_CALLS, at_most=math.inf)  # as it would after a 429 of its own

    async def _hear_reply(self, _session: object, _: object, call: aiohttp.TraceRequestEndParams) -> None:
        response = call.response
        self._note(call.url.path, response.status)
        if response.status == _LIMITED:
            reply = Reply(response.status, response.headers.get, await response.read())
            self.holds.note_refusal(reply, "Authorization" in call.headers, _scope.get())

    async def _hear_failure(
        self, _session: object, _: object, call: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(call.exception, TooSoon | discord.HTTPException):
            self._note(call.url.path, None)


def is_refusal(error: Exception) -> bool:
    """Whether a call took no effect, and would be refused again."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < _FIRST_SERVER_ERROR
        and error.status != _LIMITED
    )


def upload_size(content: Content | None) -> int:
    return sum([len(upload.data) for upload in content.uploads]) if content and content.uploads else 0


def _uploads(content: Content | None) -> Sequence[Upload]:
    return content.uploads if content else ()


def _seconds_allowed(content: Content | None) -> float:
    return SECONDS_TO_WAIT + upload_size(content) / SLOWEST_UPLOAD


def _body(content: Content, private: bool = False) -> dict[str, Any]:
    # An edit forgets whom the message was allowed to ping, so every call says it.
    mentions = {"parse": [], "users": [str(user_id) for user_id in content.pings]}
    if content.spoken:
        return {"content": content.spoken, "tts": True, "allowed_mentions": mentions}
    return {
        "components": orjson.Fragment(content.layout),
        "flags": _COMPONENTS | (PRIVATE if private else 0),
        "allowed_mentions": mentions,
        "attachments": [{"id": str(n), "filename": upload.name} for n, upload in enumerate(content.uploads)],
    }
