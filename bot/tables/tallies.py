"""What a hand adds to its players' standings."""

import asyncio
import logging
from collections.abc import Sequence

from bot.tables import playing
from bot.tables.ratings import COMPUTERS, NEWCOMER, Rating, rated
from bot.tables.table import Person, Table
from engine.game import Contest, Outcome, SeatResult
from storage.standings import ALL_TIME, Standing

log = logging.getLogger(__name__)

LONGEST_TRAIL = 128


async def contests_of(table: Table) -> Sequence[Contest]:
    """Of a hand that has just ended. If they cannot be worked out, it is settled all the same, unrated."""
    hand = playing.live_hand(table)
    try:
        return () if hand.practice else await asyncio.to_thread(table.game.contests, hand.state)
    except Exception:
        log.exception("Hand %s leaves the ratings as they are", hand.id)
        return ()


def after_hand(
    table: Table, outcome: Outcome, contests: Sequence[Contest], season: int, known: Sequence[Standing]
) -> list[Standing]:
    """Every person's standings for the season and for all time, which are rated apart."""
    changed: list[Standing] = []
    for period in ALL_TIME, season:
        seats = [_find(table, seat.person, period, known) if seat.person else None for seat in table.seats]
        ratings = [Rating(seat.rating, seat.doubt) if seat else COMPUTERS[table.level] for seat in seats]
        results = zip(seats, outcome.seats, rated(ratings, contests), strict=True)
        changed += [counted(seat, result, rating) for seat, result, rating in results if seat]
    return changed


def counted(standing: Standing, result: SeatResult, rating: Rating) -> Standing:
    streak = max(standing.streak, 0) + 1 if result.won else min(standing.streak, 0) - 1
    hands, wins = standing.roles.get(result.role, (0, 0))
    return standing._replace(
        rating=rating.points,
        doubt=rating.doubt,
        chips=standing.chips + result.chips,
        hands=standing.hands + 1,
        wins=standing.wins + result.won,
        streak=streak,
        best_streak=max(standing.best_streak, streak),
        bombs=standing.bombs + result.bombs,
        springs=standing.springs + result.springs,
        roles={**standing.roles, result.role: (hands + 1, wins + result.won)},
        trail=_longer_trail(standing),
    )


def ratings_so_far(standing: Standing) -> list[tuple[int, float]]:
    """Hands played and the rating then, from the start to the present."""
    step = _step(standing.hands)
    return [
        *((n * step, rating) for n, rating in enumerate(standing.trail)),
        (standing.hands, standing.rating),
    ]


def _find(table: Table, person: Person, season: int, known: Sequence[Standing]) -> Standing:
    found = (old for old in known if (old.account_id, old.season) == (person.account_id, season))
    return next(found, Standing(person.account_id, table.game_name, season, table.venue.guild_id, *NEWCOMER))


def _longer_trail(standing: Standing) -> Sequence[int]:
    """A full trail drops every other point, so a whole career fits in a row of bounded size."""
    step = _step(standing.hands + 1)
    trail = standing.trail[:: step // _step(standing.hands)]
    return trail if standing.hands % step else [*trail, round(standing.rating)]


def _step(hands: int) -> int:
    """The hands between two points of a trail."""
    return 1 << (max(hands - 1, 0) // LONGEST_TRAIL).bit_length()
