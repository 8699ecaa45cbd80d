"""What the bot needs in a channel, and how to tell people what it lacks."""

from collections.abc import Sequence

import discord
from discord import ChannelType

from bot.locales import N_, _, listed

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
FOR_TABLE_THREADS = "create_public_threads", "send_messages_in_threads", "read_message_history"
# A server that withholds these keeps working, without threads and prize roles.
OPTIONAL = discord.Permissions(
    create_public_threads=True, create_private_threads=True, read_message_history=True, manage_roles=True
)

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect"),
    "attach_files": N_("Attach Files"),
    "send_tts_messages": N_("Send Text-to-Speech Messages"),
    "create_public_threads": N_("Create Public Threads"),
    "create_private_threads": N_("Create Private Threads"),
    "read_message_history": N_("Read Message History"),
    "manage_roles": N_("Manage Roles"),
}
# Commands arrive from places that the bot is not in, whatever its permissions.
_SERVER, _THREAD = "server", "thread"

_PRIVATE_THREAD = ChannelType.private_thread.value
_VOICE = ChannelType.voice.value, ChannelType.stage_voice.value
THREADS = ChannelType.news_thread.value, ChannelType.public_thread.value, _PRIVATE_THREAD


class Lacking(Exception):
    """Its text tells the reader what the bot lacks here, and who can mend that."""


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED | OPTIONAL)


def require(granted: discord.Permissions, *names: str) -> None:
    if missing := [name for name in names if not getattr(granted, name)]:
        raise Lacking(_missing(missing))


def named(names: Sequence[str]) -> str:
    return listed(_(_NAMES[name]) for name in names)


def thread_obstacle(granted: discord.Permissions) -> str:
    """Why a table cannot have a thread of its own. Empty if it can."""
    if missing := [name for name in FOR_TABLE_THREADS if not getattr(granted, name)]:
        return _(
            "This table stays in the channel. If a moderator grants me **{permissions}**, "
            "each table gets a thread and leaves only one line here.",
            permissions=named(missing),
        )
    return ""


def thread_refused(too_many: bool) -> str:
    if too_many:
        return _("This table stays in the channel, because the server has as many threads as Discord allows.")
    return _("This table stays in the channel, because Discord would not open a thread for it just now.")


def lacking_to_post(guild: discord.Guild | None, channel_id: int, kind: int, granted: int) -> tuple[str, ...]:
    """Tokens expire, and from then on a table can be kept up only through its channel."""
    if guild is None:
        return (_SERVER,)
    # The gateway tells of a private thread only if the bot can see it.
    if kind == _PRIVATE_THREAD and not guild.unavailable and not guild.get_thread(channel_id):
        return (_THREAD,)
    names = "view_channel", "send_messages_in_threads" if kind in THREADS else "send_messages"
    needed = (*names, "connect") if kind in _VOICE else names
    return tuple([name for name in needed if not granted & discord.Permissions.VALID_FLAGS[name]])


def explain(lacking: Sequence[str], application_id: int) -> str:
    if _SERVER in lacking:
        return _(
            "This server has added my commands but not me, so I cannot keep a table here. "
            "Someone with Manage Server can [invite me](<{link}>).",
            link=invite_link(application_id),
        )
    if _THREAD in lacking:
        return _(
            "I am not in this private thread. Mention {bot} here to add me, then try again.",
            bot=f"<@{application_id}>",
        )
    return _missing(lacking) if lacking else ""


def _missing(names: Sequence[str]) -> str:
    return _(
        "I am missing a permission in this channel: **{permissions}**. A moderator can grant it.",
        permissions=named(names),
    )
