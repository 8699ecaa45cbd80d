"""One command or click, and the answers that its token allows."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, Self, cast

import discord

from bot.content import Content
from bot.delivery import permissions
from bot.delivery.rest import PRIVATE, Answer, DiscordRest, upload_size
from bot.delivery.tokens import Sent, Token
from bot.locales import _

QUICK_UPLOAD = 200_000  # bytes; more might not arrive within the three seconds of a first answer
AVATAR_PIXELS = 128

_TEXT_CHANNELS = discord.ChannelType.text.value, discord.ChannelType.news.value


@dataclass(frozen=True, slots=True)
class InteractionData:
    """Who asked, where and with what: plain data, which another process could answer from."""

    id: int
    token: str = field(repr=False)
    user_id: int
    user_name: str
    avatar_url: str  # of a small, still PNG; empty if they have none
    locale: str
    guild_id: int | None
    guild_locale: str  # or theirs, in a server that cannot have one
    channel_id: int
    parent_id: int | None
    last_message_id: int | None  # in the channel
    user_permissions: int
    bot_permissions: int
    bot_lacks: tuple[str, ...]  # to post in the channel
    application_id: int
    upload_limit: int  # in bytes, for each file
    message_id: int | None  # of the message that was clicked
    on_private_message: bool
    control: str
    values: tuple[str, ...]
    role_ids: tuple[int, ...] = ()
    in_text_channel: bool = False  # the only kind in which a message can have a thread

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "InteractionData":
        """As `spare_parsing` left it there."""
        return cast(dict[str, InteractionData], interaction.data)["origin"]

    @classmethod
    def read(cls, client: discord.Client, event: dict[str, Any]) -> Self:
        """From the gateway's JSON."""
        member, message, data = event.get("member", {}), event.get("message"), event["data"]
        user, channel = member.get("user") or event["user"], event.get("channel", {})
        guild_id, channel_id = _id(event.get("guild_id")), int(channel.get("id") or event["channel_id"])
        guild = client.get_guild(guild_id) if guild_id else None
        known = guild.get_channel_or_thread(channel_id) if guild else None
        kind, granted = channel.get("type"), int(event.get("app_permissions", 0))
        return cls(
            id=int(event["id"]),
            token=event["token"],
            user_id=int(user["id"]),
            user_name=member.get("nick") or user.get("global_name") or user["username"],
            avatar_url=_avatar_url(user, member, guild_id),
            locale=event["locale"],
            guild_id=guild_id,
            guild_locale=_chosen_locale(event, guild) or event["locale"],
            channel_id=channel_id,
            parent_id=_id(channel.get("parent_id")) if kind in permissions.THREADS else None,
            last_message_id=getattr(known, "last_message_id", None) or _id(channel.get("last_message_id")),
            user_permissions=int(member.get("permissions", 0)),
            bot_permissions=granted,
            bot_lacks=permissions.lacking_to_post(guild, channel_id, kind, granted) if guild_id else (),
            application_id=int(event["application_id"]),
            upload_limit=event.get("attachment_size_limit", discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES),
            message_id=int(message["id"]) if message else None,
            on_private_message=bool(message and (message.get("flags", 0) & PRIVATE or not guild_id)),
            control=data.get("custom_id", ""),
            values=tuple(data.get("values", ())),
            role_ids=(guild_id, *map(int, member.get("roles", ()))) if guild_id else (),  # @everyone first
            in_text_channel=kind in _TEXT_CHANNELS,
        )

    @property
    def granted(self) -> discord.Permissions:
        return discord.Permissions(self.bot_permissions)

    @property
    def obstacle(self) -> str:
        """Why the bot cannot post in the channel, in the reader's language. Empty if it can."""
        return permissions.explain(self.bot_lacks, self.application_id)


def _id(text: str | None) -> int | None:
    return int(text) if text else None


def _avatar_url(user: dict[str, Any], member: dict[str, Any], guild_id: int | None) -> str:
    if member.get("avatar"):
        path = f"guilds/{guild_id}/users/{user['id']}/avatars/{member['avatar']}"
    elif user.get("avatar"):
        path = f"avatars/{user['id']}/{user['avatar']}"
    else:
        return ""
    return f"https://cdn.discordapp.com/{path}.png?size={AVATAR_PIXELS}"


def _chosen_locale(event: dict[str, Any], guild: discord.Guild | None) -> str | None:
    """Only a Community can choose its language. Of any other server, Discord says American English."""
    features = guild.features if guild else event.get("guild", {}).get("features", ())
    locale = event.get("guild_locale")
    return locale if locale != "en-US" or "COMMUNITY" in features else None


class Responder:
    def __init__(self, origin: InteractionData, rest: DiscordRest) -> None:
        self.origin = origin
        self.token = Token.issued(origin.token, origin.channel_id, origin.on_private_message)
        self._rest = rest
        self._answer: Answer | None = None
        self._answering = asyncio.Lock()

    async def send(self, content: Content, private: bool = True) -> Sent:
        """Reply with a new message."""
        await self._prepare_for(content)
        async with self._answering:
            if self._answer is None:
                return Sent(await self._first(Answer.MESSAGE, content, private), self.token, original=True)
            if self._answer is Answer.THINKING:
                # The placeholder is private for good, and would swallow the first follow-up.
                done = Content.of({"type": discord.ComponentType.text_display.value, "content": _("Done.")})
                await self._rest.rewrite_by_token(self.origin.token, None, content if private else done)
                self._answer = Answer.MESSAGE
                self.token.note_answer()
                if private:
                    return Sent(None, self.token, original=True)
        return await self.token.follow_up(self._rest, content, private)

    async def update(self, content: Content) -> Sent:
        """Reply by rewriting the message that was clicked."""
        await self._prepare_for(content)
        async with self._answering:
            if self._answer is None:
                await self._first(Answer.UPDATE, content)
            else:
                await self._rest.rewrite_by_token(self.origin.token, None, content)
        return Sent(self.origin.message_id, self.token, original=True)

    async def show(self, content: Content) -> Sent:
        """Reply privately: in place if the click was on a private message, and never on a public one."""
        return await (self.update if self.origin.on_private_message else self.send)(content)

    async def acknowledge(self) -> Sent:
        """Meet Discord's three seconds without saying anything yet."""
        async with self._answering:
            if self._answer is None:
                await self._first(Answer.NO_CHANGE if self.origin.message_id else Answer.THINKING)
        return Sent(self.origin.message_id, self.token, original=True)

    async def dismiss(self) -> None:
        """Reply by taking away the private message that was clicked."""
        await self.acknowledge()
        if self.origin.on_private_message:
            await self._rest.rewrite_by_token(self.origin.token, None, None)

    def finish(self) -> None:
        """Its handler is done. A token that was never answered is void."""
        if self.token.unanswered:
            self.token.expire()

    async def _first(self, kind: Answer, content: Content | None = None, private: bool = False) -> int | None:
        made = await self._rest.answer(self.origin.id, self.origin.token, kind, content, private)
        self._answer = kind
        if kind is not Answer.THINKING:
            self.token.note_answer()
        return made

    async def _prepare_for(self, content: Content) -> None:
        if content.uploads and self.origin.guild_id:
            permissions.require(self.origin.granted, "attach_files")
        if upload_size(content) > QUICK_UPLOAD:
            await self.acknowledge()
