"""What is kept of a request once it has been served: the token that can still post and edit."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, GetPydanticSchema, PlainSerializer
from pydantic_core import core_schema

from bot.content import Content
from bot.delivery.rest import DiscordRest

TOKEN_SECONDS = 14 * 60  # a minute under Discord's 15, for the call to land

# On this process's monotonic clock. It passes to the next process by the date.
_Moment = Annotated[
    float,
    PlainSerializer(lambda moment: moment - time.monotonic() + time.time()),
    AfterValidator(lambda date: time.monotonic() + min(date - time.time(), TOKEN_SECONDS)),
]
_NOT_STORED = GetPydanticSchema(lambda *_: core_schema.any_schema()), Field(exclude=True)


@dataclass(slots=True, eq=False)
class Token:
    secret: str = field(repr=False)
    channel_id: int
    on_private_message: bool
    expires: _Moment
    unanswered: Annotated[asyncio.Event | None, *_NOT_STORED] = None  # until its request has had its reply

    @classmethod
    def issued(cls, secret: str, channel_id: int, on_private_message: bool) -> Self:
        return cls(secret, channel_id, on_private_message, time.monotonic() + TOKEN_SECONDS, asyncio.Event())

    @property
    def alive(self) -> bool:
        return time.monotonic() < self.expires

    def note_answer(self) -> None:
        if self.unanswered:
            self.unanswered.set()
            self.unanswered = None

    def expire(self) -> None:
        self.expires = 0
        self.note_answer()

    async def follow_up(self, rest: DiscordRest, content: Content, private: bool) -> "Sent":
        """Post one more message, after whatever the request's own reply is."""
        if self.unanswered:
            await self.unanswered.wait()
        return Sent(await rest.follow_up(self.secret, content, private), self, original=False)


class Sent(NamedTuple):
    """A message, and the token that can edit it."""

    message_id: int | None
    token: Token
    original: bool


def if_alive(token: Token | None) -> Token | None:
    return token if token and token.alive else None
