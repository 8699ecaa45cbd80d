"""The world as Discord's JSON."""

from datetime import UTC, datetime

import orjson

from tools.testing.fake_discord.world import (
    MEMBER_PERMISSIONS,
    UPLOAD_LIMIT,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    Role,
    User,
)

APPLICATION_ID = "1100000000000000001"
BOT = {"id": APPLICATION_ID, "username": "Paizhuo", "discriminator": "0", "avatar": None, "bot": True}
LONG_AGO = "2024-01-01T00:00:00+00:00"
APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Paizhuo",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": {"id": "1100000000000000002", "username": "owner", "discriminator": "0", "avatar": None},
    "verify_key": "",
    "flags": 0,
}
_MEMBERSHIP = {"joined_at": LONG_AGO, "deaf": False, "mute": False, "flags": 0}


def dumps(value: object) -> str:
    return orjson.dumps(value).decode()


def with_json(outer: Json, key: str, ready: str) -> str:
    """`outer` as JSON, with one more field whose value is JSON already."""
    return f'{dumps(outer)[:-1]},"{key}":{ready}}}'


def user(who: User) -> Json:
    return {
        "id": str(who.id),
        "username": who.name,
        "discriminator": "0",
        "avatar": who.avatar,
        "global_name": None,
    }


def role(held: Role) -> Json:
    fields = {"name": held.name, "position": held.position, "managed": held.managed}
    return {"id": str(held.id), "permissions": str(held.permissions), **fields}


def membership(server: Guild, user_id: int) -> Json:
    return {"roles": [str(held.id) for held in server.roles_of(user_id)], **_MEMBERSHIP}


def channel(place: Channel) -> Json:
    if place.recipient:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    common["last_message_id"] = str(next(reversed(place.messages))) if place.messages else None
    if place.parent is None:
        kind = {"type": 2, "bitrate": 64000, "user_limit": 0} if place.voice else {"type": 0}
        return {**common, **kind, "position": 0, "permission_overwrites": _overwrites(place)}
    return {
        **common,
        "type": 12 if place.hidden or place.members is not None else 11,
        "parent_id": str(place.parent.id),
        "owner_id": APPLICATION["owner"]["id"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "auto_archive_duration": 60,
            "archive_timestamp": LONG_AGO,
            "locked": place.locked,
        },
    }


def _overwrites(place: Channel) -> list[Json]:
    denied = MEMBER_PERMISSIONS & ~place.bot_permissions
    return [{"id": APPLICATION_ID, "type": 1, "allow": "0", "deny": str(denied)}] if denied else []


def _features(server: Guild) -> list[str]:
    return ["COMMUNITY"] if server.community_locale else []


def guild(server: Guild) -> Json:
    places = [place for place in server.channels if not (place.deleted or place.archived or place.hidden)]
    return {
        "id": str(server.id),
        "name": "Card room",
        "owner_id": APPLICATION["owner"]["id"],
        "preferred_locale": server.community_locale or "en-US",
        "features": _features(server),
        "unavailable": False,
        "member_count": 100,
        "joined_at": LONG_AGO,
        "roles": [
            {"id": str(server.id), "name": "@everyone", "permissions": str(MEMBER_PERMISSIONS)},
            *map(role, server.roles),
        ],
        "members": [{"user": BOT, **membership(server, int(APPLICATION_ID))}],
        "channels": [channel(place) for place in places if place.parent is None],
        "threads": [channel(place) for place in places if place.parent is not None],
    }


def message(sent: Message, **more: str) -> str:
    fields = {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": BOT,
        "application_id": APPLICATION_ID,
        "content": sent.content,
        "flags": sent.flags,
        "timestamp": LONG_AGO,
        "edited_timestamp": datetime.now(UTC).isoformat(),
        "attachments": sent.attachments,
        "embeds": (),
        "mentions": (),
        "mention_roles": (),
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        **more,
    }
    return with_json(fields, "components", sent.layout)


def interaction(made: Interaction, data: Json, permissions: int) -> str:
    place = made.channel
    fields = {
        "id": str(made.id),
        "application_id": APPLICATION_ID,
        "type": made.kind,
        "token": made.token,
        "version": 1,
        "data": data,
        "channel_id": str(place.id),
        "channel": channel(place),
        "locale": made.user.locale,
        "app_permissions": str(place.bot_permissions),
        "attachment_size_limit": UPLOAD_LIMIT,
        "entitlements": (),
    }
    if place.guild is None:
        fields |= {"context": 1, "user": user(made.user), "authorizing_integration_owners": {"0": "0"}}
    else:
        guild_id, locale = str(place.guild.id), place.guild.community_locale or "en-US"
        fields |= {
            "context": 0,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": locale, "features": _features(place.guild)},
            "guild_locale": locale,
            "member": {
                "user": user(made.user),
                "permissions": str(permissions),
                **membership(place.guild, made.user.id),
            },
            "authorizing_integration_owners": {"0": guild_id},
        }
    return with_json(fields, "message", message(made.clicked)) if made.clicked else dumps(fields)
