"""A simulated server, whose hands are judged by the referee and scored by the bot's own code."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import create_engine

from bot.scores.ratings import NEWCOMER
from bot.scores.standings import FinishedHand, add_hand
from engine.game import AnyGame, Deal, State
from storage import accounts, standings
from storage.schema import metadata
from storage.standings import ALL_TIME, LeaderboardKey, Order, Standing
from storage.upkeep import personal_data
from tools.testing.deals import random_decks

GUILD, SEASON, USUAL_STAKE, LEVEL = 1, 1, 10, "hard"
HONEST = range(1, 9)  # their user ids

Style: TypeAlias = Callable[[AnyGame, Any, Random], Any]


def playing(level: str, slips: float = 0) -> Style:
    """As a computer, but with a share of the moves made at random."""

    def choose(game: AnyGame, view: Any, rng: Random) -> Any:
        if rng.random() < slips:
            return rng.choice(game.legal_actions(view))
        return game.computers.choose(view, level, rng)

    return choose


class Player(NamedTuple):
    user_id: int | None  # None is a computer
    style: Style


COMPUTER = Player(None, playing(LEVEL))
STYLES = [*(playing("hard", slips) for slips in (0, 0.03, 0.06, 0.1, 0.15, 0.2)), *[playing("easy")] * 2]
MEMBERS = [Player(*each) for each in zip(HONEST, STYLES, strict=True)]


class InMemory:
    """Stands in for an `AsyncConnection`, without the thread that would take most of the time."""

    def __init__(self) -> None:
        self._connection = create_engine("sqlite://").connect()
        metadata.create_all(self._connection)

    def __getattr__(self, name: str) -> Any:
        async def call(*args: Any) -> Any:
            return getattr(self._connection, name)(*args)

        return call


class Server:
    """Nobody here runs out of chips, which can only help a cheat."""

    def __init__(self, db: Any, game: AnyGame, rng: Random) -> None:
        self.db, self.game, self.rng = db, game, rng
        self._account_ids: dict[int, int] = {}

    async def play(self, players: Sequence[Player], stake: int = USUAL_STAKE, luck: int = 0) -> int:
        """One hand, dealt again until the first player wins `luck` stakes. Returns what they won."""
        game, state = self.game, self._played_out(players, stake)
        while luck and game.outcome(state).seats[0].chips < luck * stake:
            state = self._played_out(players, stake)
        outcome = game.outcome(state)
        ids = [each.user_id and await self._account_id(each) for each in players]
        hand = FinishedHand(0, GUILD, game, state, outcome, ids, LEVEL, stake, {})
        await add_hand(self.db, hand, game.computers.contests(state), SEASON)
        return outcome.seats[0].chips

    async def mingle(self, player: Player) -> int:
        """A hand with whoever is about. A quarter of the other seats are computers."""
        others = [member for member in MEMBERS if member != player]
        count = self.rng.choice(self.game.seats[:3]) - 1
        seated = [COMPUTER if self.rng.random() < 0.25 else each for each in self.rng.sample(others, count)]
        return await self.play([player, *seated])

    async def led_by_an_outsider(self, order: Order) -> bool:
        top = await standings.page(self.db, LeaderboardKey(GUILD, self.game.name, SEASON, order), 0, 3)
        return any(row.place == 1 and int(row.name) not in HONEST for row in top)

    async def standing(self, player: Player) -> Standing:
        account_id = await self._account_id(player)
        found = await standings.load(self.db, [account_id], self.game.name, ALL_TIME)
        return found[0] if found else Standing(account_id, self.game.name, ALL_TIME, GUILD, *NEWCOMER)

    async def delete(self, player: Player) -> None:
        await personal_data.erase(self.db, GUILD, await self._account_id(player), 0)
        del self._account_ids[player.user_id]

    async def ban(self, player: Player) -> None:
        await accounts.set_ban(self.db, await self._account_id(player), accounts.FOR_GOOD)

    def _played_out(self, players: Sequence[Player], stake: int) -> State:
        game, rng = self.game, self.rng
        stacks = (game.most_at_risk({}, stake),) * len(players)
        state = game.deal(Deal(random_decks(game, rng), {}, stake, stacks, rng.randrange(len(players))))
        while state.waiting:
            seat = min(state.waiting)
            state = game.apply(state, seat, players[seat].style(game, game.seat_view(state, seat), rng))
        return state

    async def _account_id(self, player: Player) -> int:
        while (who := player.user_id) not in self._account_ids:
            if account := await accounts.find(self.db, GUILD, who):
                self._account_ids[who] = account.id
            else:
                await accounts.create(self.db, GUILD, who, str(who), 2000, 0)
        return self._account_ids[who]
