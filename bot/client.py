"""The Discord client: it puts the parts together, and passes the gateway's events on to them."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.app import App
from bot.commands.framework.dispatch import Dispatcher
from bot.commands.framework.dm_relay import Relay
from bot.commands.framework.translator import Translator
from bot.delivery.command_sync import sync_if_changed
from bot.delivery.connection import Connection
from bot.delivery.discord_internals import bot_token, notice_missed_removals, spare_parsing
from bot.delivery.emojis import emoji_ids
from bot.delivery.holds import EVERY_CALL
from bot.delivery.interaction import InteractionData
from bot.delivery.rest import FAILURES, DiscordRest
from bot.delivery.sealing import Sealer
from bot.games import COMMANDS, CONTROLS, GAME_UIS
from bot.locales import LANGUAGES, catalog
from bot.messages.kit import card_text
from bot.scores.standings import Scorer
from bot.services.retention import Retention
from bot.settings import Settings
from bot.tables.formats import Casual, Format
from storage import meta, open_tables
from storage.db.database import Database
from storage.db.errors import Unavailable

log = logging.getLogger(__name__)

SECONDS_TO_FINISH, SECONDS_FOR_CALLS_TO_LAND = 1.5, 0.5
LONGEST_WAIT_TO_TRY_AGAIN = 300


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Paizhuo(discord.AutoShardedClient):
    def __init__(
        self, settings: Settings, database: Database, format: Callable[[Scorer], Format] = Casual
    ) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        trace = aiohttp.TraceConfig()  # told of every call that discord.py makes
        super().__init__(
            # Neither is privileged. Message events tell when a table is buried or deleted, and carry no text.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            http_trace=trace,
            **shards,
        )
        spare_parsing(self, partial(InteractionData.read, self), self._on_click)
        self.database = database
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

        share = len(database.shards.ids) / database.shards.count
        self.app = App(
            settings, database, DiscordRest(self, trace, share), GAME_UIS, self._reachable, now, format
        )
        self.connection = Connection(self, self.app.rest, self.app.tasks, self.app.tables.resume)
        self.dispatcher = Dispatcher(self.app)
        self.retention = Retention(
            database,
            self.app.tables,
            self.app.tasks,
            now=now,
            forget=self.app.server_settings.forget,
            is_in=lambda guild_id: self.get_guild(guild_id) is not None,
            is_installed=self.app.rest.is_installed,
        )

    @property
    def _sealer(self) -> Sealer:
        return Sealer(bot_token(self))

    async def _reachable(self, guild_id: int) -> bool:
        return await self.connection.reachable(guild_id)

    async def setup_hook(self) -> None:
        for language in LANGUAGES:
            catalog(language)  # now, rather than during somebody's click
        await self.tree.set_translator(Translator())
        self.app.presenters.expect(await open_tables.take_handovers(self.database), self._sealer)
        await self.app.start(self.app.tasks.run(self._keep_trying(self._get_faces)))
        self.relay = Relay(self.app, self.dispatcher, CONTROLS, self._sealer)
        if not self.database.shards.whole:
            await self.relay.start()
        if self.database.shards.first:
            self.app.tasks.run(self._keep_trying(self._sync_commands))

    async def _get_faces(self) -> bool:
        draw = card_text.emoji_images if self.database.shards.first else None
        if ids := await emoji_ids(self, card_text.EMOJI_NAMES, draw):
            self.app.faces.use(ids)
        return self.app.faces.uploaded

    async def _sync_commands(self) -> bool:
        try:
            digest = await sync_if_changed(self.tree, await meta.get(self.database, "commands"))
            await meta.put(self.database, "commands", digest)
        except (Unavailable, *FAILURES) as error:
            log.warning("The slash commands may be out of date for now: %s", error)
            return False
        return True

    async def _keep_trying(self, succeeds: Callable[[], Awaitable[bool]], seconds: float = 1) -> None:
        if not await succeeds():
            longer = min(2 * seconds, LONGEST_WAIT_TO_TRY_AGAIN)
            self.app.tasks.later(seconds, lambda: self._keep_trying(succeeds, longer))

    async def connect(self, *, reconnect: bool = True) -> None:
        notice_missed_removals(self)
        watch = asyncio.create_task(self.connection.watch(lambda: len(self.app.tables) > 0))
        try:
            await super().connect(reconnect=reconnect)
        finally:
            watch.cancel()

    async def close(self) -> None:
        await self.app.tasks.finish(SECONDS_TO_FINISH)
        # A call that is cut off may still post its message, which the next process would not know of.
        self.app.rest.holds.add(EVERY_CALL, math.inf)
        await self.app.tasks.finish(SECONDS_FOR_CALLS_TO_LAND)
        await self.app.tasks.stop()
        await self.app.presenters.close()
        self.app.tables.computers.close()
        await super().close()
        await self.app.rest.webhooks.close()
        await self.hand_over()

    async def hand_over(self) -> None:
        """So that the next process can go on editing every message."""
        try:
            await open_tables.leave_handovers(self.database, self.app.presenters.hand_over(self._sealer))
        except Unavailable as error:
            log.warning("Players will have to ask for their panels again: %s", error)

    def _on_click(self, origin: InteractionData) -> None:
        """Once the bot is stopping, a click does nothing, since it could not be answered."""
        self.app.tasks.run(
            self.dispatcher.serve(origin, CONTROLS) if origin.guild_id else self.relay.serve(origin)
        )

    async def on_ready(self) -> None:
        await self.retention.start()

    async def on_shard_connect(self, shard_id: int) -> None:
        self.connection.shard_connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.connection.shard_connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connection.shard_disconnected(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.retention.review()  # it may have been invited back while it was away

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.connection.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.connection.server_available(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.retention.review()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.app.presenters.messages_deleted(event.guild_id or 0, {event.message_id})
        self.app.event_presenters.messages_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.app.presenters.messages_deleted(event.guild_id or 0, event.message_ids)
        self.app.event_presenters.messages_deleted(event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.app.tables.abandon(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.app.tables.abandon(event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.app.tables.abandon(guild.id)
        await self.retention.review()
