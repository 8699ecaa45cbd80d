"""The report, printed a step at a time. Every line has its secrets taken out."""

import re
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import discord

from bot.delivery.discord_internals import api_host
from bot.delivery.holds import TooSoon
from bot.delivery.rest import FAILURES
from bot.launch.first_run import REFUSED_TOKEN
from bot.launch.logs import hide_secrets
from bot.settings import BadSettings
from storage.db.errors import Unavailable

OK, WARNING, FAILED = "ok", "warning", "FAILED"

_OUR_FAULT = "This is a fault in Paizhuo: please report it, with all of this."
_BY_CODE = {
    10003: "There is no such channel. Right-click the channel, and choose Copy Link.",
    30008: "The application has as many emojis as Discord allows. Delete some in the portal, under Emojis.",
    40333: "Cloudflare blocks this machine. Check any proxy, or try from another network.",
    50001: "The bot is not in that server, or lacks View Channel there. It prints its invite as it starts.",
    50013: "Grant the bot the permissions that are named above.",
    160006: "The server has as many active threads as Discord allows. Close some.",
    200000: "The server's AutoMod blocked it. Exempt the bot's role.",
    400001: "Discord has limited uploads in this server. Turn pictures off there in /admin settings.",
}


class Mendable(Exception):
    """Its text says what is wrong, and what to do."""


class CannotGoOn(Exception):
    """A step has failed on which the rest depend."""


@dataclass
class Step:
    claim: str
    warnings: list[str] = field(default_factory=list)
    error: Exception | None = None


class Report:
    def __init__(self) -> None:
        self.secrets: list[str] = []
        self.verdicts: Counter[str] = Counter()

    @contextmanager
    def step(self, claim: str, essential: bool = False) -> Iterator[Step]:
        """Times the block, and prints what came of it. An error goes no further, unless it is `essential`."""
        step, began = Step(claim), time.monotonic()
        try:
            yield step
        except Exception as error:
            step.error = error
        verdict = FAILED if step.error else WARNING if step.warnings else OK
        self.verdicts[verdict] += 1
        self.say(f"{verdict:8}{time.monotonic() - began:5.2f} s  {step.claim}")
        for remark in [*(_explained(step.error) if step.error else ()), *step.warnings]:
            self.say(" " * 19 + " ".join(remark.split()))
        if step.error and essential:
            raise CannotGoOn

    def say(self, line: str) -> None:
        line = re.sub(rf"{re.escape(str(Path.home()))}(?=[/\\]\S)", "~", line)  # it holds the user's name
        print(hide_secrets(line, self.secrets), flush=True)


def _explained(error: Exception) -> Iterable[str]:
    """What happened, and what to do."""
    match error:
        case Mendable() | BadSettings() | Unavailable():
            return [str(error)]
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return [REFUSED_TOKEN]
        case TooSoon() | discord.HTTPException(status=429):
            told = str(error) if isinstance(error, TooSoon) else "Discord has blocked this address for now"
            return [f"{told}.", "Try again later. Other bots at the same address may be the cause."]
        case discord.HTTPException():
            said = f"Discord answered HTTP {error.status}, code {error.code}: {error.text[:400]}"
            usual = (
                "Discord or a proxy is in trouble. Try again later." if error.status >= 500 else _OUR_FAULT
            )
            return [said, _BY_CODE.get(error.code, usual)]
        case _ if isinstance(error, FAILURES):
            said = f"{type(error).__name__}: {error}" if str(error) else "No answer came in time."
            return [said, f"Check the network, and any firewall or proxy on the way to {api_host()}."]
    place = traceback.extract_tb(error.__traceback__)[-1]
    return [f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}: {error}", _OUR_FAULT]
