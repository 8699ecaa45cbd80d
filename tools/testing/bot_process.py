"""The bot as a real process, pointed at the loopback Discord."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from bot.messages.kit.card_text import EMOJI_NAMES
from tools.testing.fake_discord.discord import Discord

INSTALLED_BOT = (str(Path(sys.executable).with_name("paizhuo")),)
_ROOT = Path(__file__).parents[2]


async def until(condition: Callable[[], object], seconds: float, what: str) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:g} s for {what}")
        await asyncio.sleep(0.02)


def compile_computers() -> None:
    """Fill the cache that a bot fills at its very first start, so that no measurement includes that."""
    program = "from engine.games import GAMES; [game.computers.warm_up() for game in GAMES.values()]"
    subprocess.run([sys.executable, "-c", program], cwd=_ROOT, check=True)


class Bot:
    """`async with` starts it and waits for its login. `settings` are PAIZHUO_ variables, in lower case."""

    def __init__(
        self,
        discord: Discord,
        folder: Path,
        *,
        name: str = "bot",
        command: Sequence[str] = INSTALLED_BOT,
        **settings: object,
    ) -> None:
        self.discord, self.folder, self.command = discord, folder, command
        self.log_path = folder / f"{name}.log"
        self.database_path = folder / "paizhuo.sqlite3"
        self.settings = {
            "api_url": discord.api_url,
            "gateway_url": discord.gateway.url,
            "database_url": f"sqlite:///{self.database_path}",
            **settings,
        }

    async def __aenter__(self) -> Self:
        self.start()
        try:
            await self.logged_in()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.kill()

    def start(self) -> None:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PAIZHUO_")}
        ours = {f"PAIZHUO_{name.upper()}": str(value) for name, value in self.settings.items()}
        # The path makes a copied tree run its own bot, whichever tree the environment installed.
        ours |= {"DISCORD_TOKEN": self.discord.token, "PYTHONPATH": str(_ROOT), "PYTHONUNBUFFERED": "1"}
        self._logins_before = self.discord.counts["identifies"]
        self.started_at = time.monotonic()
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=inherited | ours,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def logged_in(self, seconds: float = 90) -> None:
        """Wait for the first shard's login, and for the commands."""

        def is_in() -> bool:
            if not self.is_running:
                raise RuntimeError(
                    f"the bot ended with status {self.process.returncode}:\n{self.log[-3000:]}"
                )
            return self.discord.counts["identifies"] > self._logins_before and bool(self.discord.commands)

        await until(is_in, seconds, "the bot to log in")

    async def faces_uploaded(self) -> None:
        await until(lambda: len(self.discord.emojis) == len(EMOJI_NAMES), 120, "the card faces")
        await self.quiet()

    async def quiet(self, seconds: float = 120) -> None:
        """Wait until it has finished what it does at the start, such as loading the computers."""
        deadline, spent = time.monotonic() + seconds, -1.0
        while self.cpu_seconds - spent > 0.05 and time.monotonic() < deadline:
            spent = self.cpu_seconds
            await asyncio.sleep(1)

    async def kill(self) -> int:
        return await self.stop(signal.SIGKILL)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return await self.ended()

    async def ended(self, seconds: float = 30) -> int:
        await until(lambda: not self.is_running, seconds, "the bot to end")
        return self.process.returncode

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    @property
    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
