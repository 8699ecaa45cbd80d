"""`/play` and `/pass`, for those who would rather type. Each game reads the words in its own way."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.app import App
from bot.commands.framework.dispatch import Commands, language_of, served
from bot.commands.framework.options import MOST_CHOICES
from bot.commands.framework.table_request import TableRequest
from bot.commands.reasons import CommandReason
from bot.delivery.interaction import InteractionData, Responder
from bot.locales import speaking
from bot.tables import playing
from bot.tables.table import Table
from engine.game import AnyAction, AnySeatView
from engine.refusal import Refusal

Own = TypeVar("Own", contravariant=True)


class Typist(Protocol[Own]):
    """One game's reading of typed moves. Any of these may refuse."""

    def question(self, view: Own, typed: str) -> str:
        """The draft of a panel that asks what is meant, or nothing if the words are clear."""

    def play(self, view: Own, typed: str) -> object: ...

    def passing(self, view: Own) -> object: ...

    def completions(self, view: Own, typed: str) -> Mapping[str, str]:
        """Texts that could be sent, each with its label."""


def commands(typists: Mapping[str, Typist[Any]]) -> Commands:
    """`typists` are by the game's name."""

    def typist(table: Table) -> Typist[Any]:
        if table.game_name not in typists:
            raise Refusal(CommandReason.OTHER_GAME)
        return typists[table.game_name]

    @app_commands.command(name="play", description="Dou Dizhu or Guandan: play cards by typing them")
    @app_commands.describe(cards="Such as 33, 10JQKA, 3 to 7 or pair of 9s")
    @served
    async def play_command(app: App, request: Responder, cards: str) -> None:
        at = TableRequest.to_own_table(app, request)
        with suppress(Refusal):  # the move itself will meet it again, and answer with it
            table = at.runner.table
            if draft := typist(table).question(own_view(table, at.user_id), cards):
                return await at.show_panel(draft)
        return await move(at, lambda table: typist(table).play(own_view(table, at.user_id), cards))

    @app_commands.command(name="pass", description="Dou Dizhu or Guandan: pass, or make no bid")
    @served
    async def pass_command(app: App, request: Responder) -> None:
        at = TableRequest.to_own_table(app, request)
        await move(at, lambda table: typist(table).passing(own_view(table, at.user_id)))

    @play_command.autocomplete("cards")
    async def _complete(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
        return await complete(
            interaction, lambda table, user_id: typist(table).completions(own_view(table, user_id), typed)
        )

    return [play_command, pass_command]


def own_view(table: Table, user_id: int) -> AnySeatView:
    return playing.seat_view(table, table.place(user_id))


async def move(at: TableRequest, read: Callable[[Table], object]) -> None:
    """Makes the action that `read` finds, or shows why not on the player's panel."""

    async def attempt() -> None:
        table = at.runner.table
        await at.runner.move(at.user_id, table.decision(at.user_id), AnyAction(read(table)))

    await at.do(attempt())


async def complete(
    interaction: discord.Interaction[Any], offer: Callable[[Table, int], Mapping[str, str]]
) -> list[Choice[str]]:
    """`offer` is given the typist's table and their id."""
    app: App = interaction.client.dispatcher.app
    origin = InteractionData.of(interaction)
    with speaking(await language_of(app, origin)), suppress(Refusal):
        if runner := app.tables.seat_of(origin.guild_id or 0, origin.user_id):
            offered = offer(runner.table, origin.user_id)
            return [Choice(name=name[:100], value=value) for value, name in offered.items()][:MOST_CHOICES]
    return []
