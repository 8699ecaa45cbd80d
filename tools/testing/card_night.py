"""An event on the loopback Discord: an organiser, players who act on their own messages, and mishaps."""

from __future__ import annotations

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from typing import Self

from discord import Permissions

from tools.testing.audit import add_witness
from tools.testing.bot_process import Bot, until
from tools.testing.fake_discord import payloads
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import MEMBER_PERMISSIONS, NOTHING, Message, Screen, User
from tools.testing.player import Click, choose, is_move, record_move

ORGANISES = MEMBER_PERMISSIONS | Permissions(manage_events=True).value
_THREADS = Permissions(create_private_threads=True, send_messages_in_threads=True).value


class Guest:
    """Presses Ready when asked, and takes one of the moves on offer."""

    def __init__(self, night: Night, user: User) -> None:
        self.night, self.user = night, user
        self.panel: Message | None = None
        self.answer: Message | None = None
        self.summons: Message | None = None
        self.summoned_at: float | None = None
        self.dozing = self.dozed_off = False  # whether they will stop at their turn, and have
        self.news = asyncio.Event()
        user.sees = self._see

    @property
    def screen(self) -> Screen:
        return self.panel.screen() if self.panel and not self.panel.channel.deleted else NOTHING

    async def play(self) -> None:
        while True:
            self.news.clear()
            if not await self._act():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.news.wait(), self.night.patience)
                if not self.news.is_set():
                    await self._find_table()

    async def press(self, message: Message | None, label: str) -> None:
        if message and not message.channel.deleted and (button := message.screen().button(label)):
            await self.night.click(self.user, message, button)

    async def ask(self, message: Message, label: str, seconds: float = 30) -> Message:
        """Press, and wait for the private answer."""
        self.answer = None
        await self.press(message, label)
        await until(lambda: self.answer, seconds, f"an answer to {label}")
        return self.answer

    def _see(self, message: Message) -> None:
        if message.screen().button("More"):
            self.panel = message
            self.news.set()
        elif message.screen().text:
            self.answer = message

    async def _act(self) -> bool:
        summons, self.summons = self.summons, None
        members = summons and summons.channel.members
        if members is not None and self.user.id not in members:
            self.summons = summons  # they cannot see it until they have been let in
            await asyncio.sleep(0.05)
        elif summons:
            await asyncio.sleep(self.night.think * self.night.discord.rng.uniform(0.5, 1.5))
            await self.press(summons, "Ready" if summons.screen().button("Ready") else "My hand")
        elif "Your turn" in self.screen.text:
            await asyncio.sleep(self.night.think * self.night.discord.rng.uniform(0.5, 1.5))
            self.dozed_off = self.dozing
            if self.dozing or not (button := choose(self.screen, self.night.discord.rng)):
                return False
            click = self.night.click(self.user, self.panel, button)
            await (record_move(self.night, self.user, button, click) if is_move(button) else click)
        elif self.screen.button("Ready"):
            await self.press(self.panel, "Ready")
        else:
            return False
        await asyncio.sleep(0.01)
        return True

    async def _find_table(self) -> None:
        await self.press(self.night.message, "My table")
        await self.press(self.answer, "My hand")


class Night:
    """Make it before the bot logs in. Everyone stops playing at the end of its `async with`."""

    def __init__(self, discord: Discord, players: int, think: float, patience: float) -> None:
        self.discord, self.think, self.patience = discord, think, patience
        self.guild = guild = discord.add_guild()
        self.channel = discord.add_channel(guild)
        self.organiser = discord.add_user("org")
        bot = {int(payloads.APPLICATION_ID)}
        self.prize = discord.add_role(guild, "Champion", 1)
        discord.add_role(guild, "Hosts", 2, holders={self.organiser.id})
        discord.add_role(guild, "Bot", 3, permissions=Permissions(manage_roles=True).value, holders=bot)
        self.guests = [Guest(self, discord.add_user(f"g{number}x")) for number in range(players)]
        self.open = asyncio.Event()  # nobody presses anything while it is clear
        self.open.set()
        self._tasks: list[asyncio.Task[None]] = []
        self.name = "Card night"
        self.clicked: set[Click] = set()
        self.acknowledged: list[Click] = []
        add_witness(discord, self._witness)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._tasks:
            task.cancel()
        for ending in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending

    @property
    def message(self) -> Message | None:
        newest_first = reversed(self.channel.messages.values())
        return next((m for m in newest_first if "Hands a round" in m.layout and self.name in m.layout), None)

    @property
    def text(self) -> str:
        return self.message.screen().text

    async def click(self, user, message, control):
        await self.open.wait()
        return await self.discord.click(user, message, control)

    async def create(self, **options: object) -> None:
        await self.ask_to_create(**options)
        await until(lambda: self.message, 10, "the sign-up")

    async def ask_to_create(self, **options: object) -> None:
        options = {"name": self.name, "prize": self.prize, **options}
        await self.discord.command(
            self.organiser, self.channel, "event create", permissions=ORGANISES, **options
        )

    async def sign_up(self, guest: Guest) -> str:
        return (await guest.ask(self.message, "Sign up")).screen().text

    def let_play(self, *guests: Guest) -> None:
        self._tasks += [asyncio.create_task(guest.play()) for guest in guests]

    async def organise(self, label: str = "") -> str:
        made = await self.discord.command(self.organiser, self.channel, "event manage", permissions=ORGANISES)
        await until(lambda: made.original.screen().buttons, 10, "the controls")
        if label:
            await self.discord.click(
                self.organiser, made.original, made.original.screen().button(label), (), ORGANISES
            )
        return made.original.screen().text

    def _witness(self, message: Message) -> None:
        if not message.reader and "<@" in message.layout and message.screen().buttons:
            for guest in self.guests:
                if f"<@{guest.user.id}>" in message.layout:
                    guest.summons, guest.summoned_at = message, guest.summoned_at or time.monotonic()
                    guest.news.set()


def rows(bot: Bot, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(bot.database_path)) as db:
        return db.execute(sql).fetchall()


def points_from_the_log(bot: Bot) -> Counter[str]:
    """With nothing of the event's own. It holds as long as nobody has missed a whole hand."""
    points: Counter[str] = Counter()
    for name, chips in rows(
        bot,
        "SELECT name, hand_seats.chips FROM hand_seats JOIN accounts ON accounts.id = account_id "
        "JOIN hands ON hands.id = hand_id WHERE status = 'settled'",
    ):
        points[name] += chips
    return points


async def run_with_mishaps(night: Night, bot: Bot, seconds: float, **options: object) -> None:
    """Two rounds or more, of two hands or more. Each wait may take `seconds`."""
    *early, late = night.guests
    slow, leaver = early[:2]

    async def kill() -> None:
        night.open.clear()
        await bot.kill()
        bot.start()
        await bot.logged_in()
        night.open.set()

    def hands(status: str) -> int:
        return rows(bot, f"SELECT count(*) FROM hands WHERE status = '{status}'")[0][0]

    await night.create(**options)
    await asyncio.gather(*map(night.sign_up, early))
    await kill()  # during sign-up

    await night.organise("Start")
    await until(lambda: any(guest.summons for guest in early), seconds, "the first table")
    await kill()  # while tables are being seated

    slow.dozing = True
    night.let_play(*early)
    await until(lambda: slow.dozed_off, seconds, "the slow player's turn")
    await night.sign_up(late)
    night.let_play(late)
    await leaver.ask(await leaver.ask(night.message, "My table"), "Drop out")
    await until(lambda: hands("settled"), seconds, "a hand to end")
    assert f"⏳ {slow.user.name} (" in await night.organise()
    night.discord.delete_channel(
        next(each for each in night.guild.channels if slow.user.id in (each.members or ()))
    )
    await night.organise("Pause")
    await kill()  # in a pause, with a hand in play

    await night.sign_up(leaver)
    await night.organise("Resume")
    slow.dozing = False
    slow.news.set()
    await until(lambda: "Round 2" in night.text and hands("live"), seconds, "the second round")
    for place in night.guild.channels:
        place.bot_permissions &= ~_THREADS
        night.discord.announce(place, "UPDATE")

    night.guild.role_bucket.exhaust(seconds)
    await until(lambda: night.discord.counts["429 from the member roles limit"], seconds, "the last hand")
    night.guild.role_bucket.exhaust(0)
    await kill()  # with the prize still to give
    await until(
        lambda: "role is theirs" in [*night.channel.messages.values()][-1].layout, seconds, "the winner"
    )
