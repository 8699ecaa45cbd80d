"""From the member that a moderator names, or the number in a button, to an account."""

from typing import TypeAlias

import discord
from discord import app_commands

from bot.commands.admin.moderator import Moderator
from bot.commands.reasons import CommandReason
from bot.messages.kit.names import safe_name
from bot.tables.people import Member
from engine.refusal import Refusal
from storage.accounts import Account

DiscordUser: TypeAlias = discord.Member | discord.User  # who may have left the server
Reason = app_commands.Range[str, 1, 120]


async def existing(mod: Moderator, member: DiscordUser) -> Account:
    if not (account := await mod.app.accounts.find(mod.guild_id, member.id)):
        raise Refusal(CommandReason.NO_ACCOUNT, name=safe_name(member.display_name))
    return account


def player(mod: Moderator, member: DiscordUser) -> Member:
    """Who may not have played yet."""
    if member.bot:
        raise Refusal(CommandReason.IS_A_BOT)
    return Member(mod.guild_id, member.id, member.display_name, "")


async def opened(mod: Moderator, member: DiscordUser) -> Account:
    return await mod.app.accounts.open(player(mod, member))


async def numbered(mod: Moderator, account_id: int) -> Account:
    account = await mod.app.accounts.numbered(mod.guild_id, account_id)
    if account is None:
        raise Refusal(CommandReason.PLAYER_DELETED)
    return account
