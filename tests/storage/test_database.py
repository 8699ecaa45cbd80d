"""Opening, migrating and transactions, on both databases."""

import asyncio
import stat
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from storage import meta
from storage.all_tables import all_tables
from storage.db import migrate, postgres
from storage.db.database import Database, create_engine, is_sqlite
from storage.db.errors import Unavailable
from storage.db.shards import Shards
from tests.support.databases import execute, rows

ADD = "INSERT INTO meta VALUES ('key', 'value')"


@pytest.mark.parametrize("tables", [None, all_tables()], ids=["by migrations", "at once"])
async def test_a_new_database_has_the_whole_schema(database_url, tables):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        # Alembic compares neither of these.
        made = inspect(connection)
        for table in all_tables().sorted_tables:
            assert made.get_pk_constraint(table.name)["constrained_columns"] == table.primary_key.c.keys()
            checks = {each.name for each in table.constraints if hasattr(each, "sqltext")}
            assert {each["name"] for each in made.get_check_constraints(table.name)} == checks
        return compare_metadata(context, all_tables())

    async with await Database.open(database_url, tables=tables) as database, database.read() as db:
        assert await db.run_sync(differences) == []
        revision, newest = await db.run_sync(migrate.revision_and_newest)
        assert revision == newest


async def test_a_second_process_is_refused_until_the_first_has_gone(database_url, monkeypatch):
    monkeypatch.setattr(postgres, "SECONDS_FOR_THE_DEAD", 0)
    async with await Database.open(database_url) as first:
        with pytest.raises(Unavailable, match=r"^Another Paizhuo is already using"):
            await Database.open(database_url)
        await meta.put(first, "key", "kept")
    async with await Database.open(database_url) as second:
        assert await meta.get(second, "key") == "kept"


async def test_a_newer_database_is_refused(database_url):
    async with await Database.open(database_url) as database:
        await execute(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match="newer Paizhuo"):
        await Database.open(database_url)


async def test_a_reader_sees_one_moment_waits_for_nobody_and_cannot_write(database):
    count = text("SELECT count(*) FROM meta")
    async with database.read() as reader:
        async with database.write() as db:
            await db.execute(text(ADD))
            assert await reader.scalar(count) == 0
        assert await reader.scalar(count) == 0
    assert await meta.get(database, "key") == "value"
    with pytest.raises(Unavailable, match=r"read-?only"):
        async with database.read() as db:
            await db.execute(text("DELETE FROM meta"))


async def test_a_transaction_cancelled_between_statements_leaves_nothing(database):
    async def dawdle():
        async with database.write() as db:
            await db.execute(text(ADD))
            asyncio.current_task().cancel()
            await asyncio.sleep(60)

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(dawdle())
    await meta.put(database, "other", "value")
    assert await rows(database, "SELECT key FROM meta") == [("other",)]


async def test_a_locked_table_refuses_a_write_until_it_is_free(database):
    engine = create_engine(database.url)
    async with engine.connect() as other:
        await other.execute(text(ADD if is_sqlite(database.url) else "LOCK meta IN EXCLUSIVE MODE"))
        with pytest.raises(Unavailable, match=r"^Cannot write to the database: .*lock.*\.$"):
            await meta.put(database, "key", "early")
        assert await meta.get(database, "key") is None
    await engine.dispose()
    await meta.put(database, "key", "late")
    assert (await meta.get(database, "key"), database.failed_writes) == ("late", 1)


async def test_a_full_disk_refuses_a_write_until_there_is_room(database):
    fill, clear = ["PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 100000"
    if not is_sqlite(database.url):
        # The server's own error for a full disk, raised at the commit.
        fill = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full USING DETAIL = NEW.value; END'",
            "CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON meta INITIALLY DEFERRED"
            " FOR EACH ROW EXECUTE FUNCTION no_room()",
        ]
        clear = "DROP TRIGGER no_room ON meta"
    await meta.put(database, "key", "small")
    await execute(database, *fill)
    with pytest.raises(Unavailable, match=r"^Cannot write to the database: .*full\.$"):
        await meta.put(database, "key", "large" * 10_000)
    assert await meta.get(database, "key") == "small"
    await execute(database, clear)
    await meta.put(database, "key", "large" * 10_000)
    assert await meta.get(database, "key") == "large" * 10_000


@pytest.mark.skipif(sys.platform == "win32", reason="files there take their folder's permissions")
async def test_only_its_owner_can_read_a_new_sqlite_database(tmp_path):
    async with await Database.open(f"sqlite:///{tmp_path}/new.sqlite3"):
        modes = {stat.S_IMODE((tmp_path / f"new.sqlite3{end}").stat().st_mode) for end in ("", "-wal")}
    assert modes == {0o600}


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("mysql://cards", "must start with"),
        ("cards.sqlite3", "must start with"),
        ("sqlite://data/p.db", "three slashes"),
        ("sqlite://p.db", "three slashes"),
        ("sqlite://C:/data/p.db", "must start with sqlite:///"),
        ("postgresql://127.0.0.1/cards?sslmode=verify-full&sslrootcert={folder}/none.crt", "sslrootcert"),
        ("sqlite://", "must name a file"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("postgresql://127.0.0.1:99999/cards", "port"),
        ("postgresql://mei:hunter2@/cards?host={folder}", "Cannot open the database cards"),
    ],
)
async def test_a_bad_url_gives_one_line_with_no_password(url, words, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    with pytest.raises(Unavailable, match=words) as refusal:
        await Database.open(url.format(folder=tmp_path))
    assert "\n" not in str(refusal.value) and "hunter2" not in str(refusal.value)


async def test_a_missing_driver_names_its_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(Unavailable, match="--extra postgres"):
        await Database.open(f"postgresql:///cards?host={tmp_path}")


async def test_sqlite_takes_all_the_shards_or_none(tmp_path):
    url = f"sqlite:///{tmp_path}/new.sqlite3"
    with pytest.raises(Unavailable, match="PostgreSQL"):
        await Database.open(url, Shards.of(4, [0, 1]))
    async with await Database.open(url, Shards.of(4, range(4))) as database:
        assert all(database.shards.owns(shard << 22) for shard in range(4))
