"""The connection to the database: one writer at a time, and readers that never wait for it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self

import alembic.command
import alembic.config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

LONGEST_QUEUE_SECONDS = 8

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_SQLITE_PRAGMAS = ("busy_timeout = 1000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")


class Unavailable(Exception):
    """The database cannot be used just now, and nothing was changed. Its text is one clear line."""


class Database:
    def __init__(self, engine: AsyncEngine, writer: AsyncConnection, resources: AsyncExitStack) -> None:
        self._engine = engine
        self._writer = writer
        self._resources = resources
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, text: str) -> Self:
        """Take the database for this process alone, and bring its tables up to date."""
        url = async_url(text)
        async with AsyncExitStack() as resources:
            with _as_unavailable(f"Cannot open the database {url.database}"):
                if url.get_backend_name() == "sqlite":
                    resources.enter_context(_sole_use(Path(url.database or "")))
                engine = create_engine(url)
                resources.push_async_callback(engine.dispose)
                writer = await resources.enter_async_context(engine.connect())
                async with writer.begin():
                    await writer.run_sync(_migrate)
            return cls(engine, writer, resources.pop_all())

    async def close(self) -> None:
        async with self._writing:
            await self._resources.aclose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that has the writer to itself, and is on disk when the block ends."""
        with _as_unavailable("Cannot write to the database"):
            async with asyncio.timeout(LONGEST_QUEUE_SECONDS):
                await self._writing.acquire()
            try:
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise
            finally:
                self._writing.release()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with _as_unavailable("Cannot read the database"):
            async with self._engine.connect() as connection:
                yield connection


def async_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Unavailable("The database URL must start with sqlite:/// or postgresql://.") from None
    if url.get_backend_name() != "sqlite":
        return url
    if url.database in (None, "", ":memory:"):
        raise Unavailable("The database URL must name a file, as in sqlite:///paizhuo.sqlite3.")
    return url.set(database=str(Path(url.database or "").expanduser().resolve()))


def create_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(url, hide_parameters=True)
    if url.get_backend_name() == "sqlite":
        event.listen(engine.sync_engine, "connect", _prepare_sqlite)
        # The driver would begin only before a write, leaving reads and migrations outside.
        event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.cursor().execute(f"PRAGMA {pragma}")


@contextmanager
def _sole_use(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(f"{path}.lock").acquire(blocking=False)
    except Timeout:
        raise Unavailable(
            f"Another Paizhuo is already using {path}. Stop it first: two would play the same hands twice."
        ) from None
    with lock:
        yield


def _migrate(connection: Connection) -> None:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    try:
        alembic.command.upgrade(config, "head")
    except CommandError as error:
        raise Unavailable(f"The database was made by a newer Paizhuo; upgrade this one. ({error})") from None


@contextmanager
def _as_unavailable(what: str) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise  # a fault in the caller, which waiting will not clear
    except DBAPIError as error:
        raise Unavailable(f"{what}: {error.orig}.") from None
    except OSError as error:
        raise Unavailable(f"{what}: {error.strerror or 'it does not answer'}.") from None
