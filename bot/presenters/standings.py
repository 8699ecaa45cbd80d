"""The standings message that a server may keep in a channel.

It reads the boards on a timer, which bounds its edits and misses nothing: a hand, a ban, a deleted player.
"""

import random
import time
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.content import Content
from bot.delivery.live_message import DeliveryContext, Destination, LiveMessage
from bot.locales import speaking
from bot.messages.game_ui import GameUis
from bot.messages.shared import standings
from bot.services.scores import Scores
from bot.services.server_settings import ServerSettingsCache
from storage.db.errors import Unavailable

SECONDS_BETWEEN_READINGS = 60
SECONDS_AFTER_A_REFUSAL = 3600  # every refusal counts towards a ban


@dataclass(frozen=True)
class Sources:
    delivery: DeliveryContext
    games: GameUis
    scores: Scores
    settings: ServerSettingsCache


class StandingsMessages:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._kept: dict[int, _Standings] = {}

    def resume(self, guild_ids: list[int]) -> None:
        """After a restart, spread out so that they do not all read and edit at once."""
        for guild_id in guild_ids:
            settings = self._sources.settings.of(guild_id)
            if settings.standings_channel:
                kept = _Standings(
                    self._sources, guild_id, settings.standings_channel, settings.standings_message
                )
                self._kept[guild_id] = kept
                self._sources.delivery.tasks.later(
                    random.uniform(0.5, 1) * SECONDS_BETWEEN_READINGS, kept.keep_up
                )

    async def follow_setting(self, guild_id: int) -> None:
        """Take the old message away, and post one where the setting now says."""
        old = self._kept.pop(guild_id, None)
        if old:
            old.take_away()
        if channel_id := self._sources.settings.of(guild_id).standings_channel:
            kept = self._kept[guild_id] = _Standings(self._sources, guild_id, channel_id, None)
            await kept.keep_up()


class _Standings(Destination):
    def __init__(self, sources: Sources, guild_id: int, channel_id: int, message_id: int | None) -> None:
        self._sources = sources
        self._guild_id, self._channel_id = guild_id, channel_id
        self._content: Content | None = None
        self._wanted = True
        self._shut_out_until = 0.0
        self._message = LiveMessage(sources.delivery, self, lambda: self._content, message_id)

    async def keep_up(self) -> None:
        # The setting also goes when a server's data does.
        if self._wanted and self._sources.settings.of(self._guild_id).standings_channel:
            self._sources.delivery.tasks.later(SECONDS_BETWEEN_READINGS, self.keep_up)
            with suppress(Unavailable):
                self._content = await self._read()
                self._message.refresh()
                await self._save()

    def take_away(self) -> None:
        self._wanted = False
        self._message.retire(None)

    def channel_id(self) -> int | None:
        return self._channel_id if time.monotonic() >= self._shut_out_until else None

    def changed(self, message: LiveMessage) -> None:
        self._sources.delivery.tasks.run(self._save())

    def refused(self, error: discord.HTTPException) -> None:
        self._shut_out_until = time.monotonic() + SECONDS_AFTER_A_REFUSAL

    async def _read(self) -> Content:
        games, settings = self._sources.games, self._sources.settings.of(self._guild_id)
        played = (game for game in games if game not in settings.games_off)
        boards = await self._sources.scores.by_rating(self._guild_id, played, settings.season)
        with speaking(settings.language or settings.standings_locale):
            return standings(games, boards, settings.season)

    async def _save(self) -> None:
        settings = self._sources.settings
        if self._wanted and settings.of(self._guild_id).standings_message != self._message.id:
            with suppress(Unavailable):
                await settings.remember(self._guild_id, standings_message=self._message.id)
