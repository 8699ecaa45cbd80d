"""`/zhajinhua`."""

from discord import app_commands

from bot.app import App
from bot.commands.framework.dispatch import Commands, served
from bot.commands.framework.options import Stake, TurnSeconds, table_options
from bot.commands.framework.table_request import open_table
from bot.delivery.interaction import Responder
from bot.games.zhajinhua.ui import ZhaJinHuaUi
from bot.messages.game_ui import any_ui

UI = any_ui(ZhaJinHuaUi())
GAME = UI.game


@app_commands.command(
    name="zhajinhua", description="Open a Zha Jin Hua table: three cards and a bluff, for 2 to 6"
)
@app_commands.describe(
    two_three_five="What a mixed 2-3-5 beats",
    rounds="Rounds of betting before hands are shown",
    bonus="A winner with three of a kind or a straight flush gets a bonus from each player",
)
@table_options(UI)
@served
async def zhajinhua_command(
    app: App,
    request: Responder,
    stake: Stake | None = None,
    level: str | None = None,
    hands: int | None = None,
    two_three_five: str | None = None,
    rounds: app_commands.Range[int, 5, 30] | None = None,
    bonus: bool | None = None,
    turn_seconds: TurnSeconds | None = None,
) -> None:
    await open_table(
        app,
        request,
        GAME,
        stake=stake,
        level=level,
        hands=hands,
        two_three_five=two_three_five,
        rounds=rounds,
        bonus=bonus,
        turn_seconds=turn_seconds,
    )


COMMANDS: Commands = [zhajinhua_command]
