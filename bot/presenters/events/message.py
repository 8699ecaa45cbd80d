"""An event's public message. Many things change it, so it is redrawn only every few seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.content import Content
from bot.delivery.interaction import Responder
from bot.delivery.live_message import UNKNOWN_CHANNEL, Destination, LiveMessage
from bot.locales import speaking
from bot.messages.events.event import ACCENT, event_message
from bot.messages.images import standings
from bot.messages.images.standings import MOST_BARS, Leader
from bot.presenters.context import PresenterContext
from bot.services.events.event import Event, Night, Phase
from bot.services.events.manager import Events
from engine.refusal import Refusal
from storage.db.errors import Unavailable
from storage.servers import ServerSettings

SECONDS_BETWEEN_EDITS = 3
SECONDS_FOR_LAST_WORDS = 30


class EventMessage(Destination):
    def __init__(
        self, night: Night, events: Events, context: PresenterContext, settings: Callable[[], ServerSettings]
    ) -> None:
        self.night = night
        self.avatar_urls: dict[int | None, str] = {}
        self.live = LiveMessage(context.delivery, self, lambda: self._content, night.event.message_id)
        self._events = events
        self._context = context
        self._settings = settings
        self._content = self._draw(night, None)
        self._painted: tuple[object, bytes | None] = None, None
        self._may_attach = night.event.may_attach
        self._shut_out = self._stale = False
        self._drawing: asyncio.Task[None] | None = None

    def show(self, night: Night) -> None:
        self.night, self._stale = night, True
        self._drawing = self._drawing or self._context.delivery.tasks.run(self._keep_up())

    def notice(self, request: Responder) -> None:
        """A click in its channel says what the bot may do there now."""
        origin = request.origin
        self.avatar_urls[origin.user_id] = origin.avatar_url
        if origin.channel_id == self.night.event.venue.channel_id:
            self._shut_out, self._may_attach = bool(origin.bot_lacks), origin.granted.attach_files
            self.show(self.night)

    async def conclude(self, night: Night) -> None:
        self.night = night
        self.live.conclude(await self._pictured(night))
        await self.live.settled(SECONDS_FOR_LAST_WORDS)

    def channel_id(self) -> int | None:
        return None if self._shut_out else self.night.event.venue.channel_id

    def changed(self, message: LiveMessage) -> None:
        self._in_background(self._remember())

    def refused(self, error: discord.HTTPException) -> None:
        venue = self.night.event.venue
        if error.code == UNKNOWN_CHANNEL:
            self._in_background(self._events.abandon(venue.guild_id, venue.channel_id))
        # Perhaps only its picture was refused. After that, every try would count towards a ban.
        self._shut_out, self._may_attach = not self._content.uploads, False
        self.show(self.night)

    async def _remember(self) -> None:
        await self._events.remember_message(self.night.event.venue.guild_id, self.night.id, self.live.id)

    def _in_background(self, change: Awaitable[None]) -> None:
        async def attempt() -> None:
            with suppress(Refusal, Unavailable):  # at worst a restart posts it once more
                await change

        self._context.delivery.tasks.run(attempt())

    async def _keep_up(self) -> None:
        """The wait after each edit is a timer, which holds up no shutdown."""
        self._stale = False
        self._content = await self._pictured(self.night)
        self.live.refresh()
        asyncio.get_running_loop().call_later(SECONDS_BETWEEN_EDITS, self._rested)

    def _rested(self) -> None:
        self._drawing = None
        if self._stale and not self.night.event.over:
            self.show(self.night)

    async def _pictured(self, night: Night) -> Content:
        event, avatars = night.event, self._context.avatars
        leaders = [
            Leader(each.place, each.points, avatars.get(self.avatar_urls.get(each.user_id, "")))
            for each in night.leaders[:MOST_BARS]
        ]
        if not (leaders and self._may_attach and self._settings().pictures) or event.phase is Phase.CANCELLED:
            return self._draw(night, None)
        draw = standings.podium if event.over else standings.bars
        if self._painted[0] != (draw, leaders) or not self._painted[1]:
            self._painted = (draw, leaders), await self._context.painter.paint(partial(draw, leaders, ACCENT))
        return self._draw(night, self._painted[1])

    def _draw(self, night: Night, image: bytes | None) -> Content:
        with speaking(language_of(night.event, self._settings())):
            return event_message(night, self._context.games[night.event.game_name], image)


def language_of(event: Event, settings: ServerSettings) -> str:
    return settings.language or event.venue.locale
