"""What anybody may do at an event: sign up, drop out, find their table, and see the standings."""

import asyncio

from bot.app import App
from bot.commands.downloads import send_file
from bot.commands.events.organiser import event, event_here
from bot.commands.framework.dispatch import Controls, served
from bot.commands.framework.router import chosen_number
from bot.commands.framework.table_request import member_of
from bot.delivery.interaction import Responder
from bot.messages.events.event import own_place, private_standings
from bot.messages.events.files import event_file
from bot.messages.kit.components import card, download
from bot.services.events.reasons import EventReason
from engine.refusal import Refusal


@event.command(name="standings", description="The standings of this channel's event, and your place")
@served
async def standings_command(app: App, request: Responder) -> None:
    origin = request.origin
    night = await app.events.night(origin.guild_id or 0, await event_here(app, origin))
    await request.send(private_standings(night, origin.user_id))


async def sign_up(app: App, request: Responder, event_id: int) -> None:
    await app.events.sign_up(event_id, member_of(request.origin))
    await my_table(app, request, event_id)


async def drop_out(app: App, request: Responder, event_id: int) -> None:
    await app.events.drop_out(event_id, member_of(request.origin))
    await my_table(app, request, event_id)


async def choose_partner(app: App, request: Responder, event_id: int, user_id: int | None = None) -> None:
    """From the menu, or else from a button, where 0 is nobody."""
    chosen = chosen_number(request.origin) if user_id is None else user_id
    await app.events.choose_partner(event_id, member_of(request.origin), chosen or None)
    await my_table(app, request, event_id)


async def my_table(app: App, request: Responder, event_id: int) -> None:
    origin = request.origin
    night, tables = await app.events.overview(origin.guild_id or 0, event_id)
    if night.event.over:
        raise Refusal(EventReason.OVER)
    app.event_presenters.notice(event_id, request)
    entrant = night.entrant(origin.user_id)
    runner = tables.get(night.event.group_of(entrant.account_id) or 0) if entrant else None
    table = runner.snapshot(origin.user_id) if runner else None
    await request.show(own_place(night, app.games[night.event.game_name], origin.user_id, table))


async def download_standings(app: App, request: Responder, event_id: int) -> None:
    night = await app.events.night(request.origin.guild_id or 0, event_id)
    file = await asyncio.to_thread(event_file, night)
    await send_file(request, card(download(file))._replace(uploads=[file]))


CONTROLS: Controls = {
    "event-join": sign_up,
    "event-leave": drop_out,
    "event-partner": choose_partner,
    "event-me": my_table,
    "event-csv": download_standings,
}
