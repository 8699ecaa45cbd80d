"""All the events of this process, and what players do at them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.services.accounts import Accounts
from bot.services.events import event as stored
from bot.services.events.director import Director, DirectorContext, Host
from bot.services.events.event import PLAYERS, Event, Night, Phase
from bot.services.events.format import FORMAT, EventPlay
from bot.services.events.reasons import EventReason
from bot.tables import arranged
from bot.tables.manager import TableManager
from bot.tables.people import Member
from bot.tables.runner import TableRunner
from bot.tables.table import Table
from bot.tasks import Tasks
from engine.games import GAMES
from engine.refusal import MoveReason, Refusal
from storage.db.database import Database
from storage.events import records

EVENTS_LOOKED_THROUGH = 100
SECONDS_TO_SETTLE = 1


class Events:
    def __init__(
        self,
        database: Database,
        tables: TableManager,
        accounts: Accounts,
        tasks: Tasks,
        now: Callable[[], float],
        host: Host,
    ) -> None:
        self._database = database
        self._tables = tables
        self._accounts = accounts
        self._directors: dict[int, Director] = {}
        self._context = DirectorContext(database, tables, tasks, now, host, self._forget)
        tables.formats.add(FORMAT, EventPlay())
        tables.watchers.append(self._follow)
        tables.told_of_loss.append(lambda guild_id, channel_id: tasks.run(self.abandon(guild_id, channel_id)))

    async def restore(self) -> None:
        async with self._database.read() as db:
            found = await records.not_done(db)
        for event_id, guild_id in found.items():
            if self._database.shards.owns(guild_id):
                self.begin(event_id, guild_id).wake()

    def begin(self, event_id: int, guild_id: int) -> Director:
        self._directors[event_id] = Director(event_id, guild_id, self._context)
        return self._directors[event_id]

    def director(self, guild_id: int, event_id: int) -> Director:
        director = self._directors.get(event_id)
        if director is None or director.guild_id != guild_id:
            raise Refusal(EventReason.OVER)
        return director

    def wake(self, guild_id: int) -> None:
        for director in self._directors.values():
            if director.guild_id == guild_id:
                director.wake()

    async def night(self, guild_id: int, event_id: int) -> Night:
        async with self._database.read() as db:
            night = await stored.load(db, event_id)
        if night is None or night.event.venue.guild_id != guild_id:
            raise Refusal(EventReason.OVER)
        return night

    async def overview(self, guild_id: int, event_id: int) -> tuple[Night, dict[int, TableRunner]]:
        """With its tables by group, once what follows from the last change has had a moment to happen."""
        if director := self._directors.get(event_id):
            await director.settled(SECONDS_TO_SETTLE)
        return await self.night(guild_id, event_id), director.tables if director else {}

    async def latest(self, guild_id: int) -> dict[int, Event]:
        """Those that are not done, and then the newest."""
        async with self._database.read() as db:
            found = await records.latest(db, guild_id, EVENTS_LOOKED_THROUGH)
        return {event_id: stored.RECORD.validate_json(record) for event_id, record in found.items()}

    async def sign_up(self, event_id: int, member: Member) -> None:
        """Early or late, for the first time or after being away."""
        async with self.director(member.guild_id, event_id).changing() as night:
            if night.event.over:
                raise Refusal(EventReason.OVER)
            if len(night.entrants) >= PLAYERS[-1] and not night.entrant(member.user_id):
                raise Refusal(EventReason.FULL, most=PLAYERS[-1])
            async with self._tables.server_lock(member.guild_id):  # against the deletion of the account
                account = await self._accounts.admit(member)
                async with self._database.write(brief=True) as db:
                    await records.enter(db, event_id, account.id)
            if runner := self.table_of(member.guild_id, event_id, member.user_id):
                with suppress(Refusal):
                    await runner.arrange(partial(arranged.back, member.user_id))

    async def choose_partner(self, event_id: int, member: Member, user_id: int | None) -> None:
        """For the rounds that have yet to be seated. Choosing anybody else, or nobody, ends a pair."""
        async with self.director(member.guild_id, event_id).changing() as night:
            if night.event.over:
                raise Refusal(EventReason.OVER)
            if not GAMES[night.event.game_name].teams:
                raise Refusal(MoveReason.UNKNOWN_ACTION)
            if not (entrant := night.entrant(member.user_id)):
                raise Refusal(EventReason.NOT_ENTERED)
            chosen = night.entrant(user_id) if user_id else None
            if user_id and not chosen:
                raise Refusal(EventReason.NOT_A_PLAYER, mention=f"<@{user_id}>")
            new, old = chosen.account_id if chosen else None, night.partners.get(entrant.account_id)
            if new == entrant.account_id:
                raise Refusal(EventReason.OWN_PARTNER)
            if new != old and new in night.partners:
                raise Refusal(EventReason.HAS_PARTNER, mention=f"<@{user_id}>")
            async with self._database.write(brief=True) as db:
                await records.set_partner(db, event_id, entrant.account_id, new)
                if old and old != new:
                    await records.set_partner(db, event_id, old, None)

    async def drop_out(self, event_id: int, member: Member) -> None:
        """Once it has started, they keep their points and may still finish the hand that they are in."""
        async with self.director(member.guild_id, event_id).changing() as night:
            if night.event.over:
                raise Refusal(EventReason.OVER)
            if not (entrant := night.entrant(member.user_id)):
                raise Refusal(EventReason.NOT_ENTERED)
            async with self._database.write(brief=True) as db:
                if night.event.phase is Phase.SIGN_UP:
                    await records.withdraw(db, event_id, entrant.account_id)
                else:
                    await records.mark_away(db, event_id, [entrant.account_id])

    def table_of(self, guild_id: int, event_id: int, user_id: int) -> TableRunner | None:
        runner = self._tables.seat_of(guild_id, user_id)
        plan = runner and runner.table.arrangement
        return runner if plan and plan.series == event_id else None

    async def remember_message(self, guild_id: int, event_id: int, message_id: int | None) -> None:
        director = self.director(guild_id, event_id)
        async with director.changing() as night:
            if not night.event.done:
                await director.save(replace(night.event, message_id=message_id))

    async def abandon(self, guild_id: int, channel_id: int | None) -> None:
        """Cancel the events of a channel, or of a whole server, that is gone."""
        for director in [each for each in self._directors.values() if each.guild_id == guild_id]:
            with suppress(Refusal):
                async with director.changing() as night:
                    if not night.event.over and channel_id in (None, night.event.venue.channel_id):
                        await director.save(replace(night.event, phase=Phase.CANCELLED))

    def _forget(self, event_id: int) -> None:
        self._directors.pop(event_id, None)

    def _follow(self, runner: TableRunner, before: Table) -> None:
        """Any table of the server may be keeping one of an event's players."""
        if self._directors and arranged.worth_a_look(before, runner.table):
            self.wake(runner.table.venue.guild_id)
