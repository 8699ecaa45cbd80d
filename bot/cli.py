"""The `paizhuo` command. Each subcommand imports what it needs, so that the quick ones start quickly."""

import gc
import sys
from enum import StrEnum
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

# Typer's own tracebacks would bypass the log, which is what keeps tokens out of them.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class Language(StrEnum):
    ENGLISH = "en"
    SIMPLIFIED_CHINESE = "zh-CN"
    TRADITIONAL_CHINESE = "zh-TW"


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """Card tables for Discord. With no command, runs the bot."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a path or a name may be beyond its encoding
    if context.invoked_subcommand is None:
        gc.disable()  # looking for garbage would take a third of the imports' time, and find none
        from bot.launch.run import run_bot

        gc.freeze()
        gc.enable()
        run_bot()


@app.command()
def demo(
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="The language of the players and the server.")
    ] = Language.ENGLISH,
    browser: Annotated[bool, typer.Option(help="Open the page as well as printing its address.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port. 0 takes any free one.")] = 0,
) -> None:
    """Play in a browser, with no token and nothing kept."""
    from importlib.util import find_spec

    if not (find_spec("simcord") and find_spec("linkify_it")):
        sys.exit(
            "The demo needs the demo extra. "
            "Add `--extra demo` after uv's `run`, or install `.[demo]` from Paizhuo's folder."
        )
    from bot.launch.demo.run import run_demo

    run_demo("en-US" if language is Language.ENGLISH else language.value, port, open_browser=browser)


@app.command()
def doctor(
    channel: Annotated[str, typer.Argument(help="The link or the ID of a text channel that the bot is in.")],
) -> None:
    """Try the bot's work on Discord, and report. It removes what it posts. The bot may be running."""
    from bot.launch.doctor.run import run_doctor

    run_doctor(channel)


@app.command()
def engine() -> None:
    """Ask the referee and the computers: one JSON object a line in, one a line out."""
    from engine.stdio.server import serve

    serve(sys.stdin.buffer, sys.stdout)


@app.command()
def verify(file: Annotated[Path, typer.Argument(help="A hand downloaded from /history.")]) -> None:
    """Rebuild a Dou Dizhu deal from its seed, and replay its moves and its result."""
    from bot.maintenance.verify.file import Unverified
    from bot.maintenance.verify.report import verify

    try:
        print(verify(file))
    except Unverified as error:
        sys.exit(str(error))


@app.command()
def backup(
    target: Annotated[Path, typer.Argument(help="A new file, or a folder to put a dated one in.")] = Path(),
) -> None:
    """Copy the SQLite database as it is at one moment, and check the copy. The bot may be running."""
    from bot.maintenance.commands import run_backup

    run_backup(target)


@app.command()
def restore(
    backup: Annotated[Path | None, typer.Argument(help="Leave it out to list the bot's own backups.")] = None,
    despite_faults: Annotated[
        bool,
        typer.Option("--despite-faults", help="Accept a sound file whose chips or hands fail the check."),
    ] = False,
) -> None:
    """Check a backup and put it in the SQLite database's place, keeping the old one. Stop the bot first."""
    from bot.maintenance.commands import run_restore

    run_restore(backup, despite_faults)


@app.command()
def check(
    database: Annotated[
        str | None, typer.Argument(help="A backup's path, or a URL. By default, the bot's own.")
    ] = None,
) -> None:
    """Check that the ledger balances and that every hand replays. The bot may be running."""
    from bot.maintenance.commands import run_check

    run_check(database)


@app.command()
def copy_database(
    target: Annotated[str, typer.Argument(help="The postgresql:// URL of an empty database.")],
    source: Annotated[
        str | None, typer.Option("--from", help="An SQLite file. By default, the bot's own.")
    ] = None,
) -> None:
    """Move everything from SQLite to PostgreSQL. Stop the bot first."""
    from bot.maintenance.commands import run_copy

    run_copy(source, target)


@app.command()
def forget(
    user_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="The Discord ID of the player.")],
    server: Annotated[int | None, typer.Option(min=1, help="Only in the server with this ID.")] = None,
) -> None:
    """Delete the data of one player in every server, at their request. Stop the bot first."""
    from bot.maintenance.forget import run_forget

    run_forget(user_id, server)
