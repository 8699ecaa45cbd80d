"""Profiles and leaderboards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.scores.pools import pools_of
from bot.scores.standings import hands_to_be_listed
from bot.services.paging import Page
from engine.games import GAMES
from storage import accounts, standings, tombstones
from storage.accounts import FOR_GOOD, Account
from storage.db.database import Database
from storage.standings import ALL_TIME, LeaderboardKey, LeaderboardRow, Order, Standing

PLAYERS_ON_A_PAGE = 10
_NO_READER = -1


class Ranked(NamedTuple):
    standing: Standing
    place: int | None  # by rating, if they are on the board


class Career(NamedTuple):
    """In one pool."""

    all_time: Ranked
    season: Ranked | None  # the present one, if they have played in it


class Leaderboard(NamedTuple):
    key: LeaderboardKey
    page: Page
    rows: Sequence[LeaderboardRow]
    own: LeaderboardRow | None
    hands_to_go: int  # until the reader is on it
    banned: bool  # the reader, for good


class Scores:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def careers(self, account: Account, games: Iterable[str], season: int) -> list[Career]:
        ranked = {}
        async with self._database.read() as db:
            for each in await standings.of_account(db, account.id):
                if each.season in (ALL_TIME, season):
                    key = LeaderboardKey(each.guild_id, each.game, each.season, Order.RATING)
                    listed = not each.hands_to_go and account.banned_until != FOR_GOOD
                    place = await standings.place(db, key, each.rating) if listed else None
                    ranked[each.game, each.season] = Ranked(each, place)
        played = (pool for pool in _pools_of(games) if (pool, ALL_TIME) in ranked)
        return [Career(ranked[pool, ALL_TIME], ranked.get((pool, season))) for pool in played]

    async def most_played(self, guild_id: int, games: Sequence[str], season: int) -> str:
        """The pool with the most players in the season, or else ever. The first of equals."""
        pools = _pools_of(games)
        async with self._database.read() as db:
            for period in season, ALL_TIME:
                players = {pool: await standings.players(db, guild_id, pool, period) for pool in pools}
                if any(players.values()):
                    break
        return max(players, key=players.__getitem__)

    async def by_rating(self, guild_id: int, games: Iterable[str], season: int) -> list[Leaderboard]:
        """For nobody in particular: each game's board, and each mode's that has somebody on it."""
        keys = (LeaderboardKey(guild_id, pool, season, Order.RATING) for pool in _pools_of(games))
        boards = [await self.leaderboard(key, 0, _NO_READER) for key in keys]
        return [board for board in boards if board.rows or board.key.game in GAMES]

    async def leaderboard(self, key: LeaderboardKey, number: int, user_id: int) -> Leaderboard:
        async with self._database.read() as db:
            page = Page.near(number, PLAYERS_ON_A_PAGE, await standings.size(db, key))
            rows = await standings.page(db, key, page.skip, page.size)
            if not (account := await accounts.find(db, key.guild_id, user_id)):
                returned = await tombstones.find(db, key.guild_id, user_id) is not None
                return Leaderboard(key, page, rows, None, hands_to_be_listed(returned, None), banned=False)
            own = await standings.entry_of(db, key, account.id)
            played = {
                each.season: each for each in await standings.load(db, [account.id], key.game, key.season)
            }
        if key.season in played:
            to_go = played[key.season].hands_to_go
        else:
            to_go = hands_to_be_listed(account.returned, played.get(ALL_TIME))
        return Leaderboard(key, page, rows, own, to_go, account.banned_until == FOR_GOOD)


def _pools_of(games: Iterable[str]) -> list[str]:
    return [pool for game in games for pool in pools_of(GAMES[game])]
