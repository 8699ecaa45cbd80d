"""What is dealt at an event's tables, and what comes of each hand."""

import secrets
from hashlib import sha256

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.events.event import Event
from bot.tables import playing
from bot.tables.arranged import plan_of
from bot.tables.formats import Settlement
from bot.tables.people import people_in
from bot.tables.table import Table
from engine.game import Outcome, Setup
from engine.shuffle import Chance
from storage.events import records, results

FORMAT = "event"


def seed_of(event: Event, group: int, deal: int) -> str:
    """No seed says anything of another, so each may be shown once its own deal is over everywhere."""
    table = "" if event.duplicate else group
    return sha256(f"{event.secret}:{event.round}:{table}:{deal}".encode()).hexdigest()[:32]


class EventPlay:
    """Hands for points. The director has chosen the seats and the seed before each deal."""

    def new_seed(self) -> str:
        return secrets.token_hex(16)

    def seated(self, table: Table) -> Table:
        return table

    def setup(self, table: Table, salt: int) -> Setup:
        # By rotation, since the game's own choice may depend on how the last hand went at this table.
        opener = (plan_of(table).deal - 1) % len(table.seats)
        setup = table.game.prepare(Chance(table.seed, salt), table.rules, [None] * len(table.seats))
        return setup._replace(opener=opener)

    async def note_deal(self, db: AsyncConnection, table: Table, hand_id: int) -> None:
        plan = plan_of(table)
        await results.add(db, hand_id, plan.series, plan.round, plan.group, plan.deal, plan.shared_deals)

    async def settlement(self, table: Table, outcome: Outcome, at: int) -> Settlement:
        async def settle(db: AsyncConnection) -> None:
            missed = await results.note_missed(db, playing.live_hand(table).id)
            absent = people_in([table.seats[place] for place in missed])
            await records.mark_away(db, plan_of(table).series, [person.account_id for person in absent])

        return settle
