"""Many tables of simulated players, and what they measured."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple, Self

from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import NOTHING, Channel, Message, Screen
from tools.testing.measures import Delays
from tools.testing.player import Click, Player


class LineUp(NamedTuple):
    game: str
    people: int
    computers: int  # that are added before the start, which fills any seats that the game still needs
    options: Mapping[str, str] = {}


# Each game in turn. A third of all seats are computers'.
LINE_UPS = (
    *(LineUp("doudizhu", 2, 1), LineUp("zhajinhua", 2, 1), LineUp("guandan", 3, 0)),
    *(LineUp("doudizhu", 2, 1, {"mode": "wild"}), LineUp("zhajinhua", 4, 2), LineUp("guandan", 2, 0)),
    *(LineUp("doudizhu", 2, 1, {"mode": "no_shuffle"}), LineUp("zhajinhua", 2, 1), LineUp("guandan", 3, 0)),
    *(LineUp("doudizhu", 2, 1, {"mode": "happy"}), LineUp("zhajinhua", 4, 2), LineUp("guandan", 3, 0)),
)
_TEAM = re.compile(r" team: (.*)")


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
    _in_channel: dict[int, list[Party]] = field(default_factory=dict)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await asyncio.gather(*[party.stop() for party in self.parties])

    def seat(self, channel: Channel, by_dm: bool = False) -> Party:
        """Have the next line-up play in a channel. With `by_dm`, its second player takes panels by DM."""
        party = Party(self, channel, LINE_UPS[len(self.parties) % len(LINE_UPS)])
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

    def __init__(self, crowd: Crowd, channel: Channel, line_up: LineUp) -> None:
        self.crowd, self.channel = crowd, channel
        self.game, people, self.computers, self.options = line_up
        discord = crowd.discord
        self.players = [Player(self, discord.add_user(f"p{len(discord.users)}x")) for _ in range(people)]
        self._marks = [mark for each in self.players for mark in (each.user.name, f"<@{each.user.id}>")]
        self.board: Message | None = None
        self.turned_away = False  # by a bot that has no room for another table
        self.turns = 0  # that have reached a person
        self._tasks: list[asyncio.Task[None]] = []
        self._next_seat: dict[Player | None, Player | None] = {}
        self._last_reached: object = None
        self._awaited: tuple[object, float] | None = None

    @property
    def screen(self) -> Screen:
        return self.board.screen() if self.board else NOTHING

    @property
    def starter(self) -> Player:
        return self.players[0]

    def shows(self, player: Player) -> bool:
        return any(f"**{player.user.name}**" in seat for seat in self._seats)

    @property
    def _seats(self) -> list[str]:
        """As the lobby lists them, in the order of play."""
        text = self.screen.text
        teams = [team.split(", ") for team in _TEAM.findall(text)]
        return [*chain(*zip(*teams, strict=False))] or [line for line in text.splitlines() if "👤" in line]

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
                seated = (
                    next((p for p in self.players if p.user.name in seat), None) for seat in self._seats
                )
                self._next_seat = dict(pairwise(seated))
            if '"Join"' in message.layout or '"Start"' in message.layout:
                for player in self.players:
                    player.news.set()
        elif message is self.board:
            self.board = None
