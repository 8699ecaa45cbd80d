"""The real bot in a simulated Discord, on a local web page, with a database that is thrown away."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Paizhuo
from bot.launch.demo.simcord_internals import ChannelPage, LiveEnv, speak, unpaced
from bot.launch.logs import start_logging
from bot.launch.run import run_until_stopped
from bot.settings import BadSettings, Settings, load_settings
from storage.db.database import Database
from storage.db.errors import Unavailable

_PEOPLE = ("Mei", "Jun", "Lan", "Bo")
_TOPICS = {
    "en-US": "Type / below, choose /doudizhu, /guandan, /zhajinhua or /help, and press the arrow.",
    "zh-CN": "在下方输入 /，选择 /doudizhu、/guandan、/zhajinhua 或 /help，再点发送箭头。",
    "zh-TW": "在下方輸入 /，選擇 /doudizhu、/guandan、/zhajinhua 或 /help，再按傳送箭頭。",
}


def run_demo(locale: str, port: int, *, open_browser: bool) -> None:
    start_logging()
    try:
        run_until_stopped(_serve(load_settings().computer_pause, locale, port, open_browser))
    except (BadSettings, Unavailable) as error:
        sys.exit(str(error))


async def _serve(computer_pause: float, locale: str, port: int, open_browser: bool) -> None:
    async with throwaway_bot(computer_pause) as client, _live_page(client, locale, port) as page:
        print(f"Play at {page.url}")
        print('Type /doudizhu there. "Viewing as" takes another seat. Ctrl-C ends the demo.', flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await page.wait_closed()


@asynccontextmanager
async def throwaway_bot(computer_pause: float) -> AsyncIterator[Paizhuo]:
    """A bot that takes nothing from the operator's settings, least of all their database."""
    with TemporaryDirectory(prefix="paizhuo-") as folder:
        url = f"sqlite:///{Path(folder) / 'demo.sqlite3'}"
        settings = Settings.model_construct(database_url=url, computer_pause=computer_pause, shard_count=1)
        database = await Database.open(url)
        try:
            yield unpaced(Paizhuo(settings, database))
        finally:
            await database.close()


@asynccontextmanager
async def _live_page(client: Paizhuo, locale: str, port: int) -> AsyncIterator[ChannelPage]:
    env = LiveEnv(client, settle_timeout=60)
    async with AsyncExitStack() as stack:
        await env.start()
        stack.push_async_callback(env.shutdown)
        speak(env, locale)
        server = env.create_guild("Paizhuo", preferred_locale=locale)
        channel = server.create_text_channel("cards", topic=_TOPICS[locale])
        moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
        people = [
            server.add_member(env.create_user(name), roles=[moderators] if name == _PEOPLE[0] else [])
            for name in _PEOPLE
        ]
        page = ChannelPage(env, channel, people, locale, port)
        try:
            await stack.enter_async_context(page)
        except simcord.SetupError as error:
            raise BadSettings(f"Cannot listen on port {port}. Choose another with --port.") from error
        yield page
