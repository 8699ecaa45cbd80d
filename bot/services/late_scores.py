"""Rates the hands that ended while the networks were loading, in this process or in one that has died."""

import asyncio
import logging

from bot.scores.standings import FinishedHand, add_hand, contests_of
from bot.tables import hand_log
from bot.tasks import Tasks
from engine.games import RULES
from storage import accounts, hands, unscored_hands
from storage.db.aiosqlite_internals import briefly
from storage.db.database import Database
from storage.db.errors import Unavailable
from storage.hands import LoggedHand
from storage.unscored_hands import UnscoredHand

log = logging.getLogger(__name__)

SECONDS_BEFORE_RETRY = 10


class LateScores:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._working = asyncio.Lock()
        self._due = False

    def catch_up(self) -> None:
        """May be called from the transaction that queues a hand."""
        if not self._due:
            self._due = True
            # A task inherits its maker's context, and with it a promise to be brief that it cannot keep.
            with briefly(False):
                self._tasks.run(self._catch_up())

    async def _catch_up(self) -> None:
        async with self._working:
            try:
                # The writer, and not a reader, so as to come after that transaction.
                async with self._database.write() as db:
                    self._due = False
                    servers = await unscored_hands.servers(db)
                for guild_id in filter(self._database.shards.owns, servers):
                    while waiting := await self._first(guild_id):
                        await self._score(*waiting)
            except Unavailable as error:
                log.warning("Ratings must wait: %s", error)
                self._due = True
                self._tasks.later(SECONDS_BEFORE_RETRY, self._catch_up)

    async def _first(self, guild_id: int) -> tuple[UnscoredHand, LoggedHand] | None:
        async with self._database.read() as db:
            if queued := await unscored_hands.first(db, guild_id):
                return queued, (await hands.load(db, [queued.hand_id]))[queued.hand_id]
        return None

    async def _score(self, queued: UnscoredHand, logged: LoggedHand) -> None:
        hand = await asyncio.to_thread(_finished, logged)
        contests = await contests_of(hand) if hand else ()
        async with self._database.write() as db:
            if await unscored_hands.remove(db, logged.id) and hand:
                players = await accounts.by_ids(db, list(filter(None, hand.account_ids)))
                deleted = [account.id for account in players.values() if not account.user_id]
                await add_hand(db, hand, contests, queued.season, deleted)


def _finished(logged: LoggedHand) -> FinishedHand | None:
    """None for a damaged log, which must not hold up the hands behind it."""
    try:
        game, state = RULES[logged.header.game, logged.header.rules_version], hand_log.states_of(logged)[-1]
        if (outcome := game.outcome(state)) is None:
            raise ValueError("its last moves are missing")
    except Exception as error:
        log.error("Hand %s cannot be replayed (%s), and is not rated", logged.id, type(error).__name__)
        return None
    level = next((seat.level for seat in logged.seats if seat.level), game.computers.default_level)
    account_ids = [seat.account_id for seat in logged.seats]
    guild_id, deal = logged.header.guild_id, hand_log.deal_of(logged)
    return FinishedHand(logged.id, guild_id, game, state, outcome, account_ids, level, deal.stake, deal.rules)
