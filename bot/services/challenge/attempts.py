"""A player's one attempt at a day. Every move is on disk before they see what follows it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.locales import N_
from bot.services import days
from bot.services.accounts import Accounts
from bot.services.challenge.boards import Boards
from bot.services.challenge.deals import DailyDeals
from bot.services.challenge.referee import Referee
from bot.tables.people import Member
from bot.tables.reasons import TableReason
from engine.refusal import Reason, Refusal
from storage import accounts, challenges
from storage.accounts import Account
from storage.challenges import Attempt, Challenge
from storage.db.database import Database
from storage.servers import ServerSettings


class ChallengeReason(Reason):
    CLOSED_EARLY = N_("My clock was wrong, so today's challenge closed early. The next opens {time}.")
    DAY_OVER = N_("That day's challenge is over. /challenge opens today's.")
    NO_ATTEMPT = N_("You have no attempt at that challenge. /challenge opens today's.")
    NOT_FINISHED = N_("Finish all three deals first.")
    SPENT = N_("You had your attempt today, before you deleted your data. The next challenge opens {time}.")


class Progress(NamedTuple):
    challenge: Challenge
    attempt: Attempt
    account: Account
    ends_at: int | None  # None once the day is over
    other_computers: bool  # than the day began with, whether or not they have moved yet

    @property
    def number(self) -> int:
        """Of the deal begun last, from 0."""
        return len(self.attempt.moves) - 1

    @property
    def step(self) -> tuple[int, int]:
        """What a control was drawn for."""
        return self.number, len(self.attempt.moves[-1])

    @property
    def in_play(self) -> bool:
        return len(self.attempt.scores) < len(self.attempt.moves)


class Attempts:
    def __init__(
        self,
        database: Database,
        referee: Referee,
        accounts: Accounts,
        deals: DailyDeals,
        boards: Boards,
        settings: Callable[[int], ServerSettings],
        now: Callable[[], float],
    ) -> None:
        self._database = database
        self._referee = referee
        self._accounts = accounts
        self._deals = deals
        self._boards = boards
        self._settings = settings
        self._now = now

    async def start(self) -> None:
        await self._computers()  # now, before an upgrade can replace the files of the running code
        await self._boards.start()

    def today(self, guild_id: int) -> days.Day:
        return days.today(self._settings(guild_id), self._now())

    async def begin(self, member: Member, server_locale: str) -> Progress:
        """Or carry on, or look at the result again."""
        account, today = await self._accounts.admit(member), self.today(member.guild_id)
        challenge = await self._deals.of(member.guild_id, today.number)
        async with self._database.read(brief=True) as db:
            begun = await challenges.find_attempt(db, account.id, today.number)
        if not begun:
            blank = Attempt(account.id, today.number, member.guild_id, [[]], [])
            first = await self._advanced(challenge, blank, account, None)
            await self._start(first, member.user_id, server_locale)
        return await self.find(member, today.number)

    async def find(self, member: Member, day: int) -> Progress:
        today, computers = self.today(member.guild_id), await self._computers()
        if not 0 <= day <= today.number:
            raise Refusal(ChallengeReason.NO_ATTEMPT)
        async with self._database.read(brief=True) as db:
            account = await accounts.find(db, member.guild_id, member.user_id)
            attempt = account and await challenges.find_attempt(db, account.id, day)
            challenge = await challenges.find(db, member.guild_id, day)
        if not (account and attempt and challenge):
            raise Refusal(ChallengeReason.NO_ATTEMPT)
        if attempt.total is None and day != today.number:
            raise Refusal(ChallengeReason.DAY_OVER)
        changed = attempt.other_computers or (attempt.total is None and computers != challenge.computers)
        return Progress(challenge, attempt, account, today.ends_at if day == today.number else None, changed)

    async def finished(self, member: Member, day: int) -> Progress:
        """The only way to anybody else's play of the deals."""
        progress = await self.find(member, day)
        if progress.attempt.total is None:
            raise Refusal(ChallengeReason.NOT_FINISHED)
        return progress

    async def move(self, member: Member, day: int, step: tuple[int, int], move: str) -> Progress:
        account, progress = await self._accounts.admit(member), await self.find(member, day)
        if step != progress.step or not progress.in_play:
            raise Refusal(TableReason.STALE)
        before = progress.attempt
        if not await self._replace(before, await self._advanced(progress.challenge, before, account, move)):
            raise Refusal(TableReason.STALE)
        return await self.find(member, day)

    async def begin_deal(self, member: Member, day: int, number: int) -> Progress:
        """A second press finds it begun."""
        account, progress = await self._accounts.admit(member), await self.find(member, day)
        before = progress.attempt
        if number == progress.number + 1 and not progress.in_play and before.total is None:
            dealt = before._replace(moves=[*before.moves, []])
            await self._replace(before, await self._advanced(progress.challenge, dealt, account, None))
        return await self.find(member, day)

    async def _advanced(
        self, challenge: Challenge, attempt: Attempt, account: Account, move: str | None
    ) -> Attempt:
        *earlier, moves = attempt.moves
        number, scores = len(earlier), attempt.scores
        deal, auto_pass = challenge.deals[number], account.preferences.auto_pass
        moves, is_over = await asyncio.to_thread(self._referee.play, deal, moves, move, auto_pass)
        if is_over:
            model = (await self._deals.with_model(challenge, number)).model_moves[number]
            scores = [*scores, await asyncio.to_thread(self._referee.score, deal, moves, model)]
        changed = challenge.computers not in ("", await self._computers())
        return attempt._replace(
            moves=[*earlier, moves],
            scores=scores,
            total=sum(scores) if len(scores) == len(challenge.deals) else None,
            other_computers=attempt.other_computers or changed,
        )

    async def _start(self, attempt: Attempt, user_id: int, server_locale: str) -> None:
        guild_id, day, computers = attempt.guild_id, attempt.day, await self._computers()
        async with self._database.write(brief=True) as db:
            challenge = await challenges.find(db, guild_id, day)
            # Only a wrong clock closes today, but with that went the record of who had deleted an attempt.
            if not challenge or challenge.closed:
                raise Refusal(ChallengeReason.CLOSED_EARLY, time=self.today(guild_id).ends_at)
            if await challenges.is_spent(db, guild_id, day, user_id):
                raise Refusal(ChallengeReason.SPENT, time=self.today(guild_id).ends_at)
            still_theirs = await accounts.get(db, guild_id, attempt.account_id)
            if not still_theirs or await challenges.find_attempt(db, attempt.account_id, day):
                return
            await challenges.add_attempt(db, attempt)
            if not challenge.computers:
                await challenges.change(db, guild_id, day, computers=computers, locale=server_locale)
        if not challenge.computers:
            self._boards.close_when_over(guild_id, day)
            self._deals.prepare_soon(guild_id, day + 1)

    async def _replace(self, before: Attempt, after: Attempt) -> bool:
        """False if another press got there first."""
        async with self._database.write(brief=True) as db:
            if self.today(before.guild_id).number != before.day:
                raise Refusal(ChallengeReason.DAY_OVER)
            if unchanged := await challenges.find_attempt(db, before.account_id, before.day) == before:
                await challenges.save_attempt(db, after)
        return unchanged

    async def _computers(self) -> str:
        return await asyncio.to_thread(self._referee.fingerprint)
