"""Discord's 429s: which calls have been told to wait, and until when.

discord.py would sleep through one inside the call. Cancelled there, it forgets the wait, or after a global
limit blocks every later call for good. So the bot's own calls take the 429 before discord.py sees it.
"""

import asyncio
import time
from collections.abc import Hashable

from bot.delivery.discord_internals import http_error
from bot.delivery.webhooks import Reply

EVERY_CALL, BOT_CALLS = "every call", "calls with the bot's token"

TOO_MANY_OLD_EDITS = 30046
SECONDS_IF_NOT_TOLD = 60


class TooSoon(OSError):
    """Discord has said to wait before this call."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"Discord has asked for a wait of {seconds:.0f} s")
        self.seconds = seconds


class Holds:
    def __init__(self) -> None:
        self._until: dict[Hashable, float] = {}

    def seconds(self, *scopes: Hashable) -> float:
        """The wait that is left for a call that falls in these."""
        now = time.monotonic()
        return max([self._until.get(scope, now) for scope in (EVERY_CALL, *scopes)]) - now

    def add(self, scope: Hashable, seconds: float) -> None:
        now = time.monotonic()
        self._until = {held: until for held, until in self._until.items() if until > now}
        self._until[scope] = max(self._until.get(scope, now), now + seconds)

    async def wait(self, *scopes: Hashable, at_most: float) -> None:
        while self._until and (seconds := self.seconds(*scopes)) > 0:
            if seconds > at_most:
                raise TooSoon(seconds)
            await asyncio.sleep(max(seconds, 0.01))

    def note_refusal(self, reply: Reply, as_bot: bool, own_scope: Hashable | None) -> None:
        """Note a 429, and end the call with it. One with no scope is discord.py's, which may sleep on it."""
        body, told = reply.json, reply.header("Retry-After") or ""
        seconds = float(body.get("retry_after") or (told if told.isdigit() else SECONDS_IF_NOT_TOLD))
        if not reply.header("Via"):  # a ban, from Cloudflare
            self.add(EVERY_CALL, seconds)
        elif body.get("global"):
            self.add(BOT_CALLS if as_bot else EVERY_CALL, seconds)
        elif body.get("code") == TOO_MANY_OLD_EDITS:
            raise http_error(reply, body)  # a new message gets round it
        elif own_scope:
            self.add(own_scope, seconds)
        if own_scope:
            raise TooSoon(seconds)
