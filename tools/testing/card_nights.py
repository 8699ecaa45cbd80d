"""One event after another, whatever happens to the bot, and what must be true of each afterwards."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, product
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.events.event import RECORD, Event, Phase
from engine.games import GAMES
from storage import schema
from storage.events.schema import event_hands, event_players, events
from tools.testing.audit import Audit
from tools.testing.card_night import ORGANISES, Guest, Night
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import Message

_ROW = re.compile(r"\*\*(g\d+x)\*\* `([+-][\d,]+)`")


@dataclass
class Seen:
    """Of one event, in Discord."""

    signed_up: set[int] = field(default_factory=set)
    announcements: set[int] = field(default_factory=set)
    standings: dict[str, int] | None = None
    prize_holders: set[int] | None = None


class Nights(Night):
    """Each has the people for two tables, and every other one is duplicate."""

    def __init__(self, discord: Discord, think: float, patience: float, **options: Any) -> None:
        super().__init__(discord, 2 * min(GAMES[options["game"]].seats), think, patience)
        self.options = options
        self.seen: dict[str, Seen] = {}
        self.more_to_come = True
        self.channel.sees = self._see

    async def play(self) -> None:
        self.let_play(*self.guests)
        for number in count(1):
            self.name = f"Night {number}x"
            seen = self.seen[self.name] = Seen()
            while not (seen.announcements and seen.standings):
                await self._hurry_along(seen)
                await asyncio.sleep(self.think)
            if not self.more_to_come:
                return
            self.options["duplicate"] = not self.options.get("duplicate")

    async def _hurry_along(self, seen: Seen) -> None:
        """Any press may be lost, so this goes by what the message shows."""
        if not self.message:
            await self.ask_to_create(**self.options)
        elif start := self.message.screen().button("Start"):
            if late := [guest for guest in self.guests if guest.user.id not in seen.signed_up]:
                await asyncio.gather(*(self._sign_up(guest, seen) for guest in late))
            else:
                await self.discord.click(self.organiser, self.message, start, (), ORGANISES)

    async def _sign_up(self, guest: Guest, seen: Seen) -> None:
        with suppress(TimeoutError):
            if "You are signed up" in (await guest.ask(self.message, "Sign up", self.patience)).layout:
                seen.signed_up.add(guest.user.id)

    def _see(self, message: Message) -> None:
        for name, seen in self.seen.items():
            if f"**{name}**!" in message.layout:
                seen.announcements.add(message.id)
                seen.prize_holders = set(self.prize.holders)
            elif name in message.layout and "Final standings" in message.layout:
                rows = _ROW.findall(message.screen().text)
                seen.standings = {who: int(points.replace(",", "")) for who, points in rows}

    async def check(self, db: AsyncConnection, audit: Audit) -> list[str]:
        found = []
        stored = (await db.execute(select(events).filter_by(guild_id=self.guild.id))).all()
        if sorted(row.name for row in stored) != sorted(self.seen):
            found.append(f"events {[row.name for row in stored]} are stored, and {[*self.seen]} were created")
        for row in stored:
            event = RECORD.validate_json(row.record)
            players = select(event_players, *schema.accounts.c["user_id", "name"]).join(schema.accounts)
            entrants = (await db.execute(players.where(event_players.c.event_id == row.id))).all()
            hands = (await db.execute(select(event_hands).filter_by(event_id=row.id))).all()
            faults = [*_check_deals(event, hands, audit), *self._check_result(event, hands, entrants, audit)]
            found += (f"{event.game_name} event {row.id}: {fault}" for fault in faults)
            audit.counts[f"{'duplicate ' * event.duplicate}events {event.phase}"] += 1
            audit.counts["hands of events"] += len(hands)
            if event.duplicate:
                audit.private_hands.update(hand.hand_id for hand in hands)
        return found

    def _check_result(
        self, event: Event, hands: Sequence[Any], entrants: Sequence[Any], audit: Audit
    ) -> Iterator[str]:
        seen = self.seen[event.name]
        if lost := seen.signed_up - {each.user_id for each in entrants}:
            yield f"the sign-ups of {lost} were lost"
        if not (event.done and event.phase is Phase.FINISHED):
            yield f"it is {event.phase}, and not done"
            return
        earned = _points(event, hands, audit)
        if not earned == {each.name: each.points for each in entrants if each.place} == seen.standings:
            yield f"its hands earned {earned}; it stored {entrants} and showed {seen.standings}"
        if len(seen.announcements) != 1:
            yield f"its winner was announced {len(seen.announcements)} times"
        leaders = {each.user_id for each in entrants if earned.get(each.name) == max(earned.values())}
        if seen.prize_holders != leaders:
            yield f"{leaders} won, and {seen.prize_holders} held the prize"


def _check_deals(event: Event, hands: Sequence[Any], audit: Audit) -> Iterator[str]:
    dealt = sorted((hand.round, hand.group, hand.deal) for hand in hands)
    due = [
        (round, group, deal)
        for round, groups in enumerate(event.seating, 1)
        for group, deal in product(range(1, len(groups) + 1), range(1, event.hands + 1))
    ]
    if dealt != due or event.round != event.rounds:
        yield f"it dealt {dealt} in {event.round} rounds of {event.rounds}"
    if any(hand.sealed or not audit.hands[hand.hand_id].header.practice for hand in hands):
        yield "a hand is still sealed, or was played for chips"
    deals = {(hand.round, hand.deal, audit.hands[hand.hand_id].header.decks) for hand in hands}
    if len(deals) != (event.rounds * event.hands if event.duplicate else len(hands)):
        yield f"its {len(hands)} hands had {len(deals)} different deals"


def _points(event: Event, hands: Sequence[Any], audit: Audit) -> dict[str, int]:
    """From the hand log, by the rule in the docs and with none of the bot's own scoring."""
    fields, points = defaultdict(list), Counter()
    for hand in hands:
        for place, seat in enumerate(audit.hands[hand.hand_id].seats):
            fields[hand.round, hand.deal, place].append((seat, place in hand.missed))
    for results in fields.values():
        for seat, missed in results:
            ahead = sum((seat.chips > other.chips) - (seat.chips < other.chips) for other, _missed in results)
            won = round(100 * ahead / max(len(results) - 1, 1)) if event.duplicate else seat.chips
            if seat.name:
                points[seat.name] += min(won, 0) if missed else won
    return dict(points)
