"""`/admin tables` and `/admin remove`: void a hand, or free a seat."""

from bot.commands.admin import members
from bot.commands.admin.moderator import Moderator, admin, moderated
from bot.commands.framework.dispatch import served
from bot.commands.reasons import CommandReason
from bot.locales import N_, _
from bot.messages.admin import tables as shown
from bot.services.paging import Page
from bot.tables.people import Person
from bot.tables.reasons import TableReason
from bot.tables.runner import TableRunner
from bot.tables.snapshot import Snapshot
from bot.tables.table import Table
from engine.refusal import Refusal

TABLES_ON_A_PAGE = 5

_MOVED_ON = N_("⚠️ The table has moved on, so nothing was done.")


@admin.command(name="tables", description="See the open tables, void a hand or remove a player")
@served
@moderated
async def tables_command(mod: Moderator) -> None:
    runners = mod.app.tables.in_server(mod.guild_id)
    await (show_table(mod, runners[0].table.id) if len(runners) == 1 else list_tables(mod, 0))


async def list_tables(mod: Moderator, number: int, *, notice: str = "") -> None:
    tables = [runner.snapshot() for runner in mod.app.tables.in_server(mod.guild_id)]
    tables.sort(key=shown.longest_wait_first)
    page = Page.near(number, TABLES_ON_A_PAGE, len(tables))
    listed = tables[page.skip :][: page.size]
    await mod.request.show(
        shown.table_list(listed, page, mod.app.games, mod.app.faces, mod.receipt or notice)
    )


async def show_table(mod: Moderator, table_id: int) -> None:
    try:
        table = _runner(mod, table_id).snapshot()
    except Refusal:
        await list_tables(mod, 0, notice=_("That table has closed."))
    else:
        await mod.request.show(
            shown.table_card(table, mod.user_id, mod.app.games, mod.app.faces, mod.receipt)
        )


async def ask_to_void(mod: Moderator, table_id: int, *, notice: str = "") -> None:
    table = _runner(mod, table_id).snapshot()
    _check_impartial(mod, table)
    await mod.request.show(shown.void_question(table, mod.app.games, notice))


async def void(mod: Moderator, table_id: int, hand_id: int) -> None:
    try:
        await mod.app.moderation.void(mod.trail, _runner(mod, table_id), hand_id)
    except Refusal as refusal:
        if refusal.reason is not TableReason.STALE:
            raise
        return await ask_to_void(mod, table_id, notice=_(_MOVED_ON))
    return await list_tables(mod, 0)


async def ask_to_remove(mod: Moderator, table_id: int, account_id: int, *, notice: str = "") -> None:
    runner = _runner(mod, table_id)
    _check_impartial(mod, table := runner.snapshot())
    await mod.request.show(
        shown.remove_question(table, _seated(runner.table, account_id), mod.app.games, notice)
    )


async def remove(mod: Moderator, table_id: int, account_id: int, hand_id: int = 0) -> None:
    """`hand_id` is the hand that the moderator was asked about, or 0 if there was none."""
    runner = _runner(mod, table_id)
    account = await members.numbered(mod, _seated(runner.table, account_id).account_id)
    try:
        await mod.app.moderation.unseat(mod.trail, runner, account, mod.request.origin.id, hand_id)
    except Refusal as refusal:
        if refusal.reason is not TableReason.STALE:
            raise
        return await ask_to_remove(mod, table_id, account_id, notice=_(_MOVED_ON))
    return await show_table(mod, table_id)


def _runner(mod: Moderator, table_id: int) -> TableRunner:
    runner = mod.app.tables.get(table_id)
    if runner is None or runner.table.venue.guild_id != mod.guild_id:
        raise Refusal(TableReason.TABLE_CLOSED)
    return runner


def _seated(table: Table, account_id: int) -> Person:
    if not (person := next((who for who in table.people if who.account_id == account_id), None)):
        raise Refusal(CommandReason.PLAYER_LEFT)
    return person


def _check_impartial(mod: Moderator, table: Snapshot) -> None:
    """Taking an opponent out of a hand would settle it as surely as voiding it."""
    if shown.plays_in(table, mod.user_id):
        raise Refusal(TableReason.OWN_HAND)


CONTROLS = {
    "admin-tables": list_tables,
    "admin-table": show_table,
    "admin-ask-void": ask_to_void,
    "admin-void": void,
    "admin-ask-remove": ask_to_remove,
    "admin-remove": remove,
}
