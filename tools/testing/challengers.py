"""People who take the daily challenge, one after another, and what must be stored of it afterwards."""

import asyncio
import re
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.doudizhu.action_text import write_action
from engine.doudizhu.challenge.line import Line, must_pass
from storage import challenges, schema
from storage.challenges import Attempt, Challenge
from tools.testing.audit import Audit
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import Message, User

_POINTS = re.compile(r"Deal (\d) of .*### (-?\d+) point", re.DOTALL)


class Press(NamedTuple):
    user_id: int
    day: int
    deal: int
    number: int  # of the move in that deal
    action: str


class Challengers:
    def __init__(self, discord: Discord, think: float, patience: float) -> None:
        self.discord, self.think, self.patience = discord, think, patience
        self.channel = discord.add_channel(discord.add_guild())
        self.pressed: set[Press] = set()
        self.acknowledged: list[Press] = []
        self.points_shown: set[tuple[int, int, int]] = set()  # to a user, for a deal

    async def play(self) -> None:
        while True:
            await self._attempt(self.discord.add_user(f"c{len(self.discord.users)}x"))

    async def _attempt(self, user: User) -> None:
        seen: list[Message] = []
        news = asyncio.Event()

        def see(message: Message) -> None:
            if message.screen().buttons:
                seen[:] = [message]
                news.set()

        user.sees = see
        while not (seen and seen[0].screen().button("Leaderboard")):
            await asyncio.sleep(self.think * self.discord.rng.uniform(0.5, 1.5))
            news.clear()
            press = await self._act(user, seen[0] if seen else None)
            try:
                await asyncio.wait_for(news.wait(), self.patience)
            except TimeoutError:
                seen.clear()
            else:
                if (
                    press
                    and "⚠️" not in seen[0].layout
                    and ":".join(map(str, press[1:4])) not in seen[0].layout
                ):
                    self.acknowledged.append(press)

    async def _act(self, user: User, panel: Message | None) -> Press | None:
        if panel is None:
            await self.discord.command(user, self.channel, "challenge")
            return None
        screen, press = panel.screen(), None
        if points := _POINTS.search(screen.text):
            self.points_shown.add((user.id, int(points[1]) - 1, int(points[2])))
        moves = [each for each in screen.buttons if each["custom_id"].startswith("challenge-move:")]
        button = self.discord.rng.choice(moves or screen.buttons)
        if moves:
            _verb, *place, action = button["custom_id"].split(":")
            self.pressed.add(press := Press(user.id, *map(int, place), action))
        await self.discord.click(user, panel, button)
        return press

    async def check(self, db: AsyncConnection, audit: Audit) -> list[str]:
        days = {
            (row.guild_id, row.day): Challenge(*row)
            for row in await db.execute(select(challenges.challenges))
        }
        found, stored = [], set()
        for *row, user_id in await db.execute(
            select(challenges.attempts, schema.accounts.c.user_id).join(schema.accounts)
        ):
            attempt = Attempt(*row)
            found += self._check_attempt(user_id, attempt, days[attempt.guild_id, attempt.day], audit)
            for deal, moves in enumerate(attempt.moves):
                stored |= {Press(user_id, attempt.day, deal, *move) for move in enumerate(moves)}
            audit.counts["challenge deals scored"] += len(attempt.scores)
            audit.counts["challenges finished"] += attempt.total is not None
        audit.counts["challenge moves acknowledged"] = len(self.acknowledged)
        return [*found, *(f"{press} was acknowledged, and lost" for press in set(self.acknowledged) - stored)]

    def _check_attempt(self, user_id: int, attempt: Attempt, day: Challenge, audit: Audit) -> Iterator[str]:
        scores = []
        for number, (deal, moves) in enumerate(zip(day.deals, attempt.moves, strict=False)):
            line = Line(deal, moves)
            for view, action in line.turns:
                press = Press(user_id, attempt.day, number, len(view.public.history), write_action(action))
                if press not in self.pressed and not must_pass(view):
                    yield f"{press} was stored, but nobody asked for it"
            for view in (*(view for view, _action in line.turns), line.view):
                played = (move.cards for move in view.public.history)
                audit.allow(
                    user_id,
                    [view.hand, view.public.bottom, *view.public.shown, *played],
                    view.public.turn is None,
                )
            if line.is_over:
                scores.append(line.score(Line(deal, day.model_moves[number])))
        if attempt.scores != scores or attempt.total != (
            sum(scores) if len(scores) == len(day.deals) else None
        ):
            yield f"{user_id} has {attempt.scores} and {attempt.total} in the challenge, and earned {scores}"
        for shown_to, number, points in self.points_shown:
            if shown_to == user_id and scores[number : number + 1] != [points]:
                yield f"{user_id} was shown {points} points for deal {number}, and earned {scores}"
