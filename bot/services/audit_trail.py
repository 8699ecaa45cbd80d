"""What a moderator does is recorded in the transaction that does it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.tables.people import Member
from storage import audit
from storage.accounts import Account
from storage.audit import Action, AuditEntry, Party
from storage.db.database import Database


class AuditTrail:
    """Of one request by one moderator."""

    def __init__(self, database: Database, moderator: Member, now: Callable[[], float]) -> None:
        self.guild_id = moderator.guild_id
        self.now = int(now())
        self.done: list[AuditEntry] = []
        self._database = database
        self._moderator = Party(None, moderator.user_id, moderator.name)

    def entry(self, action: Action, subject: Account | None = None, /, **details: Any) -> AuditEntry:
        about = Party(subject.id, subject.user_id, subject.name) if subject else None
        return AuditEntry(self._moderator, action, about, details, self.now)

    @asynccontextmanager
    async def doing(self, *entries: AuditEntry) -> AsyncIterator[AsyncConnection]:
        async with self._database.write() as db:
            yield db
            for entry in entries:
                await audit.add(db, self.guild_id, entry)
        self.done += entries

    async def record(self, entry: AuditEntry) -> None:
        """For a look at something private, which is recorded before it is shown."""
        async with self.doing(entry):
            pass
