"""The installed command as a real process, against the loopback Discord."""

import asyncio
import os
import re
import signal
import socket
import stat
import subprocess
from pathlib import Path

import pytest
from discord import GatewayNotFound
from yarl import URL

from bot.delivery.permissions import NEEDED, OPTIONAL
from bot.launch import run
from storage.db.database import Database
from tools.testing.bot_process import INSTALLED_BOT, Bot, until
from tools.testing.fake_discord.discord import Discord

termios = pytest.importorskip("termios", reason="these tests need POSIX signals and terminals")


@pytest.fixture
async def discord():
    async with Discord(latency=0) as discord:
        yield discord


@pytest.fixture
async def start(discord, tmp_path):
    """Starts `paizhuo` in an empty folder. Its settings are the loopback's unless given."""
    started = []

    async def start(stdin=subprocess.DEVNULL, **settings):
        defaults = {
            "DISCORD_TOKEN": discord.token,
            "PAIZHUO_API_URL": discord.api_url,
            "PAIZHUO_GATEWAY_URL": discord.gateway.url,
            "PAIZHUO_DATABASE_URL": "sqlite:///data/paizhuo.sqlite3",
        }
        started.append(
            await asyncio.create_subprocess_exec(
                *INSTALLED_BOT,
                cwd=tmp_path,
                env={"PYTHONPATH": str(Path(__file__).parents[3]), **defaults, **settings},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        )
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def only_line(process):
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    [line] = (line for line in output.decode().splitlines() if " INFO " not in line)
    assert process.returncode == 1
    return line


async def read_through(process, text):
    return (await asyncio.wait_for(process.stdout.readuntil(text.encode()), 40)).decode()


async def test_it_prints_its_invite_answers_a_command_and_stops_cleanly(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    async with Bot(discord, tmp_path) as bot:
        await discord.command(discord.add_user("Mei"), channel, "doudizhu")
        await until(lambda: channel.messages, 10, "the table")
        assert await bot.stop(signal.SIGTERM) == 0
    invite = URL(re.search(r"https://\S+", bot.log)[0])
    assert int(invite.query["permissions"]) == (NEEDED | OPTIONAL).value
    assert invite.query["scope"] == "bot applications.commands"
    assert re.search(f"Created a NEW database.* {tmp_path}", bot.log)
    assert len(list(tmp_path.rglob("*.backups/*_daily.sqlite3"))) == 1
    assert not re.search(f"WARNING|ERROR|Traceback|{discord.token}", bot.log)


async def test_a_terminal_is_guided_to_a_working_token_that_only_its_owner_can_read(discord, start, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_bytes("\ufeffPAIZHUO_CONTACT=小王\r\nDISCORD_TOKEN=\r\n".encode())
    keyboard, terminal = os.openpty()
    process = await start(stdin=terminal, DISCORD_TOKEN="")
    shown = ""
    for pasted in "not a token", "wrong.token", f' "Bot {discord.token}" ':
        shown += await read_through(process, "press Enter:")
        await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO, 10, "typing to be hidden")
        os.write(keyboard, f"{pasted}\n".encode())
    shown += await read_through(process, "Invite the bot")
    process.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(process.wait(), 30) == 0
    os.close(keyboard)
    os.close(terminal)

    assert re.search("(?s)Reset Token.*paizhuo demo.*not a token.*Discord refused.*Saved in", shown)
    assert discord.token not in shown
    assert env_file.read_text("utf-8-sig").split() == [
        "PAIZHUO_CONTACT=小王",
        f"DISCORD_TOKEN={discord.token}",
    ]
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_no_token_and_no_terminal_points_to_the_demo(start):
    assert re.match("No token.*DISCORD_TOKEN.*paizhuo demo", await only_line(await start(DISCORD_TOKEN="")))


async def test_a_wrong_token(start):
    line = await only_line(await start(DISCORD_TOKEN="wrong.token"))
    assert line.startswith("Discord refused the token")
    assert "wrong.token" not in line


async def test_no_network(start):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        process = await start(PAIZHUO_API_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}/api/v10")
        assert (await only_line(process)).startswith("Cannot reach Discord at 127.0.0.1")


def test_a_gateway_that_discord_fails_to_name():
    with pytest.raises(SystemExit, match="Cannot reach Discord"), run._failures_in_one_line():
        raise GatewayNotFound


async def test_a_bad_setting(start):
    line = await only_line(await start(PAIZHUO_COMPUTER_PAUSE="soon"))
    assert line.startswith("Bad setting: PAIZHUO_COMPUTER_PAUSE")


async def test_an_unwritable_database(start, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    assert (await only_line(await start())).startswith("Cannot open the database")


async def test_a_database_in_use(start, tmp_path):
    database = await Database.open(f"sqlite:///{tmp_path}/data/paizhuo.sqlite3")
    try:
        assert (await only_line(await start())).startswith("Another Paizhuo is already using")
    finally:
        await database.close()
