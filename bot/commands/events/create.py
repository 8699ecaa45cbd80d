"""`/event create`."""

import asyncio
import secrets
import unicodedata
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.events.leagues import suggest_leagues
from bot.commands.events.organiser import Organiser, event, organised
from bot.commands.framework.dispatch import served
from bot.commands.framework.table_request import require_table_permissions, venue_of
from bot.delivery import permissions
from bot.locales import _
from bot.messages.kit.components import note
from bot.services.events.event import HANDS, LONGEST_NAME, MINUTES, ROUNDS, USUAL_HANDS, USUAL_ROUNDS, Event
from bot.services.events.reasons import EventReason
from bot.services.events.start_time import read_start_time
from bot.services.server_settings import usual_rules
from bot.tables import terms
from bot.tables.rules import MATCH_HANDS, MODE, with_choice
from engine.game import AnyGame, RuleValue
from engine.refusal import Refusal
from storage.servers import ServerSettings

_FOR_THREADS = "create_private_threads", "send_messages_in_threads"


@event.command(name="create", description="Post the sign-up for a card night (organisers)")
@app_commands.describe(
    name="What the event is called",
    game="Which game",
    mode="Which way to play it. If left out, the server's own",
    rounds="How many times players are seated. 3 if left out",
    hands="Hands in each round. 3 if left out",
    start="When it starts, such as 20:00 or Friday 8pm. If left out, when you press Start",
    minutes="Minutes for each round, after which no new hand is dealt",
    duplicate="Every table plays the same deals",
    league="The league that it counts for. A new name starts one",
    prize="A role for the winner, which its last winner loses",
)
@app_commands.autocomplete(league=suggest_leagues)
@served
@organised
async def create_command(
    org: Organiser,
    name: Range[str, 1, LONGEST_NAME],
    game: str,
    mode: str = "",
    rounds: Range[int, ROUNDS[0], ROUNDS[-1]] = USUAL_ROUNDS,
    hands: Range[int, HANDS[0], HANDS[-1]] = USUAL_HANDS,
    start: Range[str, 1, 80] | None = None,
    minutes: Range[int, MINUTES[0], MINUTES[-1]] | None = None,
    duplicate: bool = False,
    league: Range[str, 1, LONGEST_NAME] | None = None,
    prize: discord.Role | None = None,
) -> None:
    app, request, origin = org.app, org.request, org.request.origin
    require_table_permissions(origin)
    if not origin.in_text_channel:
        raise Refusal(EventReason.NOT_A_TEXT_CHANNEL)
    terms.check_place(game, venue_of(origin), org.settings)
    planned = Event(
        venue_of(origin),
        _visible(name),
        game,
        _rules(app.games[game].game, mode, org.settings),
        rounds,
        hands,
        secrets.token_hex(16),
        duplicate=duplicate,
        minutes=minutes,
        league_name=_visible(league) if league else "",
        may_attach=origin.granted.attach_files,
    )
    if start:
        starts_at = await asyncio.to_thread(read_start_time, start, org.settings.time_zone, org.now)
        planned = replace(planned, starts_at=starts_at)
    if prize:
        planned = replace(planned, prize_role_id=prize.id, organiser_id=org.user_id)
        await app.event_presenters.check_prize(planned)

    event_id = await app.organising.create(org.trail, planned)
    night = await app.events.night(org.guild_id, event_id)
    director = app.events.begin(event_id, org.guild_id)  # Sign up may be pressed before Discord has answered
    try:
        await app.event_presenters.post(night, request)
    finally:
        director.wake()
    if missing := [each for each in _FOR_THREADS if not getattr(origin.granted, each)]:
        words = _(
            "⚠️ I am missing **{permissions}** here, so the tables will open in this channel. "
            "If a moderator grants that, each table gets a thread of its own.",
            permissions=permissions.named(missing),
        )
        await request.send(note(words))
    if start:
        zone = _(
            "The start is shown in each reader's own time. This server's time zone is {zone}.",
            zone=f"`{org.settings.time_zone}`",
        )
        await request.send(note(zone))


def _rules(game: AnyGame, mode: str, settings: ServerSettings) -> dict[str, RuleValue]:
    """Each hand stands alone."""
    rules = {**usual_rules(settings, game), **game.lone_hand}
    rules.pop(MATCH_HANDS.name, None)
    return with_choice(game, rules, MODE, mode) if mode else rules


def _visible(typed: str) -> str:
    shown = "".join(
        c for c in " ".join(typed.split()) if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf")
    )
    if not shown.strip(" \u200d"):
        raise Refusal(EventReason.NO_NAME)
    return shown.strip()
