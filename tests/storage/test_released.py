"""What a released Paizhuo stored opens whole. `released/` has a dump of each earlier revision."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, insert, select

from bot.maintenance.check import check
from bot.tables.recovery import recover
from storage.db import database as databases
from storage.db import migrate
from storage.db.database import Database, async_url, is_sqlite, reading

DUMPS = sorted(Path(__file__).with_name("released").glob("*.sql"))
# The columns that a migration has reworked since. Each is looked at by itself.
REWORKED = {"bombs", "springs", "moderator_account_id", "record"}


def restore(dump, path):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(dump)


def contents(connection):
    found = MetaData()
    found.reflect(connection)
    tables = (table for table in found.sorted_tables if table.name != "alembic_version")
    return {
        table: [row._asdict() for row in connection.execute(select(table).order_by(*table.primary_key))]
        for table in tables
    }


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
async def released(request, database_url, tmp_path):
    """The rows of a dump, which is now in the database at `database_url`."""
    url = async_url(database_url)
    file = url.database if is_sqlite(url) else tmp_path / "released.sqlite3"
    restore(request.param.read_text(encoding="utf-8"), file)
    source = create_engine(f"sqlite:///{file}")
    with source.connect() as connection:
        rows = contents(connection)
    source.dispose()
    if not is_sqlite(url):
        target = databases.create_engine(url)
        async with target.begin() as db:
            await db.run_sync(migrate.upgrade, request.param.stem)
            for table in filter(rows.get, rows):
                await db.execute(insert(table), rows[table])
        await target.dispose()
    return {table.name: rows[table] for table in rows}


async def stored(reader):
    async with reader.read() as db:
        return {table.name: rows for table, rows in (await db.run_sync(contents)).items()}


async def faults(reader):
    return [fault for finding in await check(reader, lambda *_: None) for fault in finding.faults]


async def test_an_old_backup_can_be_checked_and_is_left_as_it_is(released, database_url):
    async with reading(database_url) as reader:
        assert await faults(reader) == []
        assert await stored(reader) == released


async def test_an_upgrade_keeps_every_row_and_every_table(released, database_url):
    async with await Database.open(database_url) as database:
        upgraded = await stored(database)
        assert await faults(database) == []
        tables = {table.id: table for table in await recover(database, lambda guild_id: True, lambda: 0)}

    def pairs(name):
        return zip(released[name], upgraded[name], strict=True)

    for name in released:
        for old, new in pairs(name):
            assert all(new[column] == old[column] for column in old.keys() - REWORKED)

    for old, new in (*pairs("hand_seats"), *pairs("standings")):
        assert all((new["stats"] or {}).get(name, 0) == (old[name] or 0) for name in ("bombs", "springs"))
    assert any(row["stats"].get("bombs") for row in upgraded["standings"])

    people = {row["id"]: (row["user_id"], row["name"]) for row in released["accounts"]}
    for old, new in pairs("audit"):
        assert (new["moderator_user_id"], new["moderator_name"]) == people[old["moderator_account_id"]]

    for row in released["tables"]:
        old, table = json.loads(row["record"]), tables[row["id"]]
        assert (table.stage, table.rules, table.seed) == (old["stage"], old["rules"], old["seed"])
        assert (table.hand and table.hand.id) == row["hand_id"]
        assert len(table.shown_seats) == len(old["scored"] or old["seats"])
        for was, seat in zip(old["seats"], table.seats, strict=True):
            assert (seat.carry, seat.total) == (was["opens"], was["total"])
            if seat.person:
                assert seat.ready == (was["ready"] or old["stage"] == "lobby")
                assert seat.person.preferences.auto_pass


async def test_a_hand_that_left_out_a_rule_is_given_the_default_that_it_was_played_by(tmp_path):
    whole = DUMPS[-1].read_text(encoding="utf-8")
    bare, count = re.subn(r'"(cap|rounds)": ?\d+, ?', "", whole)
    restore(bare, tmp_path / "old.sqlite3")
    async with await Database.open(f"sqlite:///{tmp_path / 'old.sqlite3'}") as database:
        rows = await stored(database)
    assert count == len(rows["hands"]) + len(rows["tables"])
    records = [json.loads(row["record"]) for row in rows["tables"]]
    for game, rules in (
        *((row["game"], json.loads(row["rules"])) for row in rows["hands"]),
        *((record["game_name"], record["rules"]) for record in records),
    ):
        assert rules.keys() >= (
            {"bidding", "kickers", "doubling", "cap"} if game == "doudizhu" else {"rounds"}
        )
        assert rules.get("cap") == 64 or rules.get("rounds") == 10


async def test_a_damaged_table_does_not_stop_the_upgrade_and_is_refunded(tmp_path):
    restore(DUMPS[0].read_text(encoding="utf-8").replace('"seats":[', '"seats":'), tmp_path / "old.sqlite3")
    async with await Database.open(f"sqlite:///{tmp_path / 'old.sqlite3'}") as database:
        assert await recover(database, lambda guild_id: True, lambda: 0) == []
        assert not any(row["held"] for row in (await stored(database))["accounts"])
