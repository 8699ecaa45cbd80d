"""Players' accounts, and whom they let in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.tables.people import Member
from bot.tables.reasons import TableReason
from engine.refusal import Refusal
from storage import accounts
from storage.accounts import FOR_GOOD, Account
from storage.db.database import Database
from storage.servers import ServerSettings


class Accounts:
    def __init__(
        self, database: Database, settings: Callable[[int], ServerSettings], now: Callable[[], float]
    ) -> None:
        self._database = database
        self._settings = settings
        self._now = now

    async def find(self, guild_id: int, user_id: int) -> Account | None:
        async with self._database.read(brief=True) as db:
            return await accounts.find(db, guild_id, user_id)

    async def numbered(self, guild_id: int, account_id: int) -> Account | None:
        async with self._database.read(brief=True) as db:
            return await accounts.get(db, guild_id, account_id)

    async def open(self, member: Member) -> Account:
        """Made on first use, and kept under the member's present name."""
        account = await self.find(member.guild_id, member.user_id)
        if account and account.name == member.name:
            return account
        return await self._database.group_commit.write(partial(self._make_or_rename, member))

    async def admit(self, member: Member) -> Account:
        """The account of someone who may play."""
        account = await self.open(member)
        if account.is_banned(self._now()):
            if account.banned_until == FOR_GOOD:
                raise Refusal(TableReason.BANNED)
            raise Refusal(TableReason.BANNED_UNTIL, time=account.banned_until)
        return account

    async def _make_or_rename(self, member: Member, db: AsyncConnection) -> Account:
        while not (account := await accounts.find(db, member.guild_id, member.user_id)):
            chips = self._settings(member.guild_id).starting_chips
            await accounts.create(db, member.guild_id, member.user_id, member.name, chips, int(self._now()))
        if account.name != member.name:
            await accounts.rename(db, member.guild_id, member.user_id, member.name)
        return replace(account, name=member.name)
