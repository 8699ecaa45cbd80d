"""Each change to a table, written as one transaction. What comes back is safe to show.

A change that a moderator made comes with its `entry` for the audit log, which shares the transaction.
"""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.tables import hand_log, playing, terms
from bot.tables.formats import Formats
from bot.tables.hand import Hand
from bot.tables.table import Stage, Table
from storage import accounts, audit, hands, open_tables
from storage.accounts import Account
from storage.audit import AuditEntry
from storage.db.database import Database
from storage.db.group_commit import Row

RECORD = TypeAdapter(Table)

# A busy bot lets a few tables' moves wait for one commit. Each step then runs for all of them in a row,
# which takes much less processor time than a move at a time.
FEWEST_TO_GATHER = 100  # tables
GATHER_FOR_EACH_TABLE, LONGEST_GATHER = 40e-6, 0.04  # seconds

T = TypeVar("T")


class TableStore:
    def __init__(
        self,
        database: Database,
        formats: Formats,
        now: Callable[[], float],
        note_wait: Callable[[float], None] = lambda seconds: None,
        table_count: Callable[[], int] = lambda: 0,
    ) -> None:
        self._database = database
        self._formats = formats
        self._note_wait = note_wait
        self._table_count = table_count
        self._now = now

    async def open(self, table: Table) -> None:
        await self._write(lambda db: open_tables.add(db, _stored(table)))

    async def save(self, before: Table, after: Table, entry: AuditEntry | None = None) -> Table:
        async def change(db: AsyncConnection) -> None:
            await self._store(db, after)
            await _audit(db, after, entry)
            if before.hand and before.stage is Stage.PLAYING and after.stage is Stage.CLOSED:
                await hands.void(db, before.hand.id, int(self._now()))

        if entry or _stored(before) != _stored(after):
            await self._write(change)
        return after

    async def accounts(self, account_ids: list[int]) -> dict[int, Account]:
        async with self._database.read(brief=True) as db:
            return await accounts.by_ids(db, account_ids)

    async def balance(self, account_id: int) -> int:
        return (await self.accounts([account_id]))[account_id].chips

    async def deal(self, table: Table, entry: AuditEntry | None = None) -> Table:
        """Deal to those who are fit to play, unless going on without the others changes the terms."""

        async def change(db: AsyncConnection) -> Table:
            after = terms.with_consent(table, playing.line_up(table, await _accounts(db, table), self._now()))
            if after.salt is not None:
                after = await self._begin(db, self._formats.of(after).seated(after), after.salt)
            await self._store(db, after)
            await _audit(db, after, entry)
            return after

        return await self._write(change)

    async def record(
        self, before: Table, after: Table, move: hands.Move, entry: AuditEntry | None = None
    ) -> Table:
        """Log a move, together with the settlement if it ends the hand."""
        outcome = after.game.outcome(playing.live_hand(after).state)
        if not outcome and not entry and after.seats == before.seats:
            await self.append(move)
            return after
        now = int(self._now())
        settlement = outcome and await self._formats.of(after).settlement(after, outcome, now)

        async def change(db: AsyncConnection) -> Table:
            await hands.append(db, [move])
            table = after
            if outcome and settlement:
                results = [hands.Result(r.chips, r.won, r.role, r.stats) for r in outcome.seats]
                await hands.settle(db, move.hand_id, results, now)
                table = playing.with_new_titles(table, await settlement(db) or {})
                table = playing.finish(playing.with_balances(table, await _accounts(db, table)), outcome)
            await self._store(db, table)
            await _audit(db, table, entry)
            return table

        return await self._write(change)

    async def append(self, move: hands.Move) -> None:
        """Log a move that changes nothing else."""
        await self._write(Row(hands.append, move))

    async def _write(self, change: Row | Callable[[AsyncConnection], Awaitable[T]]) -> T:
        count = self._table_count()
        gather = min(count * GATHER_FOR_EACH_TABLE, LONGEST_GATHER) if count >= FEWEST_TO_GATHER else 0
        due = time.monotonic() + gather
        result: T = await self._database.group_commit.write(change, gather)
        self._note_wait(time.monotonic() - due)
        return result

    async def _begin(self, db: AsyncConnection, table: Table, salt: int) -> Table:
        table = replace(table, hand=None)  # so that the newest rules deal it
        deal = playing.new_deal(table, self._formats.of(table).setup(table, salt))
        header = hand_log.header_of(table, deal, salt, int(self._now()))
        hand_id = await hands.begin(db, header, hand_log.new_seats(table, deal))
        await self._formats.of(table).note_deal(db, table, hand_id)
        hand = Hand(hand_id, table.game, deal, table.seed, salt, table.practice, table.game.deal(deal))
        return playing.begin(table, hand, self._formats.of(table).new_seed())

    async def _store(self, db: AsyncConnection, table: Table) -> None:
        if table.stage is Stage.CLOSED:
            await open_tables.remove(db, table.id)
        else:
            await open_tables.save(db, _stored(table))


async def _audit(db: AsyncConnection, table: Table, entry: AuditEntry | None) -> None:
    if entry:
        await audit.add(db, table.venue.guild_id, entry)


async def _accounts(db: AsyncConnection, table: Table) -> dict[int, Account]:
    return await accounts.by_ids(db, [person.account_id for person in table.people])


def _stored(table: Table) -> open_tables.StoredTable:
    record = RECORD.dump_json(table, exclude={"hand", "clock", "remarks", "removed"}).decode()
    return open_tables.StoredTable(
        table.id, table.venue.guild_id, table.hand.id if table.hand else None, record
    )
