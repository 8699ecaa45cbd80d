"""The doctor's round: this machine first, and then the channel."""

import asyncio
import logging
import os
import platform
import re
import signal
import sys
from importlib.metadata import version
from pathlib import Path

from bot.delivery.discord_internals import point_at
from bot.launch.doctor.report import FAILED, WARNING, CannotGoOn, Mendable, Report
from bot.launch.doctor.visit import visit
from bot.launch.logs import start_logging
from bot.launch.run import run_until_stopped
from bot.settings import TOKEN_NAME, Settings, load_settings
from engine.games import GAMES
from storage.db import migrate
from storage.db.database import Reader, async_url, is_sqlite

# An ID, a mention, or a link to the channel or to a message in it.
_CHANNEL = re.compile(r"(?:\S*/channels/\d+/|#)?(\d{17,19})(?:/\d*)?")


def channel_id_in(typed: str) -> int:
    if not (named := _CHANNEL.fullmatch(typed.strip().strip("<>"))):
        sys.exit("Name the channel by its link or its ID: right-click it in Discord, and choose Copy Link.")
    return int(named[1])


def run_doctor(channel: str) -> None:
    channel_id, report = channel_id_in(channel), Report()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("paizhuo", "discord.py", "numba"))
    report.say(f"{libraries}, Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    ending = " It was interrupted."

    async def work() -> None:
        nonlocal ending
        await visit(report, token, settings.gateway_url, channel_id)
        ending = ""

    try:
        settings, token = _check_this_machine(report)
        if sys.platform != "win32":  # a terminal that is closed must leave nothing behind either
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        run_until_stopped(work())
    except CannotGoOn:
        ending = " The rest was not tried."
    failed, warned = report.verdicts[FAILED], report.verdicts[WARNING]
    report.say(f"Steps: {report.verdicts.total()}. Failed: {failed}. With a warning: {warned}.{ending}")
    sys.exit(1 if failed or ending else 0)


def _check_this_machine(report: Report) -> tuple[Settings, str]:
    with report.step("The settings can be read", essential=True):
        settings = load_settings()
        if not settings.token:
            raise Mendable(f"There is no token. Start the bot once from this folder, or set {TOKEN_NAME}.")
        report.secrets.append(token := settings.token.get_secret_value())
    start_logging(token)
    logging.getLogger("bot").setLevel(logging.WARNING)
    point_at(settings.api_url, settings.gateway_url)
    check_database(report, settings.database_url)
    for name, game in GAMES.items():
        with report.step(f"The {name} computers load"):
            game.computers.warm_up()
    return settings, token


def check_database(report: Report, text: str) -> None:
    """With no lock taken, and nothing made. The bot makes the file, or the tables, at its first start."""

    async def read() -> None:
        async with Reader(url) as reader, reader.read() as db:
            await db.run_sync(migrate.revision_and_newest)

    with report.step("The database can be used"):
        if is_sqlite(url := async_url(text)):
            path = Path(url.database or "")
            folder = next(place for place in path.parents if place.exists())
            if not (folder.is_dir() and all(os.access(at, os.W_OK) for at in (folder, path) if at.exists())):
                raise Mendable(f"This user cannot write {path}. Allow it, or set PAIZHUO_DATABASE_URL.")
            if not path.exists():
                return
        asyncio.run(read())
