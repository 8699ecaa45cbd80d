"""The guided set-up: where to get a token, a check that it works, and a private place to keep it."""

import asyncio
import sys

import discord
import dotenv
import typer

from bot.settings import ENV_FILE, TOKEN_NAME, bare_token

PORTAL = "https://discord.com/developers/applications"
REFUSED_TOKEN = f"Discord refused the token. Reset it under Bot at {PORTAL}, and set {TOKEN_NAME} to it."

# After the README's command, neither `paizhuo` nor `uv` need be on the PATH.
_DEMO = "python3 tools/with_uv.py run paizhuo demo"
_NO_TOKEN = (
    f"No token: set {TOKEN_NAME} in the environment or in {ENV_FILE}, or run paizhuo in a terminal "
    f"to be guided. To play with no token, run in Paizhuo's folder: {_DEMO}"
)
_GUIDE = f"""\
Paizhuo needs a Discord bot token. Getting one takes a minute:

  1. Open {PORTAL} and press New Application.
  2. Name it, then choose Bot in the side bar.
  3. Press Reset Token, and Copy. Leave the privileged intents off.

To play with no token instead, press Ctrl-C and run in Paizhuo's folder:

  {_DEMO}
"""


def ask_for_token() -> str:
    """A token that Discord has accepted, now saved."""
    if not (sys.stdin and sys.stdin.isatty()):
        sys.exit(_NO_TOKEN)
    print(_GUIDE)
    token = _prompt_until_accepted()
    try:
        save_token(token)
    except OSError as error:
        sys.exit(f"Cannot save the token in {ENV_FILE.resolve()}: {error.strerror}.")
    print(f"Saved in {ENV_FILE.resolve()}. Start Paizhuo from this folder and it will not ask again.")
    return token


def save_token(token: str) -> None:
    """Keeps the file's other lines. It is made private before the token goes in."""
    ENV_FILE.touch(0o600)
    ENV_FILE.chmod(0o600)
    dotenv.set_key(ENV_FILE.resolve(), TOKEN_NAME, token, quote_mode="never")


def _prompt_until_accepted() -> str:
    while True:
        pasted = typer.prompt("Paste the token (it stays hidden) and press Enter", hide_input=True)
        try:
            token = bare_token(pasted)
        except ValueError as error:
            print(f"That is not a token: {error}.")
            continue
        if asyncio.run(_accepted(token)):
            return token
        print("Discord refused that. Copy the token on the Bot page, not the client secret or public key.")


async def _accepted(token: str) -> bool:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            return False
    return True
