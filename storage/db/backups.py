"""Copies of an SQLite database: those that the operator asks for, and those kept in a folder beside it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, TypeAlias

from storage.db import damage, sqlite
from storage.db.errors import Unavailable, as_unavailable

DAYS_KEPT = 7  # the privacy notice promises this
PAGES_AT_A_TIME = 4096

Progress: TypeAlias = Callable[[int, int], object]  # how much is done, of how much

_STAMP = "%Y%m%d-%H%M%S"
_UNFINISHED = ".partial"


class Kept(NamedTuple):
    made: datetime
    path: Path  # a backup, or the folder of a database that a restore replaced


def folder_of(database: Path) -> Path:
    return Path(f"{database}.backups")


def stamp() -> str:
    return datetime.now(UTC).strftime(_STAMP)


def kept(database: Path) -> list[Kept]:
    """Oldest first. A file that the operator put in the folder is not ours, unless it is named as ours."""
    found = []
    for path in folder_of(database).glob("*_*"):
        with suppress(ValueError):
            found.append(Kept(datetime.strptime(path.name.split("_")[0], _STAMP).replace(tzinfo=UTC), path))
    return sorted(found)


def back_up(database: Path, target: Path, progress: Progress = lambda *_: None) -> None:
    """Copy the database as it is at one moment, without holding up its writer."""
    with as_unavailable(f"Cannot back up {database} to {target}"):
        _require_unused(target)
        with _sound_copy(database, target, progress) as copy:
            _require_unused(target)
            copy.replace(target)


def keep(database: Path, reason: str) -> Path:
    with as_unavailable(f"Cannot back up {database}"):
        target = _new_name(database, f"{reason}.sqlite3")
        # Filling the disk, even for a moment, would refuse the players' moves.
        if shutil.disk_usage(target.parent).free < (needed := 2 * database.stat().st_size):
            raise Unavailable(
                f"Cannot back up {database}: {target.parent} needs {needed / 1e6:,.0f} MB free."
            )
    back_up(database, target)
    return target


def keep_daily(database: Path) -> Path | None:
    """Makes nothing if there is a backup from the last day."""
    now = datetime.now(UTC)
    recent = any(path.is_file() and abs(now - made) < timedelta(days=1) for made, path in kept(database))
    return None if recent else keep(database, "daily")


def remove_old(database: Path, *, spare_last: bool) -> None:
    """Only for whoever has sole use of the database, since it also removes copies that were cut short."""
    everything = kept(database)
    oldest = datetime.now(UTC) - timedelta(days=DAYS_KEPT, hours=-1)  # this is called once an hour
    spared = [path for _made, path in everything if path.is_file() and spare_last][-1:]
    with as_unavailable(f"Cannot remove an old backup from {folder_of(database)}"):
        for made, path in everything:
            if (made <= oldest or path.suffix == _UNFINISHED) and path not in spared:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)


def restore(
    database: Path, backup: Path, approve: Callable[[Path], object], progress: Progress
) -> Path | None:
    """Returns where the database that it replaced now is. `approve` raises if the copy will not do."""
    with as_unavailable(f"Cannot restore {backup}"), sqlite.sole_use(database):
        aside = _new_name(database, "replaced")
        with _sound_copy(backup, aside, progress) as copy:
            approve(copy)
            # The file goes first: without its log it would pass for whole, were this cut short.
            files = [database, damage.log_of(database), Path(f"{database}-shm")]
            if replaced := [file for file in files if file.exists()]:
                aside.mkdir()
            for file in replaced:
                shutil.move(file, aside)
            shutil.move(copy, database)
    return aside / database.name if database in replaced else None


def _require_unused(name: Path) -> None:
    if name.exists():
        raise Unavailable(f"{name} already exists, and was left as it is. Choose another name.")


def _new_name(database: Path, ending: str) -> Path:
    folder_of(database).mkdir(mode=0o700, exist_ok=True)
    return folder_of(database) / f"{stamp()}_{ending}"


@contextmanager
def _sound_copy(source: Path, beside: Path, progress: Progress) -> Iterator[Path]:
    """Made under another name, so that a copy cut short or damaged never passes for a backup."""
    # A `TemporaryDirectory` is emptied at exit, even under a thread that is still making the copy.
    folder = tempfile.mkdtemp(_UNFINISHED, f"{beside.name}.", beside.parent)
    try:
        copy = Path(folder, "copy")
        copy.touch(mode=0o600)
        with damage.noticed(source):
            _copy_pages(source, copy, progress)
        damage.require_sound(source, copy)
        yield copy
    finally:
        shutil.rmtree(folder)


def _copy_pages(source: Path, target: Path, progress: Progress) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as copy:
        # Without a snapshot held open, the copy would start over at each of the bot's commits.
        reader.execute("BEGIN")
        if not reader.execute("SELECT * FROM sqlite_master WHERE name = 'alembic_version'").fetchall():
            raise Unavailable(f"{source} is empty, or is not Paizhuo's.")
        reader.backup(
            copy, pages=PAGES_AT_A_TIME, progress=lambda _status, left, pages: progress(pages - left, pages)
        )
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no -wal to forget
