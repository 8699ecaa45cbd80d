"""One hand's public message. It waits for its picture, so that the two never disagree; nothing else does."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.content import Content
from bot.delivery.live_message import Destination, LiveMessage
from bot.locales import speaking
from bot.messages.images.table import Setting
from bot.messages.table import public
from bot.presenters.context import PresenterContext
from bot.tables.snapshot import Snapshot
from engine.game import AnyPublicView

SECONDS_TO_WAIT_FOR_PICTURE = 1


class Subject(NamedTuple):
    """All that the message says."""

    table: Snapshot
    language: str
    setting: Setting | None  # None for a table in text

    @property
    def frame(self) -> tuple[Setting, AnyPublicView] | None:
        return (self.setting, self.table.hand.public) if self.setting and self.table.hand else None


class PublicMessage:
    def __init__(
        self,
        context: PresenterContext,
        destination: Destination,
        subject: Callable[[], Subject],
        message_id: int | None,
    ) -> None:
        self.live = LiveMessage(context.delivery, destination, self._render, message_id)
        self._context = context
        self._subject = subject
        self._painted: tuple[object, bytes | None] = None, None  # a frame, and its picture if it could be had
        self._painting: asyncio.Task[None] | None = None
        self._shown: tuple[Subject, Content] | None = None

    def refresh(self) -> None:
        if self._has_picture(self._subject()):
            self.live.refresh()

    async def painted(self) -> None:
        if not self._has_picture(self._subject()) and self._painting:
            await asyncio.wait([self._painting], timeout=SECONDS_TO_WAIT_FOR_PICTURE)

    def end(self, subject: Subject, end: Callable[[Content], None]) -> None:
        """Have it say this for good, by one of its `live` message's ways of ending."""

        async def finish() -> None:
            await self.painted()
            end(self._draw(subject))

        self._subject = lambda: subject
        if self._has_picture(subject):
            end(self._draw(subject))
        else:
            self._context.delivery.tasks.run(finish())

    def _render(self) -> Content:
        ready = self._has_picture(subject := self._subject())
        if not self._shown or (ready and self._shown[0] is not subject):
            self._shown = subject, self._draw(subject)
        return self._shown[1]

    def _draw(self, subject: Subject) -> Content:
        frame, image = self._painted
        with speaking(subject.language):
            return public.table_message(
                self._context.drawing(subject.table, image if frame == subject.frame else None)
            )

    def _has_picture(self, subject: Subject) -> bool:
        """Or needs none. If not, it is on its way."""
        if (frame := subject.frame) in (None, self._painted[0]):
            return True
        if self._painting:
            return False
        if not self._context.painter.accepts():
            self._painted = frame, None
            return True
        self._painting = self._context.delivery.tasks.run(self._paint())
        return False

    async def _paint(self) -> None:
        """One frame at a time, the newest. Each goes out, so that a fast table is not left behind."""
        try:
            subject = self._subject()
            if frame := subject.frame:
                draw = partial(self._context.games[subject.table.game_name].draw, *frame)
                self._painted = frame, await self._context.painter.draw(draw)
            self._shown = subject, self._draw(subject)
        finally:
            self._painting = None
        self.live.refresh()
