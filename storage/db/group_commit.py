"""Brief changes share one commit, so the disk's pace does not set the bot's."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.errors import Unavailable

LARGEST_BATCH = 32  # which bounds how long one holds the event loop

T = TypeVar("T")


class Row(NamedTuple):
    """A change that only adds a row. A batch's rows are added together, by one call of each `add`."""

    add: Callable[[AsyncConnection, list[Any]], Awaitable[None]]
    values: object


class _Entry(NamedTuple):
    change: Row | Callable[[AsyncConnection], Awaitable[Any]]
    done: asyncio.Future[Any]


class GroupCommit:
    def __init__(self, transaction: Callable[[], AbstractAsyncContextManager[AsyncConnection]]) -> None:
        self._transaction = transaction
        self._open: list[_Entry] | None = None  # the batch that is still waiting for the writer
        self._commits: set[asyncio.Task[None]] = set()

    async def write(self, change: Row | Callable[[AsyncConnection], Awaitable[T]], gather: float = 0) -> T:
        """Returns once the change is on disk, whole. It may run twice, so it must only use the database.

        If it opens a batch, that waits `gather` seconds for others.
        """
        if self._open is None or len(self._open) == LARGEST_BATCH:
            self._open = []
            commit = asyncio.create_task(self._commit(self._open, gather))
            self._commits.add(commit)
            commit.add_done_callback(self._commits.discard)
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._open.append(_Entry(change, done))
        return await done

    async def _commit(self, batch: list[_Entry], gather: float = 0) -> None:
        if gather:
            await asyncio.sleep(gather)
        try:
            async with self._transaction() as db:
                self._close(batch)
                results = await _run(db, batch)
        except Exception as error:
            self._close(batch)
            await self._fail(batch, error)
        else:
            for entry, result in zip(batch, results, strict=True):
                if not entry.done.cancelled():
                    entry.done.set_result(result)

    async def _fail(self, batch: list[_Entry], error: Exception) -> None:
        for entry in batch:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                await self._commit([entry])  # one table's fault must not cost the others their moves
            elif not entry.done.cancelled():
                entry.done.set_exception(error)

    def _close(self, batch: list[_Entry]) -> None:
        if self._open is batch:
            self._open = None


async def _run(db: AsyncConnection, batch: list[_Entry]) -> list[object]:
    rows = defaultdict(list)
    for change, _ in batch:
        if isinstance(change, Row):
            rows[change.add].append(change.values)
    for add, values in rows.items():
        await add(db, values)
    return [None if isinstance(change, Row) else await change(db) for change, _ in batch]
