"""A message that keeps itself current: only the newest state is sent, and only if it differs."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from typing import NamedTuple

import discord

from bot.content import Content
from bot.delivery.holds import TOO_MANY_OLD_EDITS, TooSoon
from bot.delivery.interaction import Responder
from bot.delivery.rate_limiter import Urgency
from bot.delivery.rest import FAILURES, DiscordRest
from bot.delivery.tokens import Sent, Token
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = (0.5, 1, 2, 4, 8, 15, 30, 60)  # and the last for as long as it takes

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
_TOKEN_IS_SPENT = (10015, 50027, 40094)
_MALFORMED = 50035
_TOO_OLD_OR_ARCHIVED = (TOO_MANY_OLD_EDITS, 50083)


class DeliveryContext(NamedTuple):
    rest: DiscordRest
    tasks: Tasks
    # Around a message's wait for a way to its reader.
    delayed: Callable[[], AbstractAsyncContextManager[object]] = nullcontext
    urgency: Urgency = Urgency.NOW  # of a new message


class Destination:
    """Where a message belongs. As it stands, nowhere: subclasses say how it can be reached."""

    private = False
    urgency = Urgency.LATER  # of an edit

    def channel_id(self) -> int | None:
        """The channel through which the bot may post and edit it."""
        return None

    def token(self) -> Token | None:
        """One that may post it."""
        return None

    async def prepare(self) -> None:
        """Runs before it is posted."""

    def changed(self, message: "LiveMessage") -> None:
        """It has a new id, or has lost its id or its token."""

    def refused(self, error: discord.HTTPException) -> None:
        """Discord turned a call down in a way that trying again would not mend."""


class Whereabouts(NamedTuple):
    """All that another process needs to go on editing a message."""

    id: int | None
    sent: Sent | None
    nonce: str


class _Nowhere(Destination):
    def __init__(self, private: bool) -> None:
        self.private = private


class LiveMessage:
    def __init__(
        self,
        delivery: DeliveryContext,
        destination: Destination,
        render: Callable[[], Content | None],
        message_id: int | None = None,
    ) -> None:
        """While `render` gives None, the message should not exist."""
        self.id = message_id
        self._rest, self._tasks, self._delayed, self._urgency = delivery
        self._destination = destination
        self._render = render
        self._sent: Sent | None = None
        self._shown: Content | None = None  # None also when we cannot be sure
        self._concluded = self._retired = False
        self._stale = False
        self._task: asyncio.Task[None] | None = None
        self._queueing = False
        self._writers = 0
        self._crossed = False
        self._failures = 0
        self._next_try: asyncio.TimerHandle | None = None
        self._nonce = ""  # of a try at posting it, which may have landed unheard

    @property
    def editable(self) -> bool:
        return bool(self._by_token or (self.id and self._destination.channel_id()))

    @property
    def token_channel_id(self) -> int | None:
        """Where it is, if a request posted it."""
        return self._sent.token.channel_id if self._sent else None

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.id, self._by_token, self._nonce)

    def take_over(self, whereabouts: Whereabouts) -> None:
        self._adopt(whereabouts.id, whereabouts.sent)
        self._nonce = whereabouts.nonce

    def refresh(self) -> None:
        self._stale = True
        if not self._task and not self._writers:
            self._task = self._tasks.run(self._catch_up())

    def conclude(self, last_words: Content | None) -> None:
        """Have it say this for good, or with None take it away."""
        self._render, self._concluded = lambda: last_words, True
        self.refresh()

    def retire(self, last_words: Content | None) -> None:
        """Conclude it, but never post it if it is not there."""
        self._retired = True
        if not self.editable:
            self._leave_queue()
        self.conclude(last_words)

    def vanish(self) -> None:
        """Somebody deleted it."""
        self._forget()
        self.refresh()

    async def settled(self, seconds: float) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def answer(self, click: Responder) -> None:
        """Reply to a click on this message by bringing it up to date, which also renews its token."""
        content = self._render()
        other = self._copy() if self.id not in (None, click.origin.message_id) else None
        await self._reply(content, click.update(content) if content else click.acknowledge())
        if other:
            other.retire(None)

    async def post(self, request: Responder) -> None:
        """Reply with this message afresh, and take the old copy away."""
        if self._writers:
            if request.origin.message_id:
                await request.acknowledge()  # a follow-up may be waiting for this very answer
            await self.settled(1)  # or a copy that is being posted right now would be orphaned
            if self._sent and self._sent.token is request.token:
                return self.refresh()
        if content := self._render():
            old = self._copy()
            await self._reply(content, request.send(content, self._destination.private))
            old.retire(None)
        return None

    async def _reply(self, content: Content | None, sending: Awaitable[Sent]) -> None:
        self._leave_queue()  # for the channel, which a new token makes needless
        self._stale = False
        try:
            with self._writing(content):
                sent = await sending
                self._adopt(sent.message_id, sent)
        finally:
            if self._stale or self._shown is None or self._concluded:
                self.refresh()

    def _leave_queue(self) -> None:
        if self._task and self._queueing:
            self._task.cancel()
            self._task = None

    async def _catch_up(self) -> None:
        try:
            while self._stale and not self._writers:
                self._stale = False
                await self._deliver()
            self._failures, self._next_try = 0, None
            self._let_go_if_done()
        except FAILURES as error:
            self._retry(error)
        finally:
            if self._task is asyncio.current_task():
                self._task = None

    def _let_go_if_done(self) -> None:
        """A destination leads back to its message. So old a cycle would wait hours for Python's collector."""
        if self._concluded and not self._writers:
            self._destination = _Nowhere(self._destination.private)

    async def _deliver(self) -> None:
        target = self.id
        try:
            if not self._by_token and self._owes(self._render()):
                async with self._waiting():
                    await self._find_a_way()
            if not self._writers and self._owes(content := self._render()):
                target = self.id
                await (self._post(content) if content and not self.editable else self._rewrite(content))
        except TooSoon as held:
            self._stale = True
            async with self._waiting():
                await self._queue(asyncio.sleep(held.seconds))
        except discord.HTTPException as error:
            if (error.status == 429 or error.status >= 500) and error.code != TOO_MANY_OLD_EDITS:
                raise
            if target == self.id:
                self._mend(error)

    def _waiting(self) -> AbstractAsyncContextManager[object]:
        return nullcontext() if self._retired else self._delayed()

    def _owes(self, content: Content | None) -> bool:
        if self.editable:
            return content is None or content != self._shown
        return content is not None and not self._retired

    async def _find_a_way(self) -> None:
        if not self.editable:
            await self._destination.prepare()
        if self._needs_channel():
            urgency = self._destination.urgency if self.editable else self._urgency
            await self._queue(self._rest.limiter.wait(urgency, self._needs_channel))

    def _needs_channel(self) -> bool:
        no_other_way = not self._by_token and (self.editable or not self._destination.token())
        return bool(self._destination.channel_id()) and no_other_way and self._owes(self._render())

    async def _queue(self, wait: Awaitable[None]) -> None:
        self._queueing = True
        try:
            await wait
        finally:
            self._queueing = False

    async def _rewrite(self, content: Content | None) -> None:
        with self._writing(content):
            if sent := self._by_token:
                with _spending(sent.token):
                    message_id = None if sent.original else sent.message_id
                    await self._rest.rewrite_by_token(sent.token.secret, message_id, content)
            elif self.id and (channel_id := self._destination.channel_id()):
                await self._rest.rewrite(channel_id, self.id, content)
        if content is None:
            self._forget()

    async def _post(self, content: Content) -> None:
        token, channel_id = self._destination.token(), self._destination.channel_id()
        if token and channel_id and token.on_private_message:
            # A follow-up is shown as a reply to the message that was clicked, which others cannot see.
            with suppress(TooSoon, discord.Forbidden):
                if self._rest.has_calls_to_spare(channel_id):
                    await self._rest.limiter.wait()
                    return await self._send(channel_id, content)
        if token:
            with self._writing(content), _spending(token):
                sent = await token.follow_up(self._rest, content, self._destination.private)
                self._adopt(sent.message_id, sent)
        elif channel_id:
            await self._send(channel_id, content)
        return None

    async def _send(self, channel_id: int, content: Content) -> None:
        tried_before, self._nonce = bool(self._nonce), self._nonce or secrets.token_hex(8)
        with self._writing(content):
            self._adopt(await self._rest.send(channel_id, content, self._nonce), None)
        if tried_before:  # Discord may have answered with the earlier message, as it was
            self._shown, self._stale = None, True

    def _mend(self, error: discord.HTTPException) -> None:
        if error.code == UNKNOWN_MESSAGE:
            self._forget()
        elif error.code in _TOO_OLD_OR_ARCHIVED and self.id:
            if not self._retired:
                self._tasks.run(self._then_remove(self._copy()))
            self._forget()  # a new message may be edited again, and wakes its thread
        elif error.code in _TOKEN_IS_SPENT:
            self._destination.changed(self)
        else:
            log.log(logging.ERROR if error.code == _MALFORMED else logging.INFO, "Message refused: %s", error)
            self._sent = None
            self._destination.refused(error)
            return
        self._stale = True

    async def _then_remove(self, old: "LiveMessage") -> None:
        await self.settled(RETRY_SECONDS[-1])
        old.retire(None)

    def _retry(self, error: Exception) -> None:
        if not self._failures:
            log.warning("A message is behind: %s", str(error) or type(error).__name__)
        if self._next_try:
            self._next_try.cancel()
        seconds = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._next_try = asyncio.get_running_loop().call_later(seconds, self.refresh)
        self._failures += 1

    @contextmanager
    def _writing(self, content: Content | None) -> Iterator[None]:
        """Two writes in flight may land in either order, and then what shows is unknown."""
        self._crossed = self._writers > 0
        self._writers += 1
        self._shown = None
        try:
            yield
            self._shown = None if self._crossed else content
            self._stale |= self._crossed
        finally:
            self._writers -= 1

    @property
    def _by_token(self) -> Sent | None:
        return self._sent if self._sent and self._sent.token.alive else None

    def _adopt(self, message_id: int | None, sent: Sent | None) -> None:
        self._sent = sent
        if message_id != self.id:
            self.id, self._nonce = message_id, ""
            self._destination.changed(self)

    def _forget(self) -> None:
        self._shown = None
        self._adopt(None, None)

    def _copy(self) -> "LiveMessage":
        copy = LiveMessage(DeliveryContext(self._rest, self._tasks), self._destination, lambda: None, self.id)
        copy._sent = self._sent
        return copy


@contextmanager
def _spending(token: Token) -> Iterator[None]:
    """Discord restricts a bot that goes on using a dead token."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code in _TOKEN_IS_SPENT:
            token.expire()
        raise
