"""Deletion by the operator: for a player who cannot use `/privacy`, and once more after a restore."""

import asyncio
import sys
import time
from contextlib import suppress

from bot.services.personal_data import StillSeated, erase_offline
from bot.settings import BadSettings, load_settings
from storage.db import backups, migrate, sqlite
from storage.db.database import Database, async_url, is_sqlite, reading
from storage.db.errors import Unavailable
from storage.upkeep.undone_deletions import undone_deletions


def run_forget(user_id: int, server_id: int | None) -> None:
    try:
        url = load_settings().database_url
        count = asyncio.run(_open_and_forget(url, user_id, server_id))
    except (BadSettings, Unavailable) as error:
        sys.exit(str(error))
    except StillSeated:
        sys.exit("That player still has a seat. Run the bot until they have left it, then try again.")
    print(f"Accounts deleted: {count}." if count else "There is no account with that ID.")
    if count and is_sqlite(address := async_url(url)):
        folder = backups.folder_of(sqlite.existing_file(address))
        print(
            f"Backups in {folder} still hold them. "
            f"The running bot removes each after {backups.DAYS_KEPT} days."
        )


async def _open_and_forget(url: str, user_id: int, server_id: int | None) -> int:
    if is_sqlite(address := async_url(url)):
        sqlite.existing_file(address)  # a new, empty one would say that there is nothing to delete
    async with await Database.open(url) as database:
        return await erase_offline(database, user_id, int(time.time()), server_id)


async def repeat_deletions(restored_url: str, replaced_url: str) -> list[str]:
    """A restore must not bring back those who have had their data deleted. Returns lines for the operator."""
    try:
        async with reading(restored_url) as restored, restored.read() as db:
            revision, newest = await db.run_sync(migrate.revision_and_newest)
            async with reading(replaced_url) as replaced, replaced.read() as later:
                owed = await undone_deletions(db, later)
    except Unavailable:
        return ["That cannot be read, so deletions since the backup are undone. Repeat any `paizhuo forget`."]
    done = []
    if owed and revision == newest:  # opening an older one would upgrade it, and it may be for an older bot
        async with await Database.open(restored_url) as database:
            for server_id, user_id in owed:
                with suppress(StillSeated):
                    await erase_offline(database, user_id, int(time.time()), server_id)
                    done.append((server_id, user_id))
    lines = [f"Players who deleted their data after the backup, and are deleted again: {len(done)}."] * bool(
        done
    )
    if left := [each for each in owed if each not in done]:
        lines.append(
            "These deleted their data after the backup. Let the bot finish their hands, and then run:"
        )
        lines += (f"  paizhuo forget {user_id} --server {server_id}" for server_id, user_id in left)
    return lines
