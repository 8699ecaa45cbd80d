"""Changes to an account that its seat, if it has one, must show too."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.services import days
from bot.services.accounts import Accounts
from bot.tables.manager import TableManager
from bot.tables.people import Member, Person
from engine.refusal import MoveReason, Refusal
from storage import accounts, daily
from storage.accounts import Account, Preferences
from storage.db.database import Database
from storage.db.errors import Unavailable


class Players:
    def __init__(self, database: Database, accounts: Accounts, tables: TableManager) -> None:
        self._database = database
        self._accounts = accounts
        self._tables = tables

    async def preferences(self, guild_id: int, user_id: int) -> Preferences:
        known = await self._known(guild_id, user_id)
        return known.preferences if known else Preferences()

    async def recognise(self, member: Member) -> Preferences:
        """For every request from a server, since Discord says nothing when a nickname changes."""
        if not (known := await self._known(member.guild_id, member.user_id)):
            return Preferences()
        if known.name != member.name:
            with suppress(Refusal, Unavailable):  # their next request tries again
                async with self._database.write(brief=True) as db:
                    await accounts.rename(db, member.guild_id, member.user_id, member.name)
                if runner := self._tables.seat_of(member.guild_id, member.user_id):
                    await runner.amend(lambda table: table.with_person(member.user_id, name=member.name))
        return known.preferences

    async def set_preferences(self, guild_id: int, user_id: int, **changes: Any) -> Preferences:
        async with self._tables.server_lock(guild_id):
            if not (account := await self._accounts.find(guild_id, user_id)):
                raise Refusal(MoveReason.UNKNOWN_ACTION)
            preferences = replace(account.preferences, **changes)
            await self._database.group_commit.write(
                lambda db: accounts.set_preferences(db, account.id, preferences)
            )
            if runner := self._tables.seat_of(guild_id, user_id):
                await runner.amend(lambda table: table.with_person(user_id, preferences=preferences))
        return preferences

    async def collect_daily(self, member: Member, chips: int, at: int) -> tuple[bool, int]:
        """Whether the day's chips were still to be had, and the balance now."""
        async with self._tables.server_lock(member.guild_id):
            account = await self._accounts.admit(member)
            today = days.today(self._tables.settings(member.guild_id), at).number
            async with self._database.write() as db:
                paid = await daily.collect(db, member.guild_id, account.id, chips, today, at)
                balance = (await accounts.by_ids(db, [account.id]))[account.id].chips
            await self.show_balance(member.guild_id, member.user_id)
        return paid, balance

    async def show_balance(self, guild_id: int, user_id: int) -> None:
        # The next deal reads the true balance, whatever becomes of this.
        with suppress(Refusal, Unavailable):
            runner = self._tables.seat_of(guild_id, user_id)
            if runner and (account := await self._accounts.find(guild_id, user_id)):
                await runner.amend(lambda table: table.with_seat(table.place(user_id), balance=account.chips))

    async def _known(self, guild_id: int, user_id: int) -> Person | Account | None:
        """Most requests come from a seat, and those need no database."""
        if runner := self._tables.seat_of(guild_id, user_id):
            return next(person for person in runner.table.people if person.user_id == user_id)
        return await self._accounts.find(guild_id, user_id)
