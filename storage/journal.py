"""Moves from many tables share one commit, so the disk's pace does not set the bot's."""

import asyncio

from storage import hands
from storage.database import Database


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._next: tuple[list[hands.Move], asyncio.Task[None]] | None = None

    async def append(self, move: hands.Move) -> None:
        """Returns once the move is on disk."""
        if self._next is None:
            moves: list[hands.Move] = []
            self._next = moves, asyncio.create_task(self._commit(moves))
        batch, commit = self._next
        batch.append(move)
        await asyncio.shield(commit)

    async def _commit(self, moves: list[hands.Move]) -> None:
        # The batch grows for as long as it waits for the writer.
        try:
            async with self._database.write() as db:
                self._next = None
                await hands.append(db, moves)
        finally:
            if self._next and self._next[0] is moves:
                self._next = None
