"""The application's own emojis."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from http import HTTPStatus

import discord

from bot.delivery.rest import FAILURES

log = logging.getLogger(__name__)


async def emoji_ids(
    client: discord.Client, names: Collection[str], draw: Callable[[], Mapping[str, bytes]] | None
) -> dict[str, int] | None:
    """By name, or None while any is missing. The one process that is given `draw` uploads those."""
    try:
        ids = await (upload_missing(client, names, draw) if draw else _uploaded(client))
    except FAILURES as error:
        log.warning("Cards show as text for now: their faces did not upload (%s)", error)
        return None
    return ids if ids.keys() >= set(names) else None


async def upload_missing(
    client: discord.Client, names: Collection[str], draw: Callable[[], Mapping[str, bytes]]
) -> dict[str, int]:
    ids = await _uploaded(client)
    images: Mapping[str, bytes] = {}
    for name in names:
        if name not in ids:
            images = images or await asyncio.to_thread(draw)
            try:
                ids[name] = (await client.create_application_emoji(name=name, image=images[name])).id
            except discord.HTTPException as error:
                # The bot and `paizhuo doctor` may both be at it.
                if error.status != HTTPStatus.BAD_REQUEST or name not in (ids := await _uploaded(client)):
                    raise
    return ids


async def _uploaded(client: discord.Client) -> dict[str, int]:
    return {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
