"""The commands on a whole database, as the operator meets them: a bar, then a few plain lines."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from sqlalchemy import URL

from bot.maintenance.check import Finding, check
from bot.maintenance.forget import repeat_deletions
from bot.settings import BadSettings, load_settings
from storage.db import backups, sqlite
from storage.db.database import async_url, is_sqlite, reading
from storage.db.errors import Unavailable
from storage.upkeep.copy_to_postgres import copy_database

MOST_FAULTS_SHOWN = 20  # of each kind


def run_backup(target: Path) -> None:
    with _working("Backing up") as progress:
        database, target = sqlite.existing_file(_own_sqlite("pg_dump")), target.expanduser()
        if target.is_dir():
            target /= f"paizhuo-{backups.stamp()}.sqlite3"
        elif not target.suffix:
            # Perhaps a drive that is not mounted: a file under its name would block every later backup.
            raise Unavailable(f"There is no folder {target}. Make it, or name a file that ends in .sqlite3.")
        backups.back_up(database, target, progress)
        findings = _findings(str(target), progress)
    if _failed(findings):
        sys.exit(
            f"{_report(findings)}\nCopied to {target}, but the copy has these faults, as the database does."
        )
    print(f"Backed up to {target}, and the copy passes the check.")


def run_restore(backup: Path | None, despite_faults: bool) -> None:
    def approve(copy: Path) -> None:
        if _failed(findings := _findings(str(copy), progress)) and not despite_faults:
            sys.exit(
                f"{_report(findings)}\nNothing was restored. Choose another backup, or add --despite-faults."
            )

    with _working("Restoring") as progress:
        database = Path(_own_sqlite("pg_restore").database or "")
        if backup is None:
            sys.exit(_choices(database))
        replaced = backups.restore(
            database, sqlite.existing_file(async_url(_url_of(str(backup)))), approve, progress
        )
    print(f"Restored {database} from {backup}. Whatever came after it is undone, bans too.")
    if replaced:
        print(f"What it replaced is kept for {backups.DAYS_KEPT} days, as {replaced}")
        for line in asyncio.run(repeat_deletions(_url_of(None), _url_of(str(replaced)))):
            print(line)


def run_check(database: str | None) -> None:
    with _working("Checking") as progress:
        findings = _findings(database, progress)
    print(_report(findings))
    sys.exit(1 if _failed(findings) else 0)


def run_copy(source: str | None, target: str) -> None:
    with _working("Copying") as progress:
        rows = asyncio.run(copy_database(_url_of(source), target, progress))
    print(f"Copied {rows:,} rows. Set PAIZHUO_DATABASE_URL to the new database, then start the bot.")
    print("Once that works, remove the SQLite file and its backups: no deletion will reach them.")


def _own_sqlite(instead: str) -> URL:
    if not is_sqlite(url := async_url(load_settings().database_url)):
        raise Unavailable(f"This is for SQLite. For PostgreSQL, use {instead}.")
    return url


def _choices(database: Path) -> str:
    files = [path / database.name if path.is_dir() else path for _made, path in backups.kept(database)]
    if not (choices := [f"  {file}" for file in files if file.exists()]):
        return f"Name the backup to restore. There is none in {backups.folder_of(database)}"
    return "\n".join(["Name the backup to restore. These are the bot's own, by the time in UTC:", *choices])


def _findings(database: str | None, progress: backups.Progress) -> list[Finding]:
    async def look() -> list[Finding]:
        async with reading(_url_of(database)) as reader:
            return await check(reader, progress)

    return asyncio.run(look())


def _failed(findings: list[Finding]) -> bool:
    return any(finding.faults for finding in findings)


def _report(findings: list[Finding]) -> str:
    lines = []
    for claim, faults in findings:
        lines.append(f"{'FAILED' if faults else 'ok':8}{claim}")
        lines += (f"{'':10}{fault}" for fault in faults[:MOST_FAULTS_SHOWN])
        if len(faults) > MOST_FAULTS_SHOWN:
            lines.append(f"{'':10}And {len(faults) - MOST_FAULTS_SHOWN:,} more.")
    return "\n".join(lines)


def _url_of(database: str | None) -> str:
    """A URL, the path of an SQLite file, or with neither the bot's own database."""
    if database is None:
        return load_settings().database_url
    return database if "://" in database else URL.create("sqlite", database=database).render_as_string()


@contextmanager
def _working(doing: str) -> Iterator[backups.Progress]:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(doing, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
    except (BadSettings, Unavailable) as error:
        sys.exit(str(error))
