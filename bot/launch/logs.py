"""The log, on standard error. Everything passes one formatter, which takes the secrets out."""

import logging
import re
import sys
from collections.abc import Iterable

import aiohttp
import discord

NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)

_SECRETS = (
    r"(?P<kept>/(?:webhooks|interactions)/\d+/)[\w.%-]+",  # an interaction's token, in a URL
    r"aW50ZXJhY3Rpb246[\w-]+",  # the same on its own: it starts with "interaction:" in Base64
    r"(?<=://)[^\s/@]+(?=@)",  # the user and password of a URL
)


def hide_secrets(text: str, secrets: Iterable[str]) -> str:
    return re.sub("|".join([*map(re.escape, secrets), *_SECRETS]), r"\g<kept>[hidden]", text)


class SecretlessFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return hide_secrets(super().format(record), self._secrets)


def _shorten_reconnects(record: logging.LogRecord) -> bool:
    """discord.py logs a whole traceback each time that it tries a dropped connection again."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name in ("discord.client", "discord.shard") and isinstance(error, NETWORK_ERRORS):
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__}: {error})", None
        record.exc_info = None
    return True


def start_logging(*secrets: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SecretlessFormatter(secrets))
    handler.addFilter(_shorten_reconnects)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for ours in "bot", "storage":
        logging.getLogger(ours).setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logging.getLogger("bot").critical("Paizhuo crashed", exc_info=error)
    # The bot has no voice, so the libraries for it are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
