"""Every command and click comes through here: once, in its reader's language, and always answered."""

import functools
import inspect
import logging
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Concatenate, ParamSpec, TypeAlias

import discord
from discord import app_commands

from bot.app import App
from bot.commands.reasons import CommandReason
from bot.delivery.interaction import InteractionData, Responder
from bot.delivery.permissions import Lacking
from bot.delivery.rest import FAILURES
from bot.locales import _, speaking
from bot.messages.kit.components import note
from bot.messages.refusals import explain
from bot.tables.people import Member
from engine.refusal import Refusal
from storage.db.errors import Unavailable

log = logging.getLogger(__name__)

SECONDS_BEFORE_STALLING = 1.5  # of the three that Discord allows
MOST_AT_ONCE = 4  # from one person
INTERACTIONS_REMEMBERED = 20_000

Options = ParamSpec("Options")
Handler: TypeAlias = Callable[Concatenate[App, Responder, Options], Awaitable[None]]
Commands: TypeAlias = list[app_commands.Command[Any, ..., None] | app_commands.Group]
Controls: TypeAlias = dict[str, Handler[...]]  # by the verb that starts a control's id


class Dispatcher:
    def __init__(self, app: App) -> None:
        self.app = app
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._busy: Counter[int] = Counter()

    async def serve(self, origin: InteractionData, handle: Handler[[]], about: int | None = None) -> None:
        """`about` is the server that a click in a DM concerns, if its control says."""
        if self._is_repeat(origin.id):
            return
        request = Responder(origin, self.app.rest)
        stall = self.app.tasks.later(SECONDS_BEFORE_STALLING, lambda: _stall(request))
        self._busy[origin.user_id] += 1
        try:
            too_fast = self._busy[origin.user_id] > MOST_AT_ONCE
            with speaking(await language_of(self.app, origin, about)):
                await self._answer(request, _too_fast if too_fast else handle)
        except FAILURES as error:
            log.warning("An answer did not reach Discord: %s", str(error) or type(error).__name__)
        finally:
            self._busy[origin.user_id] -= 1
            if not self._busy[origin.user_id]:
                del self._busy[origin.user_id]
            stall.cancel()
            request.finish()

    async def _answer(self, request: Responder, handle: Handler[[]]) -> None:
        try:
            with storage_refusing():
                await handle(self.app, request)
        except Refusal as refusal:
            await request.send(note(explain(refusal)))
        except Lacking as lacking:
            await request.send(note(str(lacking)))
        except FAILURES:
            raise
        except Exception:
            log.exception("A request failed")
            await request.send(note(_("Something went wrong on my side. Please try again.")))

    def _is_repeat(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > INTERACTIONS_REMEMBERED:
            self._seen.popitem(last=False)
        return False


def served(
    handle: Handler[Options],
) -> Callable[Concatenate[discord.Interaction[Any], Options], Coroutine[Any, Any, None]]:
    """Turns `handle(app, request, **options)` into the callback of a slash command."""

    @functools.wraps(handle)
    async def callback(
        interaction: discord.Interaction[Any], /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        dispatcher: Dispatcher = interaction.client.dispatcher
        origin = InteractionData.of(interaction)
        await dispatcher.app.tasks.run(
            dispatcher.serve(origin, lambda app, request: handle(app, request, *args, **options))
        )

    # discord.py reads the options from the signature, after one parameter that it takes for the interaction.
    signature = inspect.signature(handle)
    callback.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])  # type: ignore[attr-defined]
    return callback


@contextmanager
def storage_refusing() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        log.warning("%s", error)
        raise Refusal(CommandReason.UNAVAILABLE) from None


async def language_of(app: App, origin: InteractionData, about: int | None = None) -> str:
    with suppress(Unavailable):
        if origin.guild_id:
            member = Member(origin.guild_id, origin.user_id, origin.user_name, origin.locale)
            return (await app.players.recognise(member)).language or origin.locale
        if about:
            return (await app.players.preferences(about, origin.user_id)).language or origin.locale
        return (await app.owners.preferences_in_dms(origin.user_id)).language or origin.locale
    return origin.locale


async def _stall(request: Responder) -> None:
    with suppress(*FAILURES):
        await request.acknowledge()


async def _too_fast(app: App, request: Responder) -> None:
    await (
        request.acknowledge() if request.origin.message_id else request.send(note(_("One moment, please.")))
    )
