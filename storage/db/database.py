"""The connection to the database: one writer at a time, and readers that never wait for it.

On PostgreSQL the writer's own connection holds the locks on the shards, so nobody can write without them.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Self

from sqlalchemy import URL, MetaData, func, make_url, select
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from storage.db import backups, damage, migrate, postgres, sqlite
from storage.db.aiosqlite_internals import briefly
from storage.db.errors import Unavailable, as_unavailable
from storage.db.group_commit import GroupCommit
from storage.db.shards import WHOLE, Shards

log = logging.getLogger(__name__)

LONGEST_QUEUE_SECONDS = 8
MOST_READERS = 10
SECONDS_BETWEEN_PINGS = 5
LONGEST_SILENCE_SECONDS = 30
SECONDS_TO_CLOSE = 3

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_USING = "Using the database at %s"
_CREATED = "Created a NEW database, with no players or chips, at %s"
_LOST = "Lost the connection to PostgreSQL, and with it the lock on this process's tables. Start it again."


class Reader:
    """A database that may be read, whether or not a bot is running on it."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self._readers = create_engine(url, read_only=True)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def read(self, brief: bool = False) -> AsyncIterator[AsyncConnection]:
        """All the queries of the block see the database as it was at the first.

        Here and in `write`, `brief` promises that each statement touches only a few rows, found by key.
        """
        with as_unavailable("Cannot read the database"), briefly(brief):
            async with self._readers.connect() as connection:
                yield connection

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_CLOSE):
                await self._readers.dispose()


class Database(Reader):
    def __init__(self, url: URL, shards: Shards, writer: AsyncConnection, resources: AsyncExitStack) -> None:
        super().__init__(url)
        self.shards = shards
        self.failed_writes = 0
        self.group_commit = GroupCommit(partial(self.write, brief=True))
        self._writer = writer
        self._resources = resources
        self._writing = asyncio.Lock()
        self._lock_holder: Any = None  # the driver's connection, on PostgreSQL
        self._lost = asyncio.Event()

    @classmethod
    async def open(cls, text: str, shards: Shards = WHOLE, tables: MetaData | None = None) -> Self:
        """Take these shards for this process alone, and bring the tables up to date."""
        url = async_url(text)
        if is_sqlite(url) and not shards.whole:
            raise Unavailable("SQLite serves one process. Leave out PAIZHUO_SHARDS, or move to PostgreSQL.")
        async with AsyncExitStack() as resources:
            with as_unavailable(f"Cannot open the database {name_of(url)}"):
                opening = (
                    _open_sqlite(url, tables, resources)
                    if is_sqlite(url)
                    else _open_postgres(url, shards, tables, resources)
                )
                writer = await opening
            database = cls(url, shards, writer, resources.pop_all())
        if not is_sqlite(url):
            database._lock_holder = await postgres.driver_of(writer)
            database._lock_holder.add_termination_listener(lambda _connection: database._lost.set())
        return database

    async def close(self) -> None:
        await super().close()
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_CLOSE if self._lock_holder else None), self._writing:
                await self._resources.aclose()

    @asynccontextmanager
    async def write(self, brief: bool = False) -> AsyncIterator[AsyncConnection]:
        """A transaction that has the writer to itself, and is on disk when the block ends."""
        try:
            with as_unavailable("Cannot write to the database"):
                async with asyncio.timeout(LONGEST_QUEUE_SECONDS):
                    await self._writing.acquire()
                try:
                    self._require_locks()
                    await self._writer.begin()
                    with briefly(brief):
                        yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
                finally:
                    self._writing.release()
        except Unavailable:
            self.failed_writes += 1
            raise

    async def watch(self) -> NoReturn:
        """Waits, and raises once this process has lost the right to write. It never gets it back."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._lost.wait(), SECONDS_BETWEEN_PINGS)
            self._require_locks()
            if self._lock_holder:
                await self._ping()

    async def listen(self, channel: str, hear: Callable[[str], None]) -> None:
        """Hear what any process announces, for as long as this one holds its shards. PostgreSQL only."""
        with as_unavailable("Cannot listen to the database", *postgres.driver_errors()):
            async with self._writing:
                await self._lock_holder.add_listener(channel, lambda *notice: hear(notice[-1]))

    async def announce(self, channel: str, words: str) -> None:
        """Tell those who listen now; it is not kept for later. At most 8,000 bytes."""
        async with self.read() as db:
            await db.execute(select(func.pg_notify(channel, words)))
            await db.commit()

    def _require_locks(self) -> None:
        # Left to itself, SQLAlchemy would connect again, and write without them.
        if self._lock_holder and (self._lock_holder.is_closed() or self._writer.invalidated):
            raise Unavailable(_LOST)

    async def _ping(self) -> None:
        """A network that goes silent closes nothing, so only asking finds it out."""
        try:
            async with asyncio.timeout(LONGEST_SILENCE_SECONDS), self._writing:
                await self._lock_holder.execute("SELECT 1")
        except Exception:
            self._lock_holder.terminate()
            raise Unavailable(_LOST) from None


async def _open_sqlite(url: URL, tables: MetaData | None, resources: AsyncExitStack) -> AsyncConnection:
    path = Path(url.database or "")
    resources.enter_context(sqlite.sole_use(path))
    new = await asyncio.to_thread(_create_if_new, path)
    with damage.noticed(path):
        writer = await _connect(url, resources)
        async with writer.begin():
            revision, newest = await writer.run_sync(migrate.revision_and_newest)
            if revision is None and not new:
                raise Unavailable(
                    f"The database {path} holds nothing of Paizhuo's. Name another, or remove it."
                )
            with ExitStack() as unless_upgraded:
                if revision not in (None, newest):
                    log.info("Backing up before an upgrade, to %s", backups.folder_of(path))
                    copy = await asyncio.to_thread(backups.keep, path, f"before-upgrade-from-{revision}")
                    unless_upgraded.callback(copy.unlink)  # or each failed start would leave another
                await writer.run_sync(migrate.migrate, True, tables)
                unless_upgraded.pop_all()
    log.info(_CREATED if new else _USING, path)
    return writer


async def _open_postgres(
    url: URL, shards: Shards, tables: MetaData | None, resources: AsyncExitStack
) -> AsyncConnection:
    writer = await _connect(url, resources)
    async with writer.begin():
        alone = await postgres.claim(writer, shards, name_of(url))
        revision, _newest = await writer.run_sync(migrate.revision_and_newest)
        await writer.run_sync(migrate.migrate, alone, tables)
    place = f"{url.host or 'PostgreSQL'}/{name_of(url)}, which Paizhuo does not back up"
    log.info(_USING if revision else _CREATED, place)
    return writer


async def _connect(url: URL, resources: AsyncExitStack) -> AsyncConnection:
    engine = create_engine(url)
    resources.push_async_callback(engine.dispose)
    return await resources.enter_async_context(engine.connect())


def _create_if_new(path: Path) -> bool:
    damage.require_whole(path, backups.folder_of(path))
    if new := not path.exists():
        path.touch(mode=0o600)  # it will hold the cards of hands in play
    return new


@asynccontextmanager
async def reading(text: str) -> AsyncIterator[Reader]:
    """An existing database, with no lock taken and nothing changed."""
    url = async_url(text)
    if is_sqlite(url):
        sqlite.existing_file(url)
    async with Reader(url) as reader:
        async with reader.read() as db:
            await db.run_sync(migrate.require_readable)
        yield reader


def async_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Unavailable("The database URL must start with sqlite:/// or postgresql://.") from None
    if not is_sqlite(url):
        if (url.port or 0) not in range(1 << 16):
            raise Unavailable("The port in the database URL must be under 65536.")
        return url
    if url.host or url.username:
        raise Unavailable(
            "An SQLite URL needs three slashes before its path, as in sqlite:///data/paizhuo.sqlite3 "
            "or sqlite:///C:/data/paizhuo.sqlite3, and four before a path from the root."
        )
    if url.database in (None, "", ":memory:"):
        raise Unavailable("The database URL must name a file, as in sqlite:///paizhuo.sqlite3.")
    return url.set(database=str(Path(url.database or "").expanduser().resolve()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def name_of(url: URL) -> str:
    """Never the whole URL, which may hold a password."""
    return url.database or "on PostgreSQL"


def create_engine(url: URL, read_only: bool = False) -> AsyncEngine:
    pool = {"pool_size": MOST_READERS, "max_overflow": 0, "pool_timeout": LONGEST_QUEUE_SECONDS}
    backend = sqlite if is_sqlite(url) else postgres
    engine: AsyncEngine = backend.create_engine(url, read_only, hide_parameters=True, **pool)
    return engine
