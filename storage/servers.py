"""What a server's moderators have set."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import servers


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: frozenset[int] = frozenset()  # where tables may open; empty means anywhere
    games_off: frozenset[str] = frozenset()
    house_rules: dict[str, dict[str, bool | int | str]] = field(default_factory=dict)  # by game
    lowest_stake: int = 0
    highest_stake: int = 100
    starting_chips: int = 2000
    daily_chips: int = 200
    most_tables: int | None = None
    language: str | None = None  # None follows the server's Discord language
    log_channel: int | None = None
    spoken_callouts: bool = False
    season: int = 1


_SETTINGS = TypeAdapter(ServerSettings)


async def load_all(db: AsyncConnection) -> dict[int, ServerSettings]:
    return {row.guild_id: _SETTINGS.validate_json(row.settings) for row in await db.execute(select(servers))}


async def save(db: AsyncConnection, guild_id: int, settings: ServerSettings) -> None:
    text = _SETTINGS.dump_json(settings, exclude_defaults=True).decode()
    await db.execute(delete(servers).where(servers.c.guild_id == guild_id))
    await db.execute(insert(servers).values(guild_id=guild_id, settings=text))
