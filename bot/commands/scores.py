"""`/profile`, `/leaderboard` and `/daily`."""

import asyncio
from heapq import nlargest

import discord
from discord import app_commands

from bot.app import App
from bot.commands.framework.dispatch import Commands, Controls, served
from bot.commands.framework.router import chosen_number
from bot.commands.framework.table_request import member_of
from bot.commands.reasons import CommandReason
from bot.content import Upload
from bot.delivery.interaction import Responder
from bot.locales import _
from bot.messages.game_ui import GameUis
from bot.messages.images.rating_chart import chart
from bot.messages.kit.components import note
from bot.messages.kit.markdown import lines, moment, small
from bot.messages.kit.names import safe_name
from bot.messages.scores.leaderboard import ORDERS, leaderboard
from bot.messages.scores.pools import every_pool
from bot.messages.scores.profile import profile
from bot.scores.pools import pool_name
from bot.scores.standings import ratings_so_far
from bot.services import days
from bot.services.scores import Career, Leaderboard
from engine.refusal import MoveReason, Refusal
from storage.standings import LeaderboardKey, Order

MOST_CHARTS = 2  # in a profile, for the pools that were played most


@app_commands.command(name="profile", description="Chips, ratings and record: yours, or another member's")
@app_commands.describe(member="Whose profile to show")
@served
async def profile_command(app: App, request: Responder, member: discord.User | None = None) -> None:
    reader = member_of(request.origin)
    name = member.display_name if member else reader.name
    if member is None or member.id == reader.user_id:
        account = await app.accounts.open(reader)
    elif found := await app.accounts.find(reader.guild_id, member.id):
        account = found
    else:
        raise Refusal(CommandReason.HAS_NOT_PLAYED, name=safe_name(name))
    season = app.server_settings.of(reader.guild_id).season
    careers = await app.scores.careers(account, app.games, season)
    # The figures are worth having even where pictures may not be sent.
    charts = await asyncio.to_thread(charts_of, careers) if request.origin.granted.attach_files else {}
    await request.send(
        profile(app.games, name, account, careers, season, charts, own=account.user_id == reader.user_id)
    )


def charts_of(careers: list[Career]) -> dict[str, Upload]:
    standings = nlargest(
        MOST_CHARTS, (career.all_time.standing for career in careers), lambda each: each.hands
    )
    return {each.game: Upload(f"{each.game}.png", chart(ratings_so_far(each))) for each in standings}


@app_commands.command(name="leaderboard", description="The best players of this server")
@app_commands.describe(
    game="Which game",
    mode="Which mode, since some are rated apart",
    by="What to rank by",
    season="A season's number, or 0 for all time. This season if left out",
)
@app_commands.choices(
    by=[app_commands.Choice(name=label, value=order.value) for order, label in ORDERS.items()],
)
@served
async def leaderboard_command(
    app: App,
    request: Responder,
    game: str | None = None,
    by: str | None = None,
    season: app_commands.Range[int, 0] | None = None,
    mode: str | None = None,
) -> None:
    guild_id = request.origin.guild_id or 0
    settings = app.server_settings.of(guild_id)
    season = settings.season if season is None else min(season, settings.season + 1)
    on_first = sorted(app.games, key=lambda name: name in settings.games_off)
    if mode:
        pool = _pool_of_mode(app.games, game, mode)
    else:
        pool = game or await app.scores.most_played(guild_id, on_first, season)
    await show_board(app, request, pool, by or Order.RATING, season, 0, "")


def _pool_of_mode(games: GameUis, game: str | None, mode: str) -> str:
    """A game that was named and has no such mode shows its own board."""
    for name, ui in games.items():
        if mode in ui.modes and game in (None, name):
            return pool_name(ui.game, mode if mode in ui.game.rated_apart else "")
    return game or ""


async def choose_season(app: App, request: Responder, game: str, order: str) -> None:
    await show_board(app, request, game, order, chosen_number(request.origin), 0, "")


async def show_board(
    app: App, request: Responder, game: str, order: str, season: int, page: int, _way: str
) -> None:
    board = await read_board(app, request, game, order, season, page)
    await request.show(leaderboard(app.games, board, app.server_settings.of(board.key.guild_id).season))


async def read_board(
    app: App, request: Responder, game: str, order: str, season: int, page: int
) -> Leaderboard:
    guild_id = request.origin.guild_id or 0
    season_now = app.server_settings.of(guild_id).season
    if game not in every_pool(app.games) or order not in ORDERS:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    if season > season_now:
        raise Refusal(CommandReason.NO_SUCH_SEASON, season=season_now)
    key = LeaderboardKey(guild_id, game, season, Order(order))
    return await app.scores.leaderboard(key, page, request.origin.user_id)


@app_commands.command(name="daily", description="Collect your free chips for today")
@served
async def daily_command(app: App, request: Responder) -> None:
    member = member_of(request.origin)
    chips, now = app.server_settings.of(member.guild_id).daily_chips, int(app.now())
    if not chips:
        raise Refusal(CommandReason.NO_DAILY_CHIPS)
    paid, balance = await app.players.collect_daily(member, chips, now)
    day = days.today(app.server_settings.of(member.guild_id), now)
    if paid:
        words = "🎁 " + _(
            "You collect **{chips:,}**, and now have {balance:,} chips.", chips=chips, balance=balance
        )
    else:
        words = _("You have already collected today's chips, and have {balance:,}.", balance=balance)
    await request.send(note(lines(words, small(_("The next are ready {time}.", time=moment(day.ends_at))))))


COMMANDS: Commands = [profile_command, leaderboard_command, daily_command]
CONTROLS: Controls = {"board": show_board, "season": choose_season}
