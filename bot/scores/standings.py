"""What a hand adds to its players' standings."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.scores import limits, par
from bot.scores.pools import pool_name
from bot.scores.ratings import NEWCOMER, Rating, rated
from bot.scores.reserve import UNTESTED, held_back, in_full
from bot.scores.titles import title_of
from engine.contest import Contest
from engine.game import AnyGame, Outcome, RuleValues, SeatResult, State
from storage import accounts, pars, standings, unscored_hands
from storage.standings import ALL_TIME, Standing
from storage.unscored_hands import UnscoredHand

log = logging.getLogger(__name__)

LONGEST_TRAIL = 128

NewTitles: TypeAlias = Mapping[int, int]  # by account


class FinishedHand(NamedTuple):
    id: int
    guild_id: int
    game: AnyGame
    state: State
    outcome: Outcome
    account_ids: Sequence[int | None]  # by seat; None is a computer
    level: str
    stake: int
    rules: RuleValues

    @property
    def pool(self) -> str:
        return pool_name(self.game, self.game.rating_pool(self.rules))


class Scorer:
    """A rating needs a game's networks. While those load, hands wait in a queue, so that no move does."""

    def __init__(
        self,
        season_of: Callable[[int], int],
        is_warm: Callable[[AnyGame], bool] = lambda game: True,
        on_queued: Callable[[], object] = lambda: None,
    ) -> None:
        self._season_of = season_of
        self._is_warm = is_warm
        self._on_queued = on_queued

    async def prepare(self, hand: FinishedHand) -> Callable[[AsyncConnection], Awaitable[NewTitles]]:
        """Does the slow part, and returns what is left for the transaction that settles the hand."""
        contests = await contests_of(hand) if self._is_warm(hand.game) else None

        async def score(db: AsyncConnection) -> NewTitles:
            season = self._season_of(hand.guild_id)
            # Ratings depend on the order of hands, so none overtakes another.
            if contests is None or await unscored_hands.first(db, hand.guild_id):
                await unscored_hands.add(db, hand.guild_id, UnscoredHand(hand.id, season))
                self._on_queued()
                return {}
            return await add_hand(db, hand, contests, season)

        return score


async def contests_of(hand: FinishedHand) -> Sequence[Contest]:
    try:
        return await asyncio.to_thread(hand.game.computers.contests, hand.state)
    except Exception:
        log.exception("Hand %s leaves the ratings as they are", hand.id)
        return ()


async def add_hand(
    db: AsyncConnection,
    hand: FinishedHand,
    contests: Sequence[Contest],
    season: int,
    deleted: Collection[int] = (),
) -> NewTitles:
    """To every person's standings for the season and for all time, which are rated apart."""
    all_time, this_season = await _standings_by_seat(db, hand, season)
    if contests and contests[0].traits:
        contests = await _at_the_servers_par(db, hand, contests, _ratings(hand, all_time))
    changed = [
        standing
        for seats in (all_time, this_season)
        for standing in _after(hand, contests, seats, all_time)
        if standing.account_id not in deleted
    ]
    if changed:
        await standings.save(db, changed)
    best = {seat.account_id: seat.best_title for seat in all_time if seat}
    return {
        new.account_id: new.best_title
        for new in changed
        if new.season == ALL_TIME and new.best_title > best[new.account_id]
    }


def counted(standing: Standing, result: SeatResult, rating: Rating) -> Standing:
    streak = max(standing.streak, 0) + 1 if result.won else min(standing.streak, 0) - 1
    hands_to_go = max(standing.hands_to_go - 1, 0)
    hands, wins = standing.roles.get(result.role, (0, 0))
    return standing._replace(
        rating=rating.points,
        doubt=rating.doubt,
        chips=standing.chips + result.chips,
        hands=standing.hands + 1,
        wins=standing.wins + result.won,
        streak=streak,
        best_streak=max(standing.best_streak, streak),
        stats={
            **standing.stats,
            **{name: standing.stats.get(name, 0) + n for name, n in result.stats.items()},
        },
        roles={**standing.roles, result.role: (hands + 1, wins + result.won)},
        trail=_longer_trail(standing),
        hands_to_go=hands_to_go,
        best_title=0 if hands_to_go else max(standing.best_title, title_of(rating.points)),
    )


def hands_to_be_listed(returned: bool, all_time: Standing | None) -> int:
    """For someone with no hand yet in a season, or with none at all."""
    if all_time:
        return max(all_time.hands_to_go, limits.HANDS_TO_BE_LISTED)
    return limits.HANDS_AFTER_DELETING if returned else limits.HANDS_TO_BE_LISTED


def ratings_so_far(standing: Standing) -> list[tuple[int, float]]:
    """Hands played and the rating then, from the start to the present."""
    step = _step(standing.hands)
    return [
        *((n * step, rating) for n, rating in enumerate(standing.trail)),
        (standing.hands, standing.rating),
    ]


def _after(
    hand: FinishedHand,
    contests: Sequence[Contest],
    seats: Sequence[Standing | None],
    all_time: Sequence[Standing | None],
) -> Iterator[Standing]:
    ratings = rated(_ratings(hand, seats), contests)
    rivals = {seat: contest.rivals for contest in contests for seat in contest.side}
    for seat, (old, result, rating) in enumerate(zip(seats, hand.outcome.seats, ratings, strict=True)):
        if old:
            others = rivals.get(seat, set(range(len(seats))) - {seat})
            full = in_full(old)
            won = limits.Gain(rating.points - full.rating, limits.chips_counted(result.chips, hand.stake))
            people = [rival for n in others if (rival := all_time[n])]
            gain, taken = limits.limited(won, limits.sources(people), old.taken)
            full = full._replace(rating=full.rating + gain.points, winnings=full.winnings + round(gain.chips))
            new = held_back(full, limits.worth_as_a_test(people))
            yield counted(old, result, rating._replace(points=new.rating))._replace(
                winnings=new.winnings, reserve=new.reserve, taken=taken
            )


async def _standings_by_seat(
    db: AsyncConnection, hand: FinishedHand, season: int
) -> list[list[Standing | None]]:
    """For all time, and for the season. A computer has none."""
    people, game, periods = list(filter(None, hand.account_ids)), hand.pool, (ALL_TIME, season)
    known = {(old.account_id, old.season): old for old in await standings.load(db, people, game, season)}
    if missing := [(who, period) for who in people for period in periods if (who, period) not in known]:
        found = await accounts.by_ids(db, people)
        for who, period in missing:
            to_go = hands_to_be_listed(found[who].returned, known.get((who, ALL_TIME)))
            known[who, period] = Standing(
                who, game, period, hand.guild_id, *NEWCOMER, hands_to_go=to_go, reserve=UNTESTED
            )
    return [[known[who, period] if who else None for who in hand.account_ids] for period in periods]


async def _at_the_servers_par(
    db: AsyncConnection, hand: FinishedHand, contests: Sequence[Contest], ratings: Sequence[Rating]
) -> list[Contest]:
    """The hand is judged by what was learnt before it, and then learnt from."""
    server = hand.guild_id, hand.pool
    correction = {name: par.Weight(*weight) for name, weight in (await pars.load(db, *server)).items()}
    if (learnt := par.learnt(contests[0], ratings, correction)) != correction:
        await pars.save(db, *server, learnt)
    return [par.corrected(contest, ratings, correction) for contest in contests]


def _ratings(hand: FinishedHand, seats: Sequence[Standing | None]) -> list[Rating]:
    computer = Rating(hand.game.computers.levels[hand.level].rating, 0)
    return [Rating(in_full(seat).rating, seat.doubt) if seat else computer for seat in seats]


def _longer_trail(standing: Standing) -> Sequence[int]:
    """A full trail drops every other point, so a whole career fits in a row of bounded size."""
    step = _step(standing.hands + 1)
    trail = standing.trail[:: step // _step(standing.hands)]
    return trail if standing.hands % step else [*trail, round(standing.rating)]


def _step(hands: int) -> int:
    """The hands between two points of a trail."""
    return 1 << (max(hands - 1, 0) // LONGEST_TRAIL).bit_length()
