"""A simulated player, who acts only on what their own messages show."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Awaitable
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tools.testing.fake_discord.world import NOTHING, Interaction, Json, Message, Screen, User

if TYPE_CHECKING:
    from tools.testing.crowd import Party

# How likely a button is to be pressed, beside 10 for any other move and 1 for any other way to look for one.
_LIKING = {"Pass": 4, "Look": 6, "Call": 20, "Raise": 0.5, "Compare": 4, "Fold": 1.5}
_LIKING |= {"Arrange": 0.2, "By": 0.2, "Concede": 0.1, "Back": 0.01, "Clear": 0.01, "Open": 0, "Pick": 0}
_WAYS_ON = ("Play again", "Next hand")
_WAYS_BACK = ("Autopilot off", "Join next hand", "Back to my seat")
_DECISION = re.compile(r"\b(?:act|draft):\d+:(\d+):(\d+):")
_NO_TABLE = ("no seat here", "not seated", "no longer at", "is closed", "has closed")


class Click(NamedTuple):
    """A move that somebody asked for."""

    user_id: int
    hand_id: int
    decision: int
    action: str


def decision_in(text: str) -> tuple[int, int] | None:
    """The hand and decision that controls were drawn for. Only the measurements and the audit read this."""
    found = _DECISION.search(text)
    return found and (int(found[1]), int(found[2]))


class Record(Protocol):
    """Of the moves that some people have asked for, and those that they were told had been made."""

    clicked: set[Click]
    acknowledged: list[Click]


def choose(screen: Screen, rng: Random) -> Json | None:
    """One of the game's own buttons, whatever the game."""
    buttons = [each for each in screen.buttons if each["custom_id"].startswith(("act:", "draft:"))]
    likings = [_LIKING.get(each["label"].partition(" ")[0], 10 if is_move(each) else 1) for each in buttons]
    return rng.choices(buttons, likings)[0] if any(likings) else None


def is_move(button: Json) -> bool:
    return button["custom_id"].startswith("act:")


async def record_move(record: Record, user: User, button: Json, click: Awaitable[Interaction]) -> None:
    move = Click(user.id, *decision_in(button["custom_id"]), button["custom_id"].split(":")[-1])
    record.clicked.add(move)
    reply = (await click).reply
    if reply.button("More") and "⚠️" not in reply.text:
        record.acknowledged.append(move)


class Player:
    def __init__(self, party: Party, user: User) -> None:
        self.party, self.user = party, user
        self.crowd, self.discord, self.rng = party.crowd, party.crowd.discord, party.crowd.rng
        self.panel: Message | None = None
        self.screen = NOTHING
        self.last_reply = NOTHING
        self.summons: Message | None = None  # a public message that mentions them
        self.news = asyncio.Event()
        self._done_with: Json | None = None  # the Play again that they have pressed
        user.sees = self._see

    @property
    def decision(self) -> tuple[int, int] | None:
        return self.panel and decision_in(self.panel.layout)

    async def play(self) -> None:
        while True:
            self.news.clear()
            if not await self._act():
                try:
                    async with asyncio.timeout(self.crowd.patience * self.rng.uniform(1, 1.5)):
                        await self.news.wait()
                except TimeoutError:
                    await self._ask_for_hand()

    async def prefer_dms(self) -> None:
        made = await self.command("preferences")
        if switch := made.reply.button("Hand by DM: off"):
            await self.click(made.original, switch)

    async def leave(self) -> bool:
        """True if they turn out to have no seat. Under load any of this may be lost."""
        made = await self.command("leave")
        if confirm := made.original and made.original.screen().button("Leave now"):
            await self.click(made.original, confirm)
        return any(words in made.reply.text for words in _NO_TABLE)

    async def command(self, name: str, **options: object) -> Interaction:
        return self._note(await self.discord.command(self.user, self.party.channel, name, **options))

    async def click(self, message: Message, control: Json, values: tuple[str, ...] = ()) -> Interaction:
        return self._note(await self.discord.click(self.user, message, control, values))

    def _note(self, made: Interaction) -> Interaction:
        self.crowd.answers.note((made.answered_at or time.monotonic()) - made.made_at - self.discord.latency)
        self.last_reply = made.reply
        if any(words in made.reply.text for words in _NO_TABLE):
            self.panel, self.screen = None, NOTHING
        return made

    def _see(self, message: Message) -> None:
        screen = message.screen()
        if message is self.panel or screen.button("More"):
            self.panel, self.screen = (message, screen) if not message.deleted else (None, NOTHING)
            if "Your turn" in screen.text:
                self.party.turn_reached(self)
            self.news.set()

    async def _act(self) -> bool:
        """Do the next thing that the messages invite, if there is one."""
        if "Your turn" in self.screen.text:
            await self._take_turn()
        elif self.summons and not self.summons.deleted:
            summons, self.summons = self.summons, None
            await self._press(summons, "My hand")
        elif (
            again := next(filter(None, map(self.screen.button, _WAYS_ON)), None)
        ) and again != self._done_with:
            made = await self._press(self.panel, again["label"])
            self._done_with = again if made and made.answered_at else None
        elif back := next(filter(self.screen.button, _WAYS_BACK), None):
            await self._press(self.panel, back)
        elif self.panel is None:
            return await self._sit_down()
        elif self.screen.button("Start") and self is self.party.starter:
            return await self._start()
        else:
            return False
        return True

    async def _press(self, message: Message, label: str) -> Interaction | None:
        await asyncio.sleep(self.crowd.think / 5 * self.rng.uniform(0.5, 1.5))
        button = message.screen().button(label)
        return button and await self.click(message, button)

    async def _sit_down(self) -> bool:
        party = self.party
        if party.board is None and self is party.players[0]:
            made = await self.command(party.game, **party.options, **self.crowd.options)
            party.turned_away = "Every table" in made.reply.text
            if party.turned_away:
                self.crowd.tables_refused += 1
                await asyncio.sleep(self.crowd.patience / 3)
                return True
        elif party.board and party.screen.button("Join") and not party.shows(self):
            made = await self._press(party.board, "Join")
            if made and any(words in made.reply.text for words in _NO_TABLE):
                party.board = None
        else:
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(self.crowd.patience / 4):
                while self.panel is None:
                    self.news.clear()
                    await self.news.wait()
        if self.panel is None:
            await self._ask_for_hand()
        return True

    async def _start(self) -> bool:
        party = self.party
        if party.board is None or not all(map(party.shows, party.players)):
            return False
        if party.screen.text.count("🤖") < party.computers:
            return bool(await self._press(party.board, "Add a computer"))
        return bool(await self._press(self.panel, "Start"))

    async def _ask_for_hand(self) -> None:
        self._done_with = None
        await self.command("hand")
        if self.panel is None and self.party.board and not self.party.screen.button("Start"):
            # Whether that message is a live table or a relic, its button will say.
            made = await self._press(self.party.board, "My hand")
            if made and "closed" in made.reply.text:
                self.party.board = None

    async def _take_turn(self) -> None:
        # Those who went for a hint, or to choose an opponent, have done their thinking.
        decided = self.screen.button("Clear") or self.screen.button("Back")
        await asyncio.sleep(self.crowd.think * self.rng.uniform(0.5, 1.5) / (10 if decided else 1))
        if "Your turn" not in self.screen.text or not (button := choose(self.screen, self.rng)):
            return
        if is_move(button):
            self.party.turn_ended(self)
            await record_move(self.crowd, self.user, button, self.click(self.panel, button))
        else:
            await self.click(self.panel, button)
