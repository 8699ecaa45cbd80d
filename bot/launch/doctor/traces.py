"""What the doctor makes in a channel. Each thing is noted before it is asked for, so that none is missed."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.content import Content
from bot.delivery import threads
from bot.delivery.discord_internals import Route
from bot.delivery.holds import TooSoon
from bot.delivery.rest import FAILURES, DiscordRest, is_refusal
from bot.launch.doctor.report import Mendable, Report
from bot.messages.kit.components import note

T = TypeVar("T")

SECONDS_OF_PATIENCE = 15  # with a rate limit
SECONDS_TO_REMOVE = 90
SECONDS_BETWEEN_TRIES = 1


class Traces:
    def __init__(self, rest: DiscordRest, channel: discord.TextChannel, granted: discord.Permissions) -> None:
        self.granted = granted
        self.clock_error = 0.0  # the least by which this machine's clock must be ahead of Discord's
        self._rest = rest
        self._channel = channel
        # By channel and nonce. A message has no id until Discord's answer comes, which it may never do.
        self._messages: dict[tuple[int, str], int | None] = {}
        self._thread_name = ""
        self._archived = False

    async def post(self, content: Content, thread_id: int | None = None) -> int:
        channel_id, nonce = key = thread_id or self._channel.id, secrets.token_hex(12)
        self._messages[key], before = None, time.time()
        try:
            message_id = await _patiently(partial(self._rest.send, channel_id, content, nonce))
        except discord.HTTPException as error:
            if is_refusal(error):
                del self._messages[key]
            raise
        self._messages[key], made_at = message_id, discord.utils.snowflake_time(message_id).timestamp()
        self.clock_error = min(max(made_at, before), time.time()) - made_at
        return message_id

    async def edit(self, message_id: int, content: Content) -> None:
        await _patiently(partial(self._rest.rewrite, self._channel.id, message_id, content))

    async def open_thread(self) -> int:
        """A private one if it may, since few bots are allowed to delete a thread."""
        self._thread_name = name = f"paizhuo doctor {secrets.token_hex(3)}"
        if self.granted.create_private_threads:
            return await threads.open_thread(self._rest, self._channel.id, name, True, SECONDS_OF_PATIENCE)
        message_id = await self.post(note(name))
        return await _patiently(
            partial(threads.open_thread_under, self._rest, self._channel.id, message_id, name)
        )

    async def remove_all(self, report: Report) -> None:
        """It goes on through an interruption."""
        removing = asyncio.create_task(self._remove_all(report))
        try:
            await asyncio.shield(removing)
        finally:
            await removing

    async def _remove_all(self, report: Report) -> None:
        with report.step("What was posted is removed") as step:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_TO_REMOVE):
                    for key in list(self._messages):
                        await _until_done(partial(self._remove_message, *key))
                    if self._thread_name:
                        await _until_done(self._remove_threads)
            left = [f"the samples that are left ({len(self._messages)})"] if self._messages else []
            left += [f'any thread called "{self._thread_name}"'] if self._thread_name else []
            if left:
                raise Mendable(f"Discord would not remove everything. Delete {' and '.join(left)} yourself.")
            if self._archived:
                step.claim += ". The empty thread is archived, since the bot may not delete one"

    async def _remove_message(self, channel_id: int, nonce: str) -> None:
        key = channel_id, nonce
        with suppress(discord.NotFound):
            # With the same nonce, Discord gives back the message if it has it.
            message_id = self._messages[key] or await self._rest.send(channel_id, note("…"), nonce)
            self._messages[key] = message_id
            await self._rest.rewrite(channel_id, message_id, None)
        del self._messages[key]

    async def _remove_threads(self) -> None:
        """By name, since a call that seemed to fail may have made one too."""
        listing = Route("GET", "/guilds/{guild_id}/threads/active", guild_id=self._channel.guild.id)
        for thread in (await self._rest.in_turn(listing))["threads"]:
            if thread["name"] != self._thread_name:
                continue
            if self.granted.manage_threads:
                await self._rest.in_turn(Route("DELETE", "/channels/{channel_id}", channel_id=thread["id"]))
            else:
                self._archived = True
                await threads.archive(self._rest, int(thread["id"]))
        self._thread_name = ""


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    deadline = time.monotonic() + SECONDS_OF_PATIENCE
    while True:
        try:
            return await call()
        except TooSoon as held:
            if time.monotonic() + held.seconds > deadline:
                raise
            await asyncio.sleep(held.seconds)


async def _until_done(removal: Callable[[], Awaitable[None]]) -> None:
    """Or refused."""
    while True:
        try:
            await removal()
        except FAILURES as error:
            if not is_refusal(error):
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
                continue
        return
