"""The `paizhuo` command. Each subcommand imports what it needs, so that the quick ones start quickly."""

import sys
from enum import StrEnum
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
    if context.invoked_subcommand is None:
        from bot.launch.running import run_bot

        run_bot()


@app.command()
def demo(
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="The language of the players and the server.")
    ] = Language.ENGLISH,
    browser: Annotated[bool, typer.Option(help="Open the page as well as printing its address.")] = True,
) -> None:
    """Play in a browser, with no token and nothing kept."""
    from importlib.util import find_spec

    if not (find_spec("simcord") and find_spec("linkify_it")):
        sys.exit("The demo needs the demo extra. In Paizhuo's folder, run: uv run --extra demo paizhuo demo")
    from bot.launch.demo import run_demo

    run_demo("en-US" if language is Language.ENGLISH else language.value, open_browser=browser)


@app.command()
def engine() -> None:
    """Ask the referee and the computers: one JSON object a line in, one a line out."""
    from engine.protocol import serve

    serve(sys.stdin.buffer, sys.stdout)
