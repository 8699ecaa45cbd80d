"""`/admin settings`, and its menus."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.admin import time_zones
from bot.commands.admin.moderator import Moderator, admin, moderated
from bot.commands.framework.dispatch import served
from bot.commands.framework.options import MOST_CHOICES, Stake
from bot.commands.reasons import CommandReason
from bot.delivery import permissions
from bot.locales import N_
from bot.messages.admin.settings import MENUS, MENUS_ON_PAGE, OVERVIEW, UNSET, settings_card, zone_name
from bot.messages.refusals import explain
from bot.messages.table import house_rules
from bot.services.server_settings import usual_rules
from bot.tables.rules import MODE
from engine.refusal import MoveReason, Reason, Refusal
from storage.servers import ServerSettings


class SettingReason(Reason):
    EVERYONE = N_("Everyone has that role. Choose a narrower one for organisers.")


@admin.command(name="settings", description="Channels, games, house rules, stakes, chips and language")
@app_commands.describe(
    lowest_stake="The lowest stake, apart from practice",
    highest_stake="The highest stake. 0 allows only practice",
    starting_chips="What a new player starts with",
    daily_chips="What /daily gives",
    tables="The most tables open at a time. 0 is no limit",
    time_zone="Where a day ends at midnight: a city, or such as UTC+8",
)
@served
@moderated
async def settings_command(
    mod: Moderator,
    lowest_stake: Stake | None = None,
    highest_stake: Stake | None = None,
    starting_chips: Range[int, 0, 1_000_000] | None = None,
    daily_chips: Range[int, 0, 1_000_000] | None = None,
    tables: Range[int, 0, 1000] | None = None,
    time_zone: Range[str, 1, 100] | None = None,
) -> None:
    given = {
        "lowest_stake": lowest_stake,
        "highest_stake": highest_stake,
        "starting_chips": starting_chips,
        "daily_chips": daily_chips,
    }
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if time_zone is not None:
        changes["time_zone"] = await asyncio.to_thread(time_zones.read, time_zone)
    await _change(mod, OVERVIEW, changes | ({} if tables is None else {"most_tables": tables or None}))


@settings_command.autocomplete("time_zone")
async def _complete_zone(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
    zones = await asyncio.to_thread(time_zones.suggest, typed)
    return [Choice(name=zone_name(zone), value=zone_name(zone)) for zone in zones[:MOST_CHOICES]]


async def show_page(mod: Moderator, page: str, *, problem: str = "") -> None:
    notice = f"⚠️ {problem}" if problem else mod.receipt
    await mod.request.show(settings_card(mod.app.games, mod.settings, page, notice))


async def choose(mod: Moderator, name: str) -> None:
    if name not in MENUS:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    page = next(page for page, names in MENUS_ON_PAGE.items() if name in names)
    value = house_rules.read_choice(MENUS[name], mod.chosen)
    # The one value that a menu offers besides its own is the one already set.
    await _change(mod, page, {} if value is None else {name: None if value == UNSET else value})


async def choose_channels(mod: Moderator, _control: str) -> None:
    """The button that clears them is this control too, with nothing chosen."""
    await _change(mod, "channels", {"channels": frozenset(mod.chosen_ids)})


async def choose_log_channel(mod: Moderator, _control: str) -> None:
    await _change(mod, "channels", {"log_channel": next(iter(mod.chosen_ids), None)})


async def choose_winners_channel(mod: Moderator, _control: str) -> None:
    await _change(mod, "days", {"winners_channel": next(iter(mod.chosen_ids), None)})


async def choose_organisers(mod: Moderator, _control: str) -> None:
    await _change(mod, "days", {"organiser_role": next(iter(mod.chosen_ids), None)})


async def switch_game(mod: Moderator, game: str, on: int) -> None:
    if game not in mod.app.games:
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    await mod.app.server_settings.switch_game(mod.trail, game, bool(on))
    await show_page(mod, game)


async def choose_rule(mod: Moderator, game: str, name: str) -> None:
    if not (ui := mod.app.games.get(game)) or name not in (
        *usual_rules(mod.settings, ui.game),
        *([MODE] if ui.modes else []),
    ):
        raise Refusal(MoveReason.UNKNOWN_ACTION)
    if (new := house_rules.read_choice(house_rules.words_of(ui)[name], mod.chosen)) is not None:
        await mod.app.server_settings.set_rule(mod.trail, ui.game, name, new)
    await show_page(mod, game)


async def _change(mod: Moderator, page: str, changes: dict[str, Any]) -> None:
    try:
        await mod.app.server_settings.change(mod.trail, changes, partial(_check, mod))
    except Refusal as refusal:
        # In place, since only an edit puts the menu back to the value that still holds.
        return await show_page(mod, page, problem=explain(refusal))
    except permissions.Lacking as lacking:
        return await show_page(mod, page, problem=str(lacking))
    return await show_page(mod, page)


def _check(mod: Moderator, old: ServerSettings, new: ServerSettings) -> None:
    if new.lowest_stake > new.highest_stake:
        raise Refusal(CommandReason.STAKES_CROSSED, lowest=new.lowest_stake, highest=new.highest_stake)
    if new.organiser_role == mod.guild_id:  # which is the id of @everyone
        raise Refusal(SettingReason.EVERYONE)
    if new.spoken_callouts and not old.spoken_callouts:
        permissions.require(mod.request.origin.granted, "send_tts_messages")


CONTROLS = {
    "admin-settings": show_page,
    "admin-set": choose,
    "admin-channels": choose_channels,
    "admin-log": choose_log_channel,
    "admin-winners": choose_winners_channel,
    "admin-organisers": choose_organisers,
    "admin-game": switch_game,
    "admin-rule": choose_rule,
}
