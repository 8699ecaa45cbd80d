"""`backup`, `restore`, `check` and `copy-database`, as an operator types them."""

import asyncio
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import JSON, insert, select
from typer.testing import CliRunner

from bot.cli import app
from bot.services.personal_data import erase_offline
from bot.tables.people import Person, Seat
from bot.tables.store import RECORD
from bot.tables.table import Table, Venue
from storage import open_tables
from storage.accounts import Preferences
from storage.all_tables import all_tables
from storage.db import backups, postgres, sqlite
from storage.db.database import Database
from storage.db.errors import Unavailable
from storage.upkeep import copy_to_postgres
from tests.support.damage import zero_a_page
from tests.support.databases import execute, rows
from tests.support.ledgers import deal, open_accounts, play


@pytest.fixture
async def running(tmp_path, monkeypatch):
    """The bot's own database, held as a running bot holds it."""
    url = f"sqlite:///{tmp_path / '牌 桌' / 'paizhuo.sqlite3'}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAIZHUO_DATABASE_URL", url)
    async with await Database.open(url) as database:
        people = await open_accounts(database)
        await play(database, people)
        await deal(database, people)
        yield database


async def paizhuo(*arguments, status=0):
    result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


async def refused(*arguments):
    (line,) = (await paizhuo(*arguments, status=1)).splitlines()
    return line


async def test_a_backup_of_a_running_bot_is_one_private_file_that_passes_the_check(running, tmp_path):
    said = await paizhuo("backup")
    (copy,) = tmp_path.glob("paizhuo-*")
    assert copy.name in said
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    before = copy.read_bytes()

    report = await paizhuo("check", copy.name)
    assert "FAILED" not in report and "recorded and paid (2)" in report
    assert "already exists" in await refused("backup", copy.name)
    assert copy.read_bytes() == before and list(tmp_path.glob("paizhuo-*")) == [copy]

    async with await Database.open(f"sqlite:///{copy}") as restored:
        assert await everything(restored) == await everything(running)


async def test_a_backup_is_of_one_moment_however_the_bot_writes_meanwhile(running, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "PAGES_AT_A_TIME", 1)
    source, steps = sqlite.existing_file(running.url), []

    def write(done, total):
        steps.append(done)
        assert len(steps) <= total
        with closing(sqlite3.connect(source)) as bot, bot:
            bot.execute("UPDATE accounts SET chips = chips + 1")

    backups.back_up(source, tmp_path / "copy", write)
    assert len(steps) > 10
    await paizhuo("check", "copy")
    assert "FAILED  Balances equal their entries\n" in await paizhuo("check", status=1)


ENDS_DURING_A_BACKUP = """
import atexit, pathlib, sys, threading

begun, ending = threading.Event(), threading.Event()
atexit.register(lambda: (ending.set(), thread.join()))  # the first, so it runs after all the others

from storage.db.backups import back_up

paths = map(pathlib.Path, sys.argv[1:])
thread = threading.Thread(target=back_up, args=(*paths, lambda *_: (begun.set(), ending.wait())), daemon=True)
thread.start()
begun.wait()
"""


async def test_a_backup_that_ends_together_with_the_process_is_whole(running, tmp_path):
    source, copy = sqlite.existing_file(running.url), tmp_path / "copy.sqlite3"
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", ENDS_DURING_A_BACKUP, source, copy)
    assert await process.wait() == 0
    assert "recorded and paid (2)" in await paizhuo("check", copy.name)


async def test_a_backup_spares_a_file_that_took_its_name_meanwhile(running, tmp_path):
    target = tmp_path / "copy.sqlite3"
    with pytest.raises(Unavailable, match="already exists"):
        backups.back_up(sqlite.existing_file(running.url), target, lambda *_: target.write_text("theirs"))
    assert target.read_text() == "theirs"


async def test_a_mistake_gives_one_line_and_leaves_nothing_behind(running, tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    (tmp_path / "empty.sqlite3").touch()
    before = set(tmp_path.iterdir())
    assert "is empty" in await refused("check", "empty.sqlite3")
    assert "Cannot back up" in await refused("backup", "no/such/folder/copy.sqlite3")
    assert "no folder backups" in await refused("backup", "backups/")
    assert "not a database" in await refused("check", "notes.txt")
    assert "no database at" in await refused("check", "typo.sqlite3")
    assert "postgresql://" in await refused("copy-database", "sqlite:///other.sqlite3")
    assert await refused("verify", "typo.txt")
    for url, words in [("sqlite:///typo", "no database at"), ("sqlite:///notes.txt", "not a database")]:
        monkeypatch.setenv("PAIZHUO_DATABASE_URL", url)
        assert words in await refused("backup")
    monkeypatch.setenv("PAIZHUO_DATABASE_URL", "sqlite:///typo")
    assert "no database at" in await refused("forget", "1")
    monkeypatch.setenv("PAIZHUO_DATABASE_URL", "postgresql:///cards")
    assert "pg_dump" in await refused("backup")
    assert set(tmp_path.iterdir()) == before


async def test_a_backup_that_fails_the_check_is_not_called_good(running, tmp_path):
    await execute(running, "UPDATE accounts SET chips = chips + 1")
    said = await paizhuo("backup", "odd.sqlite3", status=1)
    assert "FAILED  Balances" in said and "Backed up" not in said
    await running.close()
    assert "Nothing was restored" in await paizhuo("restore", "odd.sqlite3", status=1)
    await paizhuo("restore", "odd.sqlite3", "--despite-faults")

    zero_a_page(path := sqlite.existing_file(running.url), "moves")
    assert f"{path} is damaged" in await refused("backup", "bad.sqlite3")
    assert list(tmp_path.glob("bad*")) == []


async def test_a_restore_after_a_crash_leaves_no_stale_log_and_can_be_undone(running, tmp_path):
    path = sqlite.existing_file(running.url)
    await paizhuo("backup", "friday.sqlite3")
    friday = await everything(running)
    await open_accounts(running, server=2)
    saturday = await everything(running)
    assert "Another Paizhuo" in await refused("restore", "friday.sqlite3")
    as_if_killed = {file: file.read_bytes() for file in path.parent.glob("*.sqlite3*") if file.is_file()}
    await running.close()
    for file, data in as_if_killed.items():
        file.write_bytes(data)

    shutil.copy("friday.sqlite3", "bad.sqlite3")
    zero_a_page("bad.sqlite3", "ledger")
    assert "bad.sqlite3 is damaged" in await refused("restore", "bad.sqlite3")
    assert "no database at" in await refused("restore", "typo.sqlite3")
    assert {file: file.read_bytes() for file in as_if_killed} == as_if_killed

    replaced = (await paizhuo("restore", "friday.sqlite3")).partition("days, as ")[2].strip()
    assert replaced in await paizhuo("restore", status=1)
    async with await Database.open(f"sqlite:///{path}") as database:
        assert await everything(database) == friday
    path.unlink()
    await paizhuo("restore", replaced)
    async with await Database.open(f"sqlite:///{path}") as database:
        assert await everything(database) == saturday


async def test_a_restore_brings_back_nobody_who_has_deleted_their_data(running):
    await open_accounts(running, count=4, server=2)
    await open_accounts(running, count=4, server=3)
    seated = Table(9, Venue(2, 1, None, ""), "doudizhu", 0, "easy", {}, 0, "")
    seated = replace(seated, seats=(Seat(Person(5, 3, "", "", Preferences())),))
    async with running.write() as db:
        await open_tables.add(db, open_tables.StoredTable(9, 2, 1, RECORD.dump_json(seated).decode()))
    await paizhuo("backup", "friday.sqlite3")
    await execute(running, "DELETE FROM tables WHERE id = 9")
    for user_id in 1, 2, 3:
        await erase_offline(running, user_id, 0, only_in=2)
    await open_accounts(running, count=1, server=2)  # the first comes back
    await running.close()

    said = await paizhuo("restore", "friday.sqlite3")
    assert "deleted again: 2." in said and said.endswith("paizhuo forget 3 --server 2\n")
    async with await Database.open(running.url.render_as_string()) as database:
        left = "SELECT guild_id, user_id FROM accounts WHERE guild_id < 4 AND user_id IS NOT NULL ORDER BY id"
        assert await rows(database, left) == [(2, 3), (2, 4), (3, 1), (3, 2), (3, 3), (3, 4)]
        await execute(database, "DELETE FROM tables WHERE id = 9")
    assert "deleted: 1." in await paizhuo("forget", "3", "--server", "2")
    await paizhuo("check")


async def everything(database):
    async with database.read() as db:
        return {
            table.name: sorted(await db.execute(select(table)), key=repr)
            for table in all_tables().sorted_tables
        }


async def fill_the_empty_tables(database):
    """From the schema, so that a table added later is tested too."""
    samples = {int: 1, float: 0.1, str: "牌'\t\\N", bool: True, bytes: b"\0"}
    found = await everything(database)
    async with database.write() as db:
        for table in (table for table in all_tables().sorted_tables if not found[table.name]):
            row = [{"牌": [1]} if isinstance(c.type, JSON) else samples[c.type.python_type] for c in table.c]
            await db.execute(insert(table).values(row))


async def test_a_copy_to_postgres_is_whole_and_goes_on_numbering(running, postgres_url, monkeypatch):
    monkeypatch.setattr(copy_to_postgres, "ROWS_AT_A_TIME", 7)
    await fill_the_empty_tables(running)
    await open_accounts(running, count=1, chips=0, server=1)
    await execute(running, "DELETE FROM ledger WHERE guild_id = 1", "DELETE FROM accounts WHERE id = 3")
    before = await everything(running)
    assert "Another Paizhuo" in await refused("copy-database", postgres_url)
    await running.close()

    assert f"Copied {sum(map(len, before.values()))} rows" in await paizhuo("copy-database", postgres_url)
    assert "already has rows" in await refused("copy-database", postgres_url)
    async with await Database.open(postgres_url) as new:
        assert await everything(new) == before
        assert await open_accounts(new, server=2) == [4, 5]
        assert await play(new, [4, 5], server=2) == 3
        await execute(new, "TRUNCATE events CASCADE")  # the sample rows make no real event
        await paizhuo("check", postgres_url)
        monkeypatch.setattr(postgres, "SECONDS_FOR_THE_DEAD", 0)
        assert "Another Paizhuo" in await refused("copy-database", postgres_url)


async def test_a_copy_that_fails_leaves_the_target_empty(running, postgres_url):
    await execute(running, "UPDATE moves SET action = 'a' || char(0) WHERE number = 9")
    await running.close()
    assert (await refused("copy-database", postgres_url)).startswith("Cannot copy moves")
    async with await Database.open(postgres_url) as new:
        assert await rows(new, "SELECT * FROM accounts") == []
