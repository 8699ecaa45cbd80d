"""`paizhuo forget`: deletion for a player who has left a server, and so cannot use `/privacy` there."""

import asyncio
import sys
import time

from bot.settings import BadSettings, load_settings
from bot.tables.anonymity import without_trace_of
from bot.tables.books import Books
from bot.tables.recovery import recover
from bot.tables.registry import Registry
from storage import accounts, personal
from storage.database import Database, Unavailable


class StillSeated(Exception):
    """Its text is one line for the operator."""


def run_forget(user_id: int) -> None:
    try:
        count = asyncio.run(_open_and_forget(load_settings().database_url, user_id))
    except (BadSettings, Unavailable, StillSeated) as error:
        sys.exit(str(error))
    print(f"Accounts deleted: {count}." if count else "No server has an account with that ID.")


async def forget(database: Database, user_id: int) -> int:
    """Returns the number of accounts deleted."""
    tables = await recover(database, lambda _guild_id: True, time.time)
    if any(table.find(user_id) is not None for table in tables):
        raise StillSeated(
            "That player still has a seat. Let the bot run until they have left it, then try again."
        )
    registry = Registry(database, time.time)
    await registry.load()
    books = Books(database, registry, time.time)
    async with database.read() as db:
        found = await accounts.in_every_server(db, user_id)
    for guild_id, account in found.items():
        for table in tables:
            if table.venue.guild_id == guild_id:
                await books.save(table, without_trace_of(account, table))
        starting_chips = registry.settings(guild_id).starting_chips
        async with database.write() as db:
            await personal.erase(db, guild_id, account.id, starting_chips, int(time.time()))
    return len(found)


async def _open_and_forget(url: str, user_id: int) -> int:
    database = await Database.open(url)
    try:
        return await forget(database, user_id)
    finally:
        await database.close()
