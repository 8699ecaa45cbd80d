"""Turns simcord, a test tool whose time stands still between actions, into a page to play on.

Every use of simcord's private names is here or in the two files that amend its page, and is why its version
is pinned exactly.
"""

import asyncio
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from io import BytesIO
from typing import Any, cast

import discord
import simcord
from aiohttp import web
from discord.webhook.async_ import async_context
from simcord.actors import _component_interaction
from simcord.backend.cdn import CDN_BASE
from simcord.builders import ChannelHandle
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer
from yarl import URL

from bot.client import Paizhuo
from bot.content import Upload
from bot.delivery.discord_internals import Route
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.rest import CHANNEL_CALLS_A_SECOND
from bot.delivery.webhooks import Reply, Webhooks
from bot.locales import _, speaking
from bot.messages.kit.card_text import emoji_images

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_CLICK_WAIT = 0.2  # seconds that a click waits for the bot; later changes come with the page's next poll


def unpaced(client: Paizhuo) -> Paizhuo:
    """simcord has no rate limits, and its clock can stand still while a call waits its turn."""
    client.app.rest.limiter = RateLimiter(CHANNEL_CALLS_A_SECOND, burst=10**6)
    client.app.rest.webhooks = _SimulatedWebhooks("")
    return client


class _SimulatedWebhooks(Webhooks):
    """simcord has no socket: it takes the place of discord.py's own sender, and raises its errors."""

    async def send(
        self, method: str, path: str, body: bytes, uploads: Sequence[Upload], seconds: float
    ) -> Reply:
        url, adapter = URL(path), cast(Any, async_context.get())
        files = [discord.File(BytesIO(upload.data), upload.name) for upload in uploads]
        route, payload = Route(method, url.path), json.loads(body or "null")
        answer = await adapter.request(route, None, payload=payload, files=files, params=dict(url.query))
        return Reply(200, lambda name: None, json.dumps(answer).encode())

    async def close(self) -> None:
        """It opened nothing."""


def speak(env: simcord.Env, locale: str) -> None:
    """Make every interaction come from a person and a server that use this Discord locale."""

    def relabel(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload.update({key: locale for key in ("locale", "guild_locale") if key in payload})

    env.backend.subscribers.insert(0, relabel)


class LiveEnv(simcord.Env):
    """A simulated Discord on the wall clock, where a click does not wait for the computers' turns."""

    async def start(self) -> None:
        self.backend.bot_user.name = "Paizhuo"
        self.backend.advance_clock((datetime.now(UTC) - self.now()).total_seconds())
        await super().start()
        with self._bot_scope():
            self._tick()

    def _tick(self) -> None:
        # The simulated clock moves only when one of the bot's timers fires.
        asyncio.get_running_loop().call_later(1, self._tick)

    async def _settle_internal(self, **options: Any) -> None:
        with suppress(TimeoutError):
            await super()._settle_internal(**{"timeout": _CLICK_WAIT, **options})


class ChannelPage(Preview):
    """A channel as a local web page that shows the card faces and keeps itself up to date."""

    def __init__(
        self, env: simcord.Env, channel: ChannelHandle, viewers: Sequence[Any], locale: str, port: int = 0
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale,
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _AmendedServer(self, port)
        self._media_worker = _QuickDecoder()
        self._images = emoji_images()
        self._calls_shown: dict[str, int] = {}

    def _publish(self, page: _Page, **options: Any) -> None:
        # simcord keeps an uploaded emoji's name and drops its picture.
        for emoji in self.env.backend.application_emojis.values():
            if image := self._images.get(emoji.name):
                self._explicit_assets[f"{CDN_BASE}/emojis/{emoji.id}.png"] = (f"{emoji.id}.png", image)
        self._calls_shown[page.id] = len(self.env.backend.transcript)
        self._advance_presentation_time()
        super()._publish(page, **options)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        if self._calls_shown[page.id] != len(self.env.backend.transcript):
            self._publish(page, reason="refresh")
        return super()._page_payload(page)

    def _authorize_attachment_source(self, page: _Page, source: tuple[Any, ...], digest: str | None) -> None:
        """A picture that a page was shown stays its to fetch, though the next move has replaced it."""

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # simcord refuses whatever is done on a page that is one change behind.
        return await super()._action(
            context_id, {**body, "published_revision": self._get_page(context_id).revision}
        )

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Like Discord, pass on the control that the person saw, and not the one that is in its place now."""
        if "seen" not in body:
            return super()._prepare_action(page, kind, body)
        message = self._target_message(page, int(body["target_id"]))
        return lambda action, cursor: self._run_interaction_action(
            page, action, cursor, _component_interaction(page.viewer, message, body["seen"])
        )


class _AmendedServer(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}{files(__package__).joinpath(addition).read_text('utf-8')}"
        if request.path == "/app.js":
            with speaking(self.preview.locale):
                words = _("That did not reach the bot. Check that the demo is running, and try again.")
            response.text = f"{response.text}notice.textContent = {json.dumps(words)};"
        return response


class _QuickDecoder(MediaWorker):
    """simcord starts a process for each picture, in case it is hostile. These are all the bot's own."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return await asyncio.to_thread(_process_media, blob, media_time)
