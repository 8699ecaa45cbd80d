"""All that people, moderators and events may ask of one table."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.tables import playing, schedule, seating, teams, terms
from bot.tables.live_table import LiveTable, active
from bot.tables.people import Person, Presence, place_of
from bot.tables.reasons import TableReason
from bot.tables.table import Closure, DecisionId, News, Stage, Table
from engine.game import AnyAction, RuleValue
from engine.refusal import Refusal
from storage.audit import AuditEntry
from storage.db.errors import Unavailable
from storage.hands import Actor, Move


class TableRunner(LiveTable):
    """A `salt` is the id of the request, which goes into the shuffle if the request leads to a deal."""

    def joined(
        self, table: Table, person: Person, balance: int, seen: int | None, team: int | None = None
    ) -> Table:
        """The table with this person at it. `seen` is the terms that their button was drawn for."""
        after = seating.join(table, person, balance, agrees := terms.has_seen(table, seen), team)
        terms.check_chips(after, balance, self.settings)
        return terms.with_consent(
            table, after if agrees or seen == terms.UNSEEN else replace(after, news=News.NEW_TERMS)
        )

    async def join(self, person: Person, balance: int, seen: int | None, team: int | None = None) -> None:
        """With a team, it also moves someone who is seated already."""
        async with self._changing() as table:
            if team is not None and (refusal := terms.why_settled(table)):
                raise refusal
            if (place := table.find(person.user_id)) is None:
                await self._save(active(self.joined(table, person, balance, seen, team)))
            elif team is not None:
                await self._save(active(teams.moved(table, place, team)))
            elif table.seats[place].gone:
                await self._save(active(playing.set_presence(table, place, Presence.HERE)))

    async def change_partners(self, user_id: int, line_up: int) -> None:
        """`line_up` is the one that they were looking at, so that two presses at once make one change."""
        async with self._changing(by=user_id) as table:
            if refusal := terms.why_settled(table):
                raise refusal
            table.place(user_id)  # which refuses someone who is sitting out
            if line_up == teams.line_up(table) and (after := teams.with_new_partners(table)) is not table:
                await self._save(terms.ask_again(after, News.NEW_TEAMS))

    async def change_computers(self, user_id: int, change: Callable[[Table], Table]) -> None:
        async with self._changing(by=user_id) as table:
            if table.stage is Stage.LOBBY and not table.arrangement:
                return await self._save(terms.with_consent(table, change(table)))
            if refusal := terms.why_locked(table, user_id):
                raise refusal
            return await self._save(terms.ask_again(change(table), News.NEW_TERMS))

    async def choose(self, user_id: int, name: str, value: RuleValue) -> None:
        async with self._changing(by=user_id) as table:
            if refusal := terms.why_locked(table, user_id):
                raise refusal
            chosen = terms.choose(table, name, value)
            if name == "stake":
                terms.check_allowed(chosen, self.settings)
            await self._balance_fit_for(chosen, user_id)
            # In a lobby the host is alone, and has agreed by choosing.
            await self._save(chosen if table.stage is Stage.LOBBY else terms.with_consent(table, chosen))

    async def ask_for_deal(self, user_id: int, last_hand_id: int, seen: int | None, salt: int) -> None:
        """Start, or Play again."""
        async with self._changing(by=user_id) as table:
            if table.stage is Stage.PLAYING or table.decision(user_id).hand_id != last_hand_id:
                raise Refusal(TableReason.ALREADY_DEALT)
            if not terms.has_seen(table, seen):
                raise Refusal(TableReason.NEW_TERMS)
            terms.check_allowed(table, self.settings)
            person, balance = await self._balance_fit_for(table, user_id)
            if (place := table.find(user_id)) is None:
                after = self.joined(table, person, balance, table.terms)
            else:
                after = table.with_seat(place, ready=True, balance=balance)
            if after.terms == table.terms:
                after = replace(self._restarted(after) if table.salt is None else after, salt=salt)
            await self._deal_if_agreed(after)

    async def move(self, user_id: int, decision: DecisionId, action: AnyAction) -> None:
        async with self._changing(by=user_id) as table:
            if table.decision(user_id) != decision:
                raise Refusal(TableReason.STALE)
            if table.stage is Stage.RESULT:
                return await self._move_afterwards(table, user_id, action)
            place = table.place(user_id)
            return await self._move(
                playing.set_presence(table, place, Presence.HERE), place, action, Actor.PERSON
            )

    async def mark_active(self, user_id: int, decision: DecisionId) -> None:
        """Picking cards or asking for a hint changes nothing, but shows that somebody is there."""
        async with self._changing(by=user_id) as table:
            if table.decision(user_id) != decision:
                raise Refusal(TableReason.STALE)
            self._swap(table)

    async def set_autopilot(self, user_id: int, hand_id: int, on: bool) -> None:
        async with self._changing(by=user_id) as table:
            if playing.live_hand(table).id != hand_id or (on and not table.game.autopilot):
                raise Refusal(TableReason.STALE)
            presence = Presence.AUTOPILOT if on else Presence.HERE
            await self._save(playing.set_presence(table, table.place(user_id), presence))

    async def leave(
        self, user_id: int, salt: int, removal: AuditEntry | None = None, hand_id: int | None = None
    ) -> None:
        """`hand_id` is the hand that was in play when this was asked for, or 0. It may not cost another."""
        async with self._changing(by=user_id) as table:
            if playing.has_stake(table, user_id) and hand_id not in (None, table.live_hand_id):
                raise Refusal(TableReason.STALE)
            playing.check_impartial(table, removal)
            table = replace(table, removed=table.removed | {user_id}) if removal else table
            if table.stage is not Stage.PLAYING or (place := table.find(user_id)) is None:
                leaver = table.seat_of(user_id)
                after = seating.let_go(table, lambda seat: seat is leaver)
                return await self._deal_if_agreed(terms.with_consent(table, after), removal)
            gives_up = not table.game.autopilot and table.game.still_in(playing.live_hand(table).state, place)
            table = playing.set_presence(table, place, Presence.REMOVED if removal else Presence.LEFT)
            if gives_up:
                action = table.game.timeout_action(playing.seat_view(table, place))
                return await self._move(table, place, action, Actor.AUTOPILOT, removal)
            return await self._save(table, removal)

    async def remark(self, user_id: int, phrase: str) -> None:
        async with self._changing(by=user_id) as table:
            self._swap(playing.remark(table, user_id, phrase, time.monotonic()))

    async def amend(self, change: Callable[[Table], Table]) -> None:
        """For what is no part of play, such as a message's id or a player's preferences."""
        async with self._changing() as table:
            await self._save(change(table))

    async def arrange(self, change: Callable[[Table], Table]) -> None:
        """One of the changes in `arranged`, which may start or stop a clock, or lead to a deal."""
        async with self._changing() as table:
            if (after := change(table)) != table:
                same_clock = schedule.seconds_allowed(after) == schedule.seconds_allowed(table)
                await self._deal_if_agreed(after if same_clock else self._restarted(after))

    async def void(self, hand_id: int, entry: AuditEntry) -> None:
        """`hand_id` is the hand that the moderator saw in play, or 0 if there was none."""
        async with self._changing() as table:
            playing.check_impartial(table, entry)
            if hand_id != table.live_hand_id:
                raise Refusal(TableReason.STALE)
            await self._save(seating.close(table, Closure.VOIDED), entry)

    async def abandon(self) -> None:
        """Nobody can reach the table any more. If this fails, the idle clock will see to it."""
        with suppress(Refusal, Unavailable):
            async with self._changing() as table:
                await self._save(playing.abandon(self._restarted(table)))

    async def _move_afterwards(self, table: Table, user_id: int, action: AnyAction) -> None:
        """A game may let a player show something of a hand that is over."""
        hand, place = table.hand, place_of(user_id, table.last_hand_seats)
        if hand is None or place is None:
            raise Refusal(TableReason.NO_HAND)
        state = hand.game.apply(hand.state, place, action)
        move = Move(hand.id, hand.moves, place, hand.game.write_action(action), Actor.PERSON)
        await self._context.store.append(move)
        self._swap(replace(table, hand=hand.after(place, state, Actor.PERSON)))

    async def _balance_fit_for(self, table: Table, user_id: int) -> tuple[Person, int]:
        person = next(person for person in table.people if person.user_id == user_id)
        terms.check_chips(
            table, balance := await self._context.store.balance(person.account_id), self.settings
        )
        return person, balance

    async def _deal_if_agreed(self, table: Table, entry: AuditEntry | None = None) -> None:
        await (self._save if table.salt is None or seating.not_ready(table) else self._deal)(table, entry)
