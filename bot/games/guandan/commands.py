"""`/guandan`."""

from discord import app_commands

from bot.app import App
from bot.commands.framework.dispatch import served
from bot.commands.framework.options import Stake, TurnSeconds, table_options
from bot.commands.framework.table_request import open_table
from bot.delivery.interaction import Responder
from bot.games.guandan.ui import GuandanUi
from bot.messages.game_ui import any_ui

UI = any_ui(GuandanUi())


@app_commands.command(name="guandan", description="Open a Guandan table: two teams of two, with two decks")
@app_commands.describe(length="How long the match is")
@table_options(UI)
@served
async def guandan_command(
    app: App,
    request: Responder,
    stake: Stake | None = None,
    level: str | None = None,
    length: str | None = None,
    turn_seconds: TurnSeconds | None = None,
) -> None:
    await open_table(
        app, request, UI.game, stake=stake, level=level, length=length, turn_seconds=turn_seconds
    )
