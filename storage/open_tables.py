"""The open tables, each as a record that only the bot reads."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.database import Database
from storage.schema import tables


class StoredTable(NamedTuple):
    id: int
    guild_id: int
    hand_id: int | None
    record: str


_ADD = insert(tables)
_SAVE = update(tables).where(tables.c.id == bindparam("table"))


async def add(db: AsyncConnection, table: StoredTable) -> None:
    await db.execute(_ADD, table._asdict())


async def save(db: AsyncConnection, table: StoredTable) -> None:
    await db.execute(_SAVE, {"table": table.id, "hand_id": table.hand_id, "record": table.record})


async def remove(db: AsyncConnection, table_id: int) -> None:
    await db.execute(delete(tables).where(tables.c.id == table_id))


async def load_all(db: AsyncConnection) -> list[StoredTable]:
    return [StoredTable(*row) for row in await db.execute(select(*tables.c[StoredTable._fields]))]


async def leave_handovers(database: Database, handovers: Mapping[int, str]) -> None:
    """By table. They are encrypted, and lie here only until the next start."""
    if handovers:
        async with database.write() as db:
            await db.execute(_SAVE, [{"table": table, "handover": kept} for table, kept in handovers.items()])


async def take_handovers(database: Database) -> dict[int, str]:
    """Those of this process's servers, which it then erases."""
    left = select(*tables.c["id", "guild_id", "handover"]).where(tables.c.handover.is_not(None))
    async with database.write() as db:
        taken = {row.id: row.handover for row in await db.execute(left) if database.shards.owns(row.guild_id)}
        if taken:
            await db.execute(_SAVE, [{"table": table, "handover": None} for table in taken])
    return taken
