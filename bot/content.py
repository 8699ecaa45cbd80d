"""What drawing hands to delivery."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import orjson

Part: TypeAlias = dict[str, Any]


class Upload(NamedTuple):
    name: str
    data: bytes


class Content(NamedTuple):
    """All of one message."""

    layout: bytes  # its parts as JSON, which is quick to compare and takes a tenth of their memory
    uploads: Sequence[Upload] = ()
    pings: Sequence[int] = ()  # the only people whom it may ping
    spoken: str = ""  # if set, the message is this plain text, read aloud

    @classmethod
    def of(cls, *parts: Part) -> "Content":
        return cls(bytes(memoryview(orjson.dumps(parts))))  # a copy, without the room that orjson leaves

    @property
    def parts(self) -> list[Part]:
        parts: list[Part] = orjson.loads(self.layout)
        return parts
