"""What moderators do to players and tables."""

from bot.services.accounts import Accounts
from bot.services.audit_trail import AuditTrail
from bot.services.players import Players
from bot.tables.manager import TableManager
from bot.tables.people import Member, Presence
from bot.tables.runner import TableRunner
from bot.tables.table import Table
from storage import accounts, ledger
from storage.accounts import Account
from storage.audit import Action


class _NothingToTake(Exception):
    """Rolls the audit entry back."""


class Moderation:
    def __init__(self, accounts: Accounts, players: Players, tables: TableManager) -> None:
        self._accounts = accounts
        self._players = players
        self._tables = tables

    async def adjust(self, by: AuditTrail, member: Member, amount: int, reason: str, key: int) -> int:
        """Returns what was moved, which leaves alone any chips held for a hand. A key is paid once."""
        async with self._tables.server_lock(by.guild_id):
            account = await self._accounts.open(member)
            entry = by.entry(Action.ADJUST, account, reason=reason)
            try:
                async with by.doing(entry) as db:
                    # Read in the transaction, since a deal may have held more a moment ago.
                    account = await accounts.get(db, by.guild_id, account.id) or account
                    moved = entry.details["amount"] = max(amount, account.held - account.chips)
                    if not moved:
                        raise _NothingToTake
                    await ledger.post(
                        db, by.guild_id, ledger.Kind.ADJUSTMENT, key, {account.id: moved}, by.now, reason
                    )
            except _NothingToTake:
                return 0
            await self._players.show_balance(by.guild_id, member.user_id)
        return moved

    async def ban(self, by: AuditTrail, account_id: int, until: int, reason: str, salt: int) -> None:
        # Under the lock they can neither take another seat nor delete the account in between.
        async with self._tables.server_lock(by.guild_id):
            if account := await self._accounts.numbered(by.guild_id, account_id):
                if runner := self._tables.seat_of(by.guild_id, account.user_id):
                    await self.unseat(by, runner, account, salt)
                async with by.doing(by.entry(Action.BAN, account, until=until, reason=reason)) as db:
                    await accounts.set_ban(db, account.id, until)

    async def unban(self, by: AuditTrail, account_id: int) -> bool:
        """False if there was no ban to lift."""
        async with self._tables.server_lock(by.guild_id):
            account = await self._accounts.numbered(by.guild_id, account_id)
            if not account or not account.is_banned(by.now):
                return False
            async with by.doing(by.entry(Action.UNBAN, account)) as db:
                await accounts.set_ban(db, account.id, None)
        return True

    async def unseat(
        self, by: AuditTrail, runner: TableRunner, account: Account, salt: int, hand_id: int | None = None
    ) -> None:
        """`hand_id` is as for `void`, if the moderator was asked to confirm."""
        table = runner.table
        if (seat := table.seat_of(account.user_id)) and seat.presence is not Presence.REMOVED:
            entry = by.entry(Action.REMOVE, account, **_whereabouts(table))
            await runner.leave(account.user_id, salt, removal=entry, hand_id=hand_id)
            by.done.append(entry)

    async def void(self, by: AuditTrail, runner: TableRunner, hand_id: int) -> None:
        """`hand_id` is the hand that the moderator saw in play, or 0 if there was none."""
        entry = by.entry(Action.VOID if hand_id else Action.CLOSE, hand=hand_id, **_whereabouts(runner.table))
        await runner.void(hand_id, entry)
        by.done.append(entry)


def _whereabouts(table: Table) -> dict[str, str]:
    return {"game": table.game_name, "channel": str(table.venue.channel_id)}
