"""Whom a backup brings back, though they have had their data deleted since it was made."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import accounts, schema, tombstones


async def undone_deletions(backup: AsyncConnection, later: AsyncConnection) -> list[tuple[int, int]]:
    """The server and the user of each."""
    columns = schema.accounts.c
    anonymous = set(await later.scalars(select(columns.id).where(columns.user_id.is_(None))))
    named = select(columns.id, columns.guild_id, columns.user_id).where(columns.user_id.is_not(None))
    return [
        (guild_id, user_id)
        for account_id, guild_id, user_id in await backup.execute(named)
        if account_id in anonymous and await _has_deleted(later, guild_id, user_id)
    ]


async def _has_deleted(db: AsyncConnection, guild_id: int, user_id: int) -> bool:
    """The number alone is no proof: the two databases may have given it to different people."""
    if account := await accounts.find(db, guild_id, user_id):
        return account.returned
    return await tombstones.find(db, guild_id, user_id) is not None
