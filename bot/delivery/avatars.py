"""People's avatars, fetched in the background and kept only in memory. Nothing ever waits for one."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import TypeAlias

import aiohttp
from PIL import Image, ImageOps

from bot.tasks import Tasks

log = logging.getLogger(__name__)

Fetch: TypeAlias = Callable[[str], Awaitable[bytes]]

CDN = "https://cdn.discordapp.com/"
SIDE = 84  # pixels, which is how large a table shows them
MOST_KEPT = 4096  # at about 4 KB each
MOST_AT_ONCE = 16
MOST_BYTES = 256 * 1024
MOST_PIXELS = 512 * 512
SECONDS_TO_FETCH = 5
SECONDS_TO_RETRY = 600


async def download(url: str) -> bytes:
    """The `Fetch` for a live bot. It stops reading just past the largest file that would be used."""
    body = b""
    async with aiohttp.request("GET", url, allow_redirects=False, raise_for_status=True) as response:
        while len(body) <= MOST_BYTES and (more := await response.content.read(MOST_BYTES)):
            body += more
    return body


class Avatars:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._kept: OrderedDict[str, bytes | float] = OrderedDict()  # an image, or when to try again
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self._tasks = Tasks()

    def get(self, url: str) -> bytes | None:
        """A small square JPEG if it is here. If not, it may be here next time."""
        kept = self._kept.get(url, 0.0)
        if isinstance(kept, bytes):
            self._kept.move_to_end(url)
            return kept
        wanted = url.startswith(CDN) and url not in self._fetching and kept <= _now()
        if wanted and len(self._fetching) < MOST_AT_ONCE:
            self._fetching[url] = self._tasks.run(self._keep(url))
        return None

    def forget(self, url: str) -> None:
        self._kept.pop(url, None)
        if task := self._fetching.pop(url, None):
            task.cancel()

    async def close(self) -> None:
        await self._tasks.stop()

    async def _keep(self, url: str) -> None:
        try:
            async with asyncio.timeout(SECONDS_TO_FETCH):
                file = await self._fetch(url)
            self._kept[url] = await asyncio.to_thread(_thumbnail, file)
        except Exception as error:  # whatever went wrong, the seat shows its number
            log.debug("An avatar could not be used: %s", type(error).__name__)
            self._kept[url] = _now() + SECONDS_TO_RETRY
        del self._fetching[url]
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)


def _now() -> float:
    return asyncio.get_running_loop().time()


def _thumbnail(file: bytes) -> bytes:
    image = Image.open(BytesIO(file), formats=("PNG", "WEBP", "JPEG", "GIF"))
    if len(file) > MOST_BYTES or image.width * image.height > MOST_PIXELS:
        raise ValueError("too large for an avatar")
    fitted = ImageOps.fit(image.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    square = Image.new("RGB", fitted.size, "#4e5058")  # behind any clear parts
    square.paste(fitted, mask=fitted)
    small = BytesIO()
    square.save(small, "JPEG", quality=90)
    return small.getvalue()
