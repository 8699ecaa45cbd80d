"""What the loopback Discord holds: people, servers, channels, messages and interactions."""

from __future__ import annotations

import asyncio
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import orjson
from discord import Permissions
from discord.utils import DISCORD_EPOCH

from tools.testing.fake_discord.limits import Bucket

Json = dict[str, Any]

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
UPLOAD_LIMIT = 10 << 20  # bytes in one file
ROW, BUTTON, SELECT, TEXT = 1, 2, 3, 10
MEMBER_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    send_tts_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    connect=True,
    create_public_threads=True,
    create_private_threads=True,
).value

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - DISCORD_EPOCH) << 22 | next(_serial) & 0x3FFFFF


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


def _nobody(message: Message) -> None:
    pass


@dataclass(slots=True, eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    locale: str = "en-US"
    dm: Channel | None = None
    dms_open: bool = True
    avatar: str | None = None
    sees: Callable[[Message], None] = _nobody  # told of each change to a message that is theirs alone


@dataclass(slots=True, eq=False)
class Role:
    name: str
    position: int
    permissions: int = 0
    managed: bool = False  # by an integration, so that nobody can give it
    id: int = field(default_factory=snowflake)
    holders: set[int] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    channels: list[Channel] = field(default_factory=list)
    has_bot: bool = True
    has_commands: bool = True  # which it can have without the bot
    community_locale: str | None = None  # only a Community can choose one
    roles: list[Role] = field(default_factory=list)  # besides @everyone
    most_threads: int = 1000  # that are not archived
    role_bucket: Bucket = field(default_factory=lambda: Bucket("member roles", 10, 10.0))

    def roles_of(self, user_id: int) -> list[Role]:
        return [role for role in self.roles if user_id in role.holders]


@dataclass(slots=True, eq=False)
class Channel:
    guild: Guild | None
    id: int = field(default_factory=snowflake)
    parent: Channel | None = None  # of a thread
    recipient: User | None = None  # of a DM
    bot_permissions: int = MEMBER_PERMISSIONS
    voice: bool = False
    hidden: bool = False  # a private thread that the bot has not been added to
    name: str = "cards"
    members: set[int] | None = None  # of a private thread that the bot made
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    messages: dict[int, Message] = field(default_factory=dict)  # the newest ones, without the ephemeral
    bucket: Bucket = field(default_factory=lambda: Bucket("channel", 5, 5.0))
    sees: Callable[[Message], None] = _nobody  # told of each change to a public message


@dataclass(slots=True, eq=False)
class Message:
    channel: Channel
    reader: User | None  # None if everyone in the channel can read it
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    layout: str = "[]"  # the components, as JSON: a tenth of the memory that the objects take
    nonce: str | None = None
    attachments: tuple[Json, ...] = ()
    deleted: bool = False
    too_old: bool = False  # to be edited once more

    def screen(self) -> Screen:
        return Screen.of(self.content, orjson.loads(self.layout))


@dataclass(frozen=True, slots=True)
class Screen:
    """A message as its reader meets it."""

    text: str
    buttons: list[Json]  # those that can be pressed
    selects: list[Json]

    @classmethod
    def of(cls, content: str, components: list[Json]) -> Screen:
        parts = walk(components)
        usable = [part for part in parts if "custom_id" in part and not part.get("disabled")]
        return cls(
            "\n".join([content, *(part["content"] for part in parts if part["type"] == TEXT)]).strip(),
            [part for part in usable if part["type"] == BUTTON],
            [part for part in usable if part["type"] == SELECT],
        )

    def button(self, label: str) -> Json | None:
        """The first button whose label begins so."""
        return next((button for button in self.buttons if button.get("label", "").startswith(label)), None)


NOTHING = Screen("", [], [])


def walk(components: list[Json]) -> list[Json]:
    parts = []
    for component in components:
        parts.append(component)
        if "components" in component:
            parts += walk(component["components"])
        if "accessory" in component:
            parts.append(component["accessory"])
    return parts


@dataclass(slots=True, eq=False)
class Interaction:
    user: User
    channel: Channel
    kind: int
    clicked: Message | None
    id: int = field(default_factory=snowflake)
    made_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    answer_type: int | None = None
    original: Message | None = None  # what `@original` means
    follow_ups: dict[int, Message] | None = None
    bucket: Bucket | None = None
    waiter: asyncio.Future[Screen] | None = None
    reply: Screen = NOTHING  # what the first answer showed

    @property
    def token(self) -> str:
        return f"rig-interaction-token-{self.id}"
