import asyncio
import gc
import os
import shutil
import sys

import pytest

from storage.db.database import Database
from tests.support.databases import empty_database


def pytest_configure():
    """Many containers forbid bytecode, and then each bot that a test starts compiles all its libraries."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # all that is imported stays, so no collection need look at it again


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "paizhuo.sqlite3"

    async def migrate():
        await (await Database.open(f"sqlite:///{path}")).close()

    asyncio.run(migrate())
    return path


@pytest.fixture
def already_migrated(migrated_file, tmp_path):
    """The test's SQLite database starts with its tables made, which would take longer than most tests."""
    shutil.copy(migrated_file, tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
async def database_url(request, tmp_path):
    async with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
async def postgres_url(tmp_path):
    async with empty_database("postgres", tmp_path) as url:
        yield url


@pytest.fixture
async def database(already_migrated, database_url):
    async with await Database.open(database_url) as database:
        yield database
