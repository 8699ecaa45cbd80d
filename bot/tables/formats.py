"""A format decides where a table's deals come from, and what its hands are played for."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Protocol, TypeAlias

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.scores.standings import FinishedHand, NewTitles, Scorer
from bot.tables import playing, seating
from bot.tables.table import Match, Table
from engine.game import Outcome, Setup
from engine.shuffle import Chance
from storage import hands

Settlement: TypeAlias = Callable[[AsyncConnection], Awaitable[NewTitles | None]]


class Format(Protocol):
    def new_seed(self) -> str: ...

    def seated(self, table: Table) -> Table:
        """With a number of seats that its game can deal to."""

    def setup(self, table: Table, salt: int) -> Setup:
        """`salt` is the id of the request that deals, which nobody knew when the seed was promised."""

    async def note_deal(self, db: AsyncConnection, table: Table, hand_id: int) -> None:
        """In the transaction that logs it."""

    async def settlement(self, table: Table, outcome: Outcome, at: int) -> Settlement:
        """Does the slow part, and returns what is left for the transaction of the last move."""


class Casual:
    """Fresh secret deals, for chips and ratings, with computers in the empty seats."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def new_seed(self) -> str:
        return secrets.token_hex(16)

    def seated(self, table: Table) -> Table:
        return replace(seating.fill(table), match=None)

    def setup(self, table: Table, salt: int) -> Setup:
        return table.game.prepare(Chance(table.seed, salt), table.rules, [seat.carry for seat in table.seats])

    async def note_deal(self, db: AsyncConnection, table: Table, hand_id: int) -> None:
        """The hand log has all that there is to say."""

    async def settlement(self, table: Table, outcome: Outcome, at: int) -> Settlement:
        hand, guild_id = playing.live_hand(table), table.venue.guild_id
        if hand.practice:
            return _nothing
        account_ids = [seat.person.account_id if seat.person else None for seat in table.seats]
        payouts = {who: result.chips for who, result in zip(account_ids, outcome.seats, strict=True) if who}
        score = await self._scorer.prepare(
            FinishedHand(
                hand.id,
                guild_id,
                table.game,
                hand.state,
                outcome,
                account_ids,
                table.level,
                hand.deal.stake,
                hand.deal.rules,
            )
        )

        async def settle(db: AsyncConnection) -> NewTitles:
            await hands.pay(db, guild_id, hand.id, payouts, at)
            return await score(db)

        return settle


class MatchPlay:
    """Another format's hands, as a match: the seats are fixed, and each opens in turn."""

    def __init__(self, hands: Format) -> None:
        self._hands = hands

    def new_seed(self) -> str:
        return self._hands.new_seed()

    def seated(self, table: Table) -> Table:
        if table.seats_fixed:
            return seating.take_fixed_seats(table)
        table = self._hands.seated(table)
        players = tuple(seat.person for seat in table.seats)
        return replace(table, match=Match(table.match_hands, players, (0,) * len(players)))

    def setup(self, table: Table, salt: int) -> Setup:
        assert table.match
        return self._hands.setup(table, salt)._replace(opener=table.match.played % len(table.seats))

    async def note_deal(self, db: AsyncConnection, table: Table, hand_id: int) -> None:
        await self._hands.note_deal(db, table, hand_id)

    async def settlement(self, table: Table, outcome: Outcome, at: int) -> Settlement:
        return await self._hands.settlement(table, outcome, at)


class GamesOwnMatch(MatchPlay):
    """One that the game ends. What it carries from hand to hand stays with a seat, whoever sits there."""

    def seated(self, table: Table) -> Table:
        nothing = (None,) * len(table.seats)
        match = table.match if table.match_goes_on else None
        match = match or Match(0, nothing, (0,) * len(nothing), carry=nothing)
        players = tuple(seat.person or last for seat, last in zip(table.seats, match.players, strict=True))
        seats = tuple(replace(seat, carry=each) for seat, each in zip(table.seats, match.carry, strict=True))
        return replace(table, seats=seats, match=replace(match, players=players))

    def setup(self, table: Table, salt: int) -> Setup:
        return self._hands.setup(table, salt)


class Formats:
    def __init__(self, usual: Format) -> None:
        self.usual = usual
        self._match, self._games_own_match = MatchPlay(usual), GamesOwnMatch(usual)
        self._named: dict[str, Format] = {}

    def add(self, name: str, format: Format) -> None:
        """For the tables that have this name as their `format`. Do so before any is restored."""
        self._named[name] = format

    def of(self, table: Table) -> Format:
        if table.format:
            return self._named[table.format]
        if table.game.ends_matches:
            return self._games_own_match
        return self._match if table.match_hands else self.usual


async def _nothing(db: AsyncConnection) -> None:
    """Practice moves neither chips nor ratings."""
