"""The buttons that every table has, and `/quickseat`, `/hand` and `/leave`."""

import re
from functools import partial

from discord import app_commands

from bot.app import App
from bot.commands.framework.dispatch import Commands, Controls, served
from bot.commands.framework.subjects import TableId
from bot.commands.framework.table_request import (
    TableRequest,
    member_of,
    require_table_permissions,
    take_any_seat,
)
from bot.delivery.interaction import Responder
from bot.locales import _
from bot.messages.kit.components import note
from bot.messages.preferences import preferences_card
from bot.messages.table import house_rules, next_deal, quick_chat
from bot.messages.table.panel import Extras, leave_question
from bot.messages.table.rule_menus import RULES_DRAFT, page_of
from bot.tables import arranged, playing, seating
from bot.tables.reasons import TableReason
from bot.tables.table import DecisionId
from engine.refusal import MoveReason, Refusal


@app_commands.command(name="quickseat", description="Take a seat at any table in this channel, or open one")
@app_commands.describe(game="The game to play", mode="Only a table in this mode. If left out, any")
@served
async def quick_seat_command(app: App, request: Responder, game: str, mode: str = "") -> None:
    await quick_seat(app, request, game, mode)


@app_commands.command(name="hand", description="Show your cards, and bring your table back down the channel")
@served
async def hand_command(app: App, request: Responder) -> None:
    at = TableRequest.to_own_table(app, request)
    origin, message = request.origin, at.presenter.message
    if origin.channel_id == at.presenter.table.venue.channel_id and origin.last_message_id != message.id:
        await message.post(request)
    await _show_hand(at)


@app_commands.command(name="leave", description="Give up your seat. A hand in play is finished for you")
@served
async def leave_command(app: App, request: Responder) -> None:
    await leave(app, request, TableRequest.to_own_table(app, request).runner.table.id)


async def quick_seat(app: App, request: Responder, game: str, mode: str = "") -> None:
    if game not in app.games:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    await take_any_seat(app, request, app.games[game].game, mode)


async def join(
    app: App, request: Responder, table_id: TableId, terms: int | None = None, team: int | None = None
) -> None:
    at = TableRequest.to_table(app, request, table_id)
    require_table_permissions(request.origin)
    member = member_of(request.origin, at.runner.table.venue.guild_id)
    await app.tables.join(at.runner, member, request.origin.id, terms, team)
    await at.show_panel(insist=False)


async def change_partners(app: App, request: Responder, table_id: TableId, line_up: int) -> None:
    at = TableRequest.to_table(app, request, table_id)
    await at.do(at.runner.change_partners(at.user_id, line_up))


async def my_hand(app: App, request: Responder, table_id: TableId) -> None:
    await _show_hand(TableRequest.to_table(app, request, table_id))


async def own_hand(app: App, request: Responder) -> None:
    await _show_hand(TableRequest.to_own_table(app, request))


async def _show_hand(at: TableRequest) -> None:
    await at.show_panel(notice=at.request.origin.obstacle)


async def add_computer(app: App, request: Responder, table_id: TableId) -> None:
    at = TableRequest.to_table(app, request, table_id)
    await at.do(at.runner.change_computers(at.user_id, seating.add_computer), RULES_DRAFT)


async def remove_computer(app: App, request: Responder, table_id: TableId) -> None:
    at = TableRequest.to_table(app, request, table_id)
    await at.do(at.runner.change_computers(at.user_id, seating.remove_computer), RULES_DRAFT)


async def choose_rule(app: App, request: Responder, table_id: TableId, name: str) -> None:
    at = TableRequest.to_table(app, request, table_id)
    drawing = at.drawing()
    words = house_rules.on_offer(drawing.table, drawing.ui).get(name)
    value = house_rules.read_choice(words, "".join(request.origin.values)) if words else None
    if value is None:  # the one value that a menu offers besides its own is the one already set
        await at.show_panel(page_of(drawing.ui, name))
    else:
        await at.do(at.runner.choose(at.user_id, name, value), page_of(drawing.ui, name))


async def start(app: App, request: Responder, table_id: TableId, terms: int | None = None) -> None:
    require_table_permissions(request.origin)
    await play_again(app, request, table_id, 0, terms)


async def play_again(
    app: App, request: Responder, table_id: TableId, hand_id: int, terms: int | None = None
) -> None:
    at = TableRequest.to_table(app, request, table_id)
    await at.do(at.runner.ask_for_deal(at.user_id, hand_id, terms, request.origin.id))


async def ready(app: App, request: Responder, table_id: TableId) -> None:
    at = TableRequest.to_table(app, request, table_id)
    if not request.origin.on_private_message and request.origin.message_id != at.presenter.message.id:
        await request.acknowledge()  # before the press takes away the mention that it was made on
    await at.do(at.runner.arrange(partial(arranged.ready, at.user_id)))


async def leave(app: App, request: Responder, table_id: TableId, hand_id: int = 0) -> None:
    """`hand_id` is the hand that they have been asked about, and have agreed to leave."""
    at = TableRequest.to_table(app, request, table_id)
    try:
        await at.runner.leave(at.user_id, request.origin.id, hand_id=hand_id)
    except Refusal as refusal:
        if refusal.reason is not TableReason.STALE:
            raise
        await request.send(leave_question(at.drawing(), at.runner.table.live_hand_id))
    else:
        if at.runner.table.seat_of(at.user_id):
            await at.show_panel()
        elif request.origin.message_id == at.presenter.message.id is not None:
            await at.presenter.message.answer(request)
        elif request.origin.on_private_message and (panel := at.presenter.panel(at.user_id)):
            await panel.reply(request, Extras(), in_place=True)
        else:
            await request.show(note(_("You have left the table.")))


async def stay(app: App, request: Responder, table_id: TableId) -> None:
    await TableRequest.to_table(app, request, table_id).show_panel()


async def act(
    app: App, request: Responder, table_id: TableId, hand_id: int, decision: int, text: str
) -> None:
    at = TableRequest.to_table(app, request, table_id)
    action = at.runner.table.game.read_action(text)
    await at.do(at.runner.move(at.user_id, DecisionId(hand_id, decision), action))


async def act_on_turn(
    app: App, request: Responder, table_id: TableId, hand_id: int, turn: int, text: str
) -> None:
    """A button that the last release drew."""
    at = TableRequest.to_table(app, request, table_id)

    async def move() -> None:
        table = at.runner.table
        decision = playing.decision_on_turn(table, at.user_id, hand_id, turn)
        await at.runner.move(at.user_id, decision, table.game.read_action(text))

    await at.do(move())


async def draft(
    app: App, request: Responder, table_id: TableId, hand_id: int, decision: int, words: str
) -> None:
    at = TableRequest.to_table(app, request, table_id)
    drafted = " ".join((words, *request.origin.values))
    await at.do(at.runner.mark_active(at.user_id, DecisionId(hand_id, decision)), drafted)


async def autopilot(app: App, request: Responder, table_id: TableId, hand_id: int, on: int) -> None:
    at = TableRequest.to_table(app, request, table_id)
    await at.do(at.runner.set_autopilot(at.user_id, hand_id, bool(on)))


async def more(app: App, request: Responder, table_id: TableId) -> None:
    at = TableRequest.to_table(app, request, table_id)
    table, seat = at.runner.snapshot(), at.runner.table.seat_of(at.user_id)
    if not (seat and seat.person):
        raise Refusal(TableReason.NOT_SEATED)
    await request.send(preferences_card(table.venue.guild_id, seat.person.preferences, table))


async def show_seed(app: App, request: Responder, table_id: TableId, seed: str = "", salt: int = 0) -> None:
    """A result's button holds its seed, no secret by then, so it works after the table has closed."""
    if not re.fullmatch("[0-9a-f]*", seed):
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    runner = app.tables.get(table_id)
    await request.send(next_deal.proof(seed, salt, runner.snapshot() if runner else None))


async def say(app: App, request: Responder, table_id: TableId) -> None:
    at, phrase = TableRequest.to_table(app, request, table_id), "".join(request.origin.values)
    if phrase not in quick_chat.PHRASES:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    try:
        await at.runner.remark(at.user_id, phrase)
    finally:
        await request.dismiss()
    if panel := at.presenter.panel(at.user_id):
        panel.redraw()


COMMANDS: Commands = [quick_seat_command, hand_command, leave_command]
CONTROLS: Controls = {
    "quick": quick_seat,
    "join": join,
    "partners": change_partners,
    "hand": my_hand,
    "own-hand": own_hand,
    "add": add_computer,
    "remove": remove_computer,
    "rule": choose_rule,
    "start": start,
    "again": play_again,
    "ready": ready,
    "leave": leave,
    "stay": stay,
    "act": act,
    "move": act_on_turn,
    "seed": show_seed,
    "draft": draft,
    "autopilot": autopilot,
    "more": more,
    "say": say,
}
