"""All the tables of this process, and the rule that a player has one seat in a server."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from bot.tables import playing, quick_seat, schedule, seating, terms
from bot.tables.computers import Computers
from bot.tables.formats import Format, Formats
from bot.tables.live_table import RunnerContext
from bot.tables.load import LoadMonitor
from bot.tables.people import Member, Person
from bot.tables.reasons import TableReason
from bot.tables.recovery import recover
from bot.tables.rules import DEFAULT_STAKE, MODE, house_rules, in_force
from bot.tables.runner import TableRunner
from bot.tables.store import TableStore
from bot.tables.table import Stage, Table, Venue
from bot.tasks import Tasks
from engine.game import AnyGame, RuleValues
from engine.refusal import Refusal
from storage.accounts import Account
from storage.db.database import Database
from storage.servers import ServerSettings

SECONDS_TO_WAKE_A_TABLE = 0.0025
TABLES_RESUMED_A_SECOND = 400  # all redrawn at once, they would hold up every answer
ACCENTS = (0xE5484D, 0xF76B15, 0xFFC53D, 0x46A758, 0x12A594, 0x00A2C7, 0x3E63DD, 0x8E4EC6, 0xD6409F)

Prepare: TypeAlias = Callable[[Sequence[Person | None], Sequence[Person], Table], Table]


class TableManager:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        format: Format,
        *,
        settings: Callable[[int], ServerSettings],
        admit: Callable[[Member], Awaitable[Account]],
        reachable: Callable[[int], Awaitable[bool]],
        now: Callable[[], float],
        pause: float,
    ) -> None:
        self.load = LoadMonitor()
        self.computers = Computers(self.load)
        self.watchers: list[Callable[[TableRunner, Table], None]] = []  # told of each change, and of what was
        self.told_of_loss: list[Callable[[int, int | None], object]] = []  # of a channel, or a whole server
        self.settings = settings
        self._database = database
        self.formats = Formats(format)
        self._account_of = admit
        store = TableStore(database, self.formats, now, self.load.note, self.__len__)
        self._context = RunnerContext(
            store, settings, self.computers, self.load, tasks, now, reachable, pause
        )
        self._runners: dict[int, TableRunner] = {}
        self._by_server: dict[int, list[TableRunner]] = {}
        self._seated: dict[tuple[int, int], TableRunner] = {}
        self._server_locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def __iter__(self) -> Iterator[TableRunner]:
        return iter(list(self._runners.values()))

    def __len__(self) -> int:
        return len(self._runners)

    def get(self, table_id: int) -> TableRunner | None:
        return self._runners.get(table_id)

    def seat_of(self, guild_id: int, user_id: int) -> TableRunner | None:
        return self._seated.get((guild_id, user_id))

    def in_server(self, guild_id: int) -> list[TableRunner]:
        return [*self._by_server.get(guild_id, ())]

    def free_number(self, guild_id: int) -> int:
        """It stays free for as long as the server's lock is held."""
        taken = {runner.table.number for runner in self.in_server(guild_id)}
        return next(number for number in count(1) if number not in taken)

    def server_lock(self, guild_id: int) -> asyncio.Lock:
        """While this is held, nobody takes a seat in the server."""
        return self._server_locks[guild_id]

    async def restore(self, owns: Callable[[int], bool]) -> None:
        tables = await recover(self._database, owns, self._context.now)
        for table in tables:
            # Loading them holds the GIL for a second, in which every message is waiting to be updated.
            self.computers.warm_up(table.game, after=len(tables) * SECONDS_TO_WAKE_A_TABLE)
            if table.number:
                self._begin(table)
        for table in tables:
            if not table.number:  # the last release had none
                numbered = replace(table, number=self.free_number(table.venue.guild_id))
                self._begin(await self._context.store.save(table, numbered))

    async def open(
        self,
        table_id: int,
        venue: Venue,
        game: AnyGame,
        host: Member,
        choices: RuleValues,
        own_thread: bool = False,
    ) -> TableRunner:
        table = self._new_table(table_id, venue, game, choices, own_thread)
        async with self.server_lock(venue.guild_id):
            return await self._open(table, host)

    async def quick_seat(
        self,
        request_id: int,
        venue: Venue,
        game: AnyGame,
        mode: str,
        member: Member,
        own_thread: bool = False,
    ) -> TableRunner:
        """At the best table that will have them, on terms that they must still agree to, or at a new one."""
        new = self._new_table(request_id, venue, game, {MODE: mode} if mode else {}, own_thread)
        async with self.server_lock(venue.guild_id):
            own = self.seat_of(venue.guild_id, member.user_id)
            tables = {runner.table.id: runner for runner in self.in_server(venue.guild_id)}
            if (
                own
                and quick_seat.plays(own.table, game.name, mode)
                and own.table.find(member.user_id) is not None
            ):
                return own
            for table in quick_seat.best_first(
                (each.table for each in tables.values()), game.name, mode, venue
            ):
                with suppress(Refusal):  # one that is about the player comes again below
                    terms.check_allowed(table, self.settings(venue.guild_id))
                    await tables[table.id].join(*await self._admit(member, table, request_id), terms.UNSEEN)
                    return tables[table.id]
            return await self._open(new, member)

    async def open_arranged(self, venue: Venue, game: AnyGame, **traits: Any) -> None:
        """Empty, for no stake, and whatever the limits: those who will sit at it are counting on it."""
        async with self.server_lock(venue.guild_id):
            table = self._new_table(secrets.randbits(62), venue, game, {})
            table = replace(table, number=self.free_number(venue.guild_id), stake=0, **traits)
            await self._context.store.open(table)
            self._begin(table)

    async def seat_arranged(
        self, runner: TableRunner, account_ids: Sequence[int | None], prepare: Prepare
    ) -> None:
        """`prepare` is given who can sit in each seat now, and who is still in a hand elsewhere."""
        venue = runner.table.venue
        async with self.server_lock(venue.guild_id):
            free, busy = {person.account_id: person for person in runner.table.people}, []
            if new := [each for each in account_ids if each and each not in free]:
                for account in (await self._context.store.accounts(new)).values():
                    person = Person(
                        account.id, account.user_id, account.name, venue.locale, account.preferences
                    )
                    if not await self._fetch(venue.guild_id, account.user_id, runner.table.id):
                        busy.append(person)
                    elif account.user_id:
                        free[account.id] = person
            await runner.arrange(partial(prepare, [free.get(each or 0) for each in account_ids], busy))

    async def _fetch(self, guild_id: int, user_id: int, salt: int) -> bool:
        """Get them up from any other table, unless they are in a hand there or it is arranged too."""
        old = self.seat_of(guild_id, user_id)
        if old and not old.table.arrangement and not playing.has_stake(old.table, user_id):
            with suppress(Refusal):
                await old.leave(user_id, salt, hand_id=0)
        return self.seat_of(guild_id, user_id) is None

    async def join(
        self, runner: TableRunner, member: Member, salt: int, seen: int | None = None, team: int | None = None
    ) -> None:
        async with self.server_lock(member.guild_id):
            await runner.join(*await self._admit(member, runner.table, salt, team), seen, team)

    def resume(self, was_cut_off: Callable[[int], bool]) -> None:
        """Give a full turn, and fresh messages, to the tables of servers where nobody could act."""
        affected = (runner for runner in self if was_cut_off(runner.table.venue.guild_id))
        for number, runner in enumerate(affected):
            runner.resume_in(number / TABLES_RESUMED_A_SECOND)

    def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """Wind up the tables of a channel, or of a whole server, that is gone."""
        for tell in self.told_of_loss:
            tell(guild_id, channel_id)
        for runner in self.in_server(guild_id):
            if channel_id in (None, runner.table.venue.channel_id, runner.table.venue.parent_id):
                self._context.tasks.run(runner.abandon())

    async def _open(self, table: Table, host: Member) -> TableRunner:
        settings = self.settings(host.guild_id)
        terms.check_allowed(table, settings)
        if settings.most_tables is not None and len(self.in_server(host.guild_id)) >= settings.most_tables:
            raise Refusal(TableReason.TOO_MANY_TABLES, most=settings.most_tables)
        if self.load.full:
            raise Refusal(TableReason.BOT_FULL)
        person, balance = await self._admit(host, table, table.id)
        table = seating.join(
            replace(table, number=self.free_number(host.guild_id)), person, balance, ready=True
        )
        await self._context.store.open(table)
        return self._begin(table)

    def _new_table(
        self, table_id: int, venue: Venue, game: AnyGame, choices: RuleValues, own_thread: bool = False
    ) -> Table:
        settings = self.settings(venue.guild_id)
        usual = settings.house_rules.get(game.name, {})
        rules = in_force(house_rules(game), usual)
        stake = min(max(DEFAULT_STAKE, settings.lowest_stake), settings.highest_stake)
        level, accent, seed = (
            game.computers.default_level,
            secrets.choice(ACCENTS),
            self.formats.usual.new_seed(),
        )
        table = Table(table_id, venue, game.name, stake, level, rules, accent, seed, own_thread=own_thread)
        for name in sorted(choices, key=lambda name: name != MODE):  # a rule chosen alone outweighs the mode
            table = terms.choose(table, name, choices[name])
        return schedule.restarted(table, self._context.now())

    async def _admit(
        self, member: Member, table: Table, salt: int, team: int | None = None
    ) -> tuple[Person, int]:
        """The person and their balance, once they are free to sit here."""
        account = await self._account_of(member)
        person = Person(account.id, member.user_id, member.name, member.locale, account.preferences)
        if table.find(member.user_id) is None:
            seated = seating.join(table, person, account.chips, ready=True, team=team)
            terms.check_chips(seated, account.chips, self.settings(member.guild_id))
        # Sitting down here says that they are done elsewhere, now that it is known to work.
        while (old := self.seat_of(member.guild_id, member.user_id)) and old.table.id != table.id:
            if seating.is_expected(old.table, member.user_id):
                raise Refusal(
                    TableReason.SEATED_ELSEWHERE,
                    number=old.table.number,
                    link=(old.table.venue, old.table.message_id),
                )
            with suppress(Refusal):
                await old.leave(member.user_id, salt, hand_id=0)
        return person, account.chips

    def _begin(self, table: Table) -> TableRunner:
        runner = self._runners[table.id] = TableRunner(table, self._context, self._tell)
        self._by_server.setdefault(table.venue.guild_id, []).append(runner)
        self.computers.warm_up(table.game)
        runner.keep_time()
        self._tell(runner, replace(table, seats=(), bench=()))
        return runner

    def _tell(self, runner: TableRunner, before: Table) -> None:
        table = runner.table
        if table.seats is not before.seats or table.bench is not before.bench:
            for person in before.people:
                del self._seated[table.venue.guild_id, person.user_id]
            for person in table.people:
                self._seated[table.venue.guild_id, person.user_id] = runner
        if table.stage is Stage.CLOSED:
            del self._runners[table.id]
            self._by_server[table.venue.guild_id].remove(runner)
        for watcher in self.watchers:
            watcher(runner, before)
