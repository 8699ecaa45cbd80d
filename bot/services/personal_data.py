"""A player's own data, handed over or erased."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from bot.content import Upload
from bot.tables.manager import TableManager
from bot.tables.store import RECORD
from bot.tables.table import Stage, Table
from engine.refusal import Refusal
from storage import accounts, open_tables
from storage.accounts import Account
from storage.db.database import Database
from storage.upkeep import personal_data

EXPORT_NAME = "paizhuo-data.json"


class TooLarge(Exception):
    """An export is whole or is not made."""


class StillSeated(Exception):
    def __init__(self, table: Table, account: Account) -> None:
        self.in_a_hand = table.stage is Stage.PLAYING and table.find(account.user_id) is not None


class PersonalData:
    def __init__(self, database: Database, tables: TableManager, now: Callable[[], float]) -> None:
        self._database = database
        self._tables = tables
        self._now = now
        self._exporting = asyncio.Lock()

    async def export(self, guild_id: int, user_id: int, largest: int) -> Upload | None:
        """All that is kept, zipped if it is over `largest` bytes. Raises `TooLarge` if it is even so."""
        packed = io.BytesIO()

        async def write(text: str) -> None:
            await asyncio.to_thread(file.write, text.encode())
            if packed.tell() > largest:
                raise TooLarge

        # It is zipped as it is read, and one at a time, so memory does not grow with a career or a crowd.
        async with self._exporting, self._database.read() as db:
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive, archive.open(EXPORT_NAME, "w") as file:
                if not await personal_data.export(db, guild_id, user_id, write):
                    return None
        if archive.getinfo(EXPORT_NAME).file_size <= largest:
            return Upload(EXPORT_NAME, await asyncio.to_thread(ZipFile(packed).read, EXPORT_NAME))
        if packed.tell() > largest:
            raise TooLarge
        return Upload(f"{EXPORT_NAME}.zip", packed.getvalue())

    def chips_on_return(self, guild_id: int, account: Account) -> int:
        """If they deleted their data now. Raises `StillSeated` if they cannot."""
        self._require_no_seat(guild_id, account)
        return personal_data.chips_on_return(account, self._tables.settings(guild_id).starting_chips)

    async def erase(self, guild_id: int, account: Account) -> None:
        async with self._tables.server_lock(guild_id):
            self._require_no_seat(guild_id, account)
            for runner in self._tables.in_server(guild_id):
                if _without(account, runner.table) != runner.table:
                    with suppress(Refusal):  # it has closed, and its record is gone
                        await runner.amend(partial(_without, account))
            async with self._database.write() as db:
                await personal_data.erase(db, guild_id, account.id, int(self._now()))

    def _require_no_seat(self, guild_id: int, account: Account) -> None:
        if runner := self._tables.seat_of(guild_id, account.user_id):
            raise StillSeated(runner.table, account)


async def erase_offline(database: Database, user_id: int, at: int, only_in: int | None = None) -> int:
    """With no bot running: all their accounts, or that in one server, or else none. Returns how many."""
    async with database.write() as db:
        found = await accounts.in_every_server(db, user_id)
        found = {guild_id: account for guild_id, account in found.items() if only_in in (None, guild_id)}
        for stored in await open_tables.load_all(db):
            if account := found.get(stored.guild_id):
                table = _without(account, RECORD.validate_json(stored.record))
                await open_tables.save(db, stored._replace(record=RECORD.dump_json(table).decode()))
        for guild_id, account in found.items():
            await personal_data.erase(db, guild_id, account.id, at)
    return len(found)


def _without(account: Account, table: Table) -> Table:
    """A table remembers people who have got up from it."""
    if table.seat_of(account.user_id):
        raise StillSeated(table, account)
    return table.without_trace_of(account.user_id)
