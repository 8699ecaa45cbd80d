"""A request at a table: do the thing, then answer with whichever message it concerns."""

from collections.abc import Awaitable
from typing import Self

from bot.app import App
from bot.commands.framework.dispatch import storage_refusing
from bot.commands.reasons import CommandReason
from bot.delivery.interaction import InteractionData, Responder
from bot.delivery.permissions import Lacking, thread_obstacle
from bot.messages.kit.components import note
from bot.messages.refusals import explain
from bot.messages.table.drawing import Drawing
from bot.messages.table.panel import Extras
from bot.presenters.table import TablePresenter
from bot.tables.people import Member
from bot.tables.reasons import TableReason
from bot.tables.table import Venue
from engine.game import AnyGame, RuleValue
from engine.refusal import Refusal


class TableRequest:
    def __init__(self, request: Responder, presenter: TablePresenter) -> None:
        self.request = request
        self.presenter = presenter
        self.runner = presenter.runner
        self.user_id = request.origin.user_id
        presenter.remember_interaction(request)

    @classmethod
    def to_table(cls, app: App, request: Responder, table_id: int) -> Self:
        presenter = app.presenters.get(table_id)
        if presenter is None or request.origin.guild_id not in (None, presenter.table.venue.guild_id):
            raise Refusal(TableReason.TABLE_CLOSED)
        return cls(request, presenter)

    @classmethod
    def to_own_table(cls, app: App, request: Responder) -> Self:
        if not (presenter := app.presenters.of_player(request.origin.guild_id or 0, request.origin.user_id)):
            raise Refusal(CommandReason.NO_TABLE)
        return cls(request, presenter)

    async def do(self, act: Awaitable[object], draft: str = "") -> None:
        request, presenter = self.request, self.presenter
        # Taken first, because a deal replaces both, and the click is still owed its answer.
        message, panel, clicked = presenter.message, presenter.panel(self.user_id), request.origin.message_id
        refusal = await _attempt(act)
        current = presenter.panel(self.user_id)
        if (
            refusal and refusal.reason is not TableReason.ALREADY_DEALT
        ):  # which is what a double click comes to
            if current and (not clicked or request.origin.on_private_message):
                await current.reply(request, Extras(draft, self._explain(refusal)), in_place=True)
            else:
                await request.send(note(self._explain(refusal)))
        elif clicked and clicked == message.id:
            await message.answer(request)
        elif panel and (request.origin.on_private_message or not clicked or refusal):
            await panel.reply(request, Extras(draft), in_place=refusal is None or panel is not current)
        # Whatever was or was not said, a token that is never answered could not bring the cards.
        await request.acknowledge()

    async def show_panel(
        self, draft: str = "", notice: str = "", insist: bool = True, in_place: bool = True
    ) -> None:
        self.presenter.remember_interaction(self.request)
        if not (panel := self.presenter.panel(self.user_id)) or not self.runner.table.seat_of(self.user_id):
            raise Refusal(TableReason.NOT_SEATED)
        await panel.reply(self.request, Extras(draft, notice), in_place, insist)

    def drawing(self) -> Drawing:
        return self.presenter.context.drawing(self.runner.snapshot(self.user_id))

    def _explain(self, refusal: Refusal) -> str:
        drawing = self.drawing()
        return drawing.ui.refusal(drawing.seats, refusal) or explain(refusal)


async def open_table(app: App, request: Responder, game: AnyGame, **options: RuleValue | None) -> None:
    origin = request.origin
    require_table_permissions(origin)
    choices = {name: value for name, value in options.items() if value is not None}
    own_thread = _gets_thread(app, origin)
    runner = await app.tables.open(origin.id, venue_of(origin), game, member_of(origin), choices, own_thread)
    await _show_new_table(app, TableRequest.to_table(app, request, runner.table.id))


async def take_any_seat(app: App, request: Responder, game: AnyGame, mode: str) -> None:
    origin = request.origin
    if origin.guild_id is None:
        raise Refusal(TableReason.NOT_IN_SERVER)
    require_table_permissions(origin)
    own_thread = _gets_thread(app, origin)
    runner = await app.tables.quick_seat(
        origin.id, venue_of(origin), game, mode, member_of(origin), own_thread
    )
    at = TableRequest.to_table(app, request, runner.table.id)
    await (_show_new_table(app, at) if runner.table.id == origin.id else at.show_panel(in_place=False))


async def _show_new_table(app: App, at: TableRequest) -> None:
    request = at.request
    if at.runner.table.own_thread:
        return await at.presenter.thread.open(request)
    await at.presenter.message.post(request)
    if _wants_thread(app, request.origin):
        await request.send(note(thread_obstacle(request.origin.granted)))
    return None


def _wants_thread(app: App, origin: InteractionData) -> bool:
    return origin.in_text_channel and app.server_settings.of(origin.guild_id or 0).table_threads


def _gets_thread(app: App, origin: InteractionData) -> bool:
    return _wants_thread(app, origin) and not thread_obstacle(origin.granted)


def require_table_permissions(origin: InteractionData) -> None:
    if origin.obstacle:
        raise Lacking(origin.obstacle)


def venue_of(origin: InteractionData) -> Venue:
    return Venue(origin.guild_id or 0, origin.channel_id, origin.parent_id, origin.guild_locale)


def member_of(origin: InteractionData, guild_id: int | None = None) -> Member:
    """A click in a DM has no server of its own, and is given that of its table."""
    return Member(guild_id or origin.guild_id or 0, origin.user_id, origin.user_name, origin.locale)


async def _attempt(act: Awaitable[object]) -> Refusal | None:
    try:
        with storage_refusing():
            await act
    except Refusal as refusal:
        return refusal
    return None
