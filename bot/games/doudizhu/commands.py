"""`/doudizhu`, and what `/bid`, `/play` and `/pass` do for those who would rather type."""

from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.app import App
from bot.commands.framework.dispatch import Commands, served
from bot.commands.framework.options import MOST_CHOICES, Stake, TurnSeconds, table_options
from bot.commands.framework.table_request import TableRequest, open_table
from bot.commands.reasons import CommandReason
from bot.delivery.interaction import Responder
from bot.games import typed
from bot.games.doudizhu.panel import picking
from bot.games.doudizhu.ui import DouDizhuUi
from bot.games.doudizhu.words import bid_label, double_label, play_label, play_name
from bot.locales import _
from bot.messages.game_ui import any_ui
from bot.messages.kit.markdown import dots
from bot.tables.table import Table
from engine.doudizhu.actions import (
    Bid,
    PlayCards,
    doubles_open_to,
    legal_actions,
    plays_open_to,
)
from engine.doudizhu.advice.hints import hints
from engine.doudizhu.notation.moves import passing, typed_bid, typed_play
from engine.doudizhu.notation.plays import read_play
from engine.doudizhu.plays.catalogue import Play
from engine.doudizhu.plays.ranks import holds, ranks_of, tally_of
from engine.doudizhu.view import Phase, SeatView
from engine.refusal import Refusal

UI = any_ui(DouDizhuUi())
GAME = UI.game

_DOUBLES = "pass", "double", "super double"


@app_commands.command(name="doudizhu", description="Open a Dou Dizhu table: a landlord against two peasants")
@app_commands.describe(
    bidding="How the landlord is chosen",
    kickers="Which extra cards may go with three or four of a kind",
    doubling="Let each player double in turn, once the bottom cards are shown",
    cap="The highest multiplier",
)
@table_options(UI)
@served
async def doudizhu_command(
    app: App,
    request: Responder,
    mode: str | None = None,
    stake: Stake | None = None,
    level: str | None = None,
    hands: int | None = None,
    bidding: str | None = None,
    kickers: str | None = None,
    doubling: bool | None = None,
    cap: app_commands.Range[int, 1, 1024] | None = None,
    turn_seconds: TurnSeconds | None = None,
) -> None:
    rules = {"mode": mode, "bidding": bidding, "kickers": kickers, "doubling": doubling, "cap": cap}
    await open_table(
        app, request, GAME, stake=stake, level=level, hands=hands, turn_seconds=turn_seconds, **rules
    )


@app_commands.command(name="bid", description="Dou Dizhu: bid to be the landlord")
@app_commands.describe(bid="1, 2, 3, call, grab, double or pass")
@served
async def bid_command(app: App, request: Responder, bid: str) -> None:
    at = TableRequest.to_own_table(app, request)
    await typed.move(at, lambda table: typed_bid(_view(table, at.user_id), bid))


@bid_command.autocomplete("bid")
async def _complete_bid(interaction: discord.Interaction[Any], _typed: str) -> list[Choice[str]]:
    return await typed.complete(interaction, lambda table, user_id: _bids_open(_view(table, user_id)))


def _view(table: Table, user_id: int) -> SeatView:
    if table.game_name != GAME.name:
        raise Refusal(CommandReason.OTHER_GAME)
    return cast(SeatView, typed.own_view(table, user_id))


def _bids_open(view: SeatView) -> dict[str, str]:
    public = view.public
    doubles = {_DOUBLES[each.doubles]: double_label(each.doubles) for each in doubles_open_to(view)}
    if public.phase is not Phase.BIDDING:
        return doubles
    bids = [action.value for action in legal_actions(view) if isinstance(action, Bid)]
    return {str(value): bid_label(public.rules.bidding, public.bids, value) for value in bids}


class DouDizhuTypist:
    play = staticmethod(typed_play)
    passing = staticmethod(passing)

    def question(self, view: SeatView, typed: str) -> str:
        play = typed_play(view, typed)
        return picking(play.cards) if isinstance(play, PlayCards) and play.shape is None else ""

    def completions(self, view: SeatView, typed: str) -> dict[str, str]:
        """Legal plays that hold all the cards typed so far, with those very cards first."""
        if view.public.phase is not Phase.PLAYING:
            return {}
        wild = view.public.wild
        ranks = read_play(typed, ranks_of(view.hand), wild) if typed.strip() else None
        no_play = {"pass": _("Pass")} if view.public.to_beat and not ranks else {}
        if ranks == "":
            return no_play
        if ranks:
            wanted = tally_of(ranks)
            plays = [play for play in plays_open_to(view) if holds(play.tally, wanted)]
            plays.sort(key=lambda play: (len(play.ranks), play.ranks.count(wild) if wild else 0))
        else:
            plays = hints(view)
        # The same cards are one choice, whose shape is asked for once it is sent.
        labels: dict[str, list[Play]] = {}
        for play in plays[: MOST_CHOICES - 1]:
            labels.setdefault(play.ranks, []).append(play)
        return {
            ranks: dots(play_label(ways[0]), " / ".join(map(play_name, ways)))
            for ranks, ways in labels.items()
        } | no_play


COMMANDS: Commands = [doudizhu_command, bid_command]
