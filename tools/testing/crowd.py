"""Many tables of simulated players, and what they measured."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Self

from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import NOTHING, Channel, Message, Screen
from tools.testing.measures import Delays
from tools.testing.player import Click, Player

# Each game in turn, with its people and computers: a third of all seats are computers'.
LINE_UPS = (("doudizhu", 2, 1), ("zhajinhua", 2, 1), ("doudizhu", 2, 1), ("zhajinhua", 4, 2))


@dataclass
class Crowd:
    """Use it with `async with`: everyone stops playing at the end of the block."""

    discord: Discord
    rng: Random
    think: float  # seconds over a turn, on average
    patience: float  # seconds with no news, before a player asks for their hand
    options: dict[str, object] = field(default_factory=lambda: {"stake": 2})  # of each new table
    parties: list[Party] = field(default_factory=list)
    answers: Delays = field(default_factory=Delays)
    next_panels: Delays = field(default_factory=Delays)
    clicked: set[Click] = field(default_factory=set)
    acknowledged: list[Click] = field(default_factory=list)
    tables_refused: int = 0
    hands_asked_for: int = 0
    _in_channel: dict[int, list[Party]] = field(default_factory=dict)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await asyncio.gather(*[party.stop() for party in self.parties])

    def seat(self, channel: Channel, by_dm: bool = False) -> Party:
        """Have the next line-up play in a channel. With `by_dm`, its second player takes panels by DM."""
        party = Party(self, channel, *LINE_UPS[len(self.parties) % len(LINE_UPS)])
        self.parties.append(party)
        self._in_channel.setdefault(channel.id, []).append(party)
        channel.sees = self._see
        party.start(by_dm)
        return party

    def _see(self, message: Message) -> None:
        for party in self._in_channel[message.channel.id]:
            party.see(message)


class Party:
    """The people who play together in one channel, hand after hand."""

    def __init__(self, crowd: Crowd, channel: Channel, game: str, people: int, computers: int) -> None:
        self.crowd, self.channel, self.game, self.computers = crowd, channel, game, computers
        discord = crowd.discord
        self.players = [Player(self, discord.add_user(f"p{len(discord.users)}x")) for _ in range(people)]
        self._marks = [mark for each in self.players for mark in (each.user.name, f"<@{each.user.id}>")]
        self.board: Message | None = None
        self.turned_away = False  # by a bot that has no room for another table
        self.turns = 0  # that have reached a person
        self._tasks: list[asyncio.Task[None]] = []
        self._next_seat: dict[Player, Player] = {}
        self._last_reached: object = None
        self._awaited: tuple[object, float] | None = None

    @property
    def screen(self) -> Screen:
        return self.board.screen() if self.board else NOTHING

    @property
    def starter(self) -> Player:
        return self.players[0]

    def shows(self, player: Player) -> bool:
        return f"👤 **{player.user.name}**" in self.screen.text

    def start(self, by_dm: bool) -> None:
        async def play(player: Player) -> None:
            if by_dm and player is self.players[1]:
                await player.prefer_dms()
            await player.play()

        self._tasks = [asyncio.create_task(play(player)) for player in self.players]

    async def stop(self) -> None:
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        for ending in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending

    def turn_ended(self, player: Player) -> None:
        """The wait is timed only if the very next turn is a person's, with no computer's pause in it."""
        follower = self._next_seat.get(player)
        self._awaited = follower and ((follower, follower.decision), time.monotonic())

    def turn_reached(self, player: Player) -> None:
        turn = player, player.decision
        if turn == self._last_reached:
            return
        self.turns += 1
        if self._awaited and self._awaited[0] == turn:
            self.crowd.next_panels.note(time.monotonic() - self._awaited[1] - self.crowd.discord.latency)
        self._last_reached, self._awaited = turn, None

    def see(self, message: Message) -> None:
        if message is not self.board and not any(mark in message.layout for mark in self._marks):
            return  # another table's
        if "<@" in message.layout:
            for player in self.players:
                if f"<@{player.user.id}>" in message.layout:
                    player.summons = message
                    player.news.set()
        elif '"My hand"' in message.layout:
            self.board = message
            if '"Start"' in message.layout:
                seated = sorted(self.players, key=lambda player: message.layout.find(player.user.name))
                self._next_seat = dict(pairwise(seated))
            if '"Join"' in message.layout or '"Start"' in message.layout:
                for player in self.players:
                    player.news.set()
        elif message is self.board:
            self.board = None
