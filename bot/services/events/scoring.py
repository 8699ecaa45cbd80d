"""From hands to points, from points to places, and from places to a league."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from storage.events.leagues import Placing
from storage.events.records import Entrant, partners
from storage.events.results import EventHand
from storage.hands import Status

TOP_OF_A_DEAL = 100  # in duplicate, for beating all who held the same cards; the bottom loses as much
LEAGUE_POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)  # by place, and the last for any place after


class Standing(NamedTuple):
    place: int
    account_id: int
    user_id: int | None  # None once their data is deleted
    name: str
    points: int
    played: int  # hands in an event, and nights in a league
    pair: int = 0  # the lower account of a pair that is level on points, and so is placed as one


def standings(hands: Iterable[EventHand], entrants: Mapping[int, Entrant], duplicate: bool) -> list[Standing]:
    """Of those who have played a hand themselves. One that they missed can cost points, but wins none."""
    counted = [hand for hand in hands if hand.status is Status.SETTLED and not hand.sealed]
    fields: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for hand in counted if duplicate else ():
        for place, seat in enumerate(hand.seats):
            fields[hand.round, hand.deal, place].append(seat.chips)
    for field in fields.values():
        field.sort()

    points = Counter({who: sum(each.points for each in entrants[who].adjustments) for who in entrants})
    played: Counter[int] = Counter()
    for hand in counted:
        for place, seat in enumerate(hand.seats):
            if seat.account_id:
                won = _against(fields[hand.round, hand.deal, place], seat.chips) if duplicate else seat.chips
                points[seat.account_id] += min(won, 0) if seat.missed else won
                played[seat.account_id] += not seat.missed
    pairs = {
        who: min(who, partner)
        for who, partner in partners(entrants).items()
        if played[partner] and points[partner] == points[who]
    }
    return _placed(
        Standing(0, who, entrants[who].user_id, entrants[who].name, points[who], count, pairs.get(who, 0))
        for who, count in played.items()
        if count
    )


def together(rows: Iterable[Standing]) -> list[list[Standing]]:
    """Each pair's two rows as one entry, in the same order."""
    return [list(entry) for _key, entry in groupby(rows, _entry)]


def league_points(place: int) -> int:
    return LEAGUE_POINTS[min(place, len(LEAGUE_POINTS)) - 1]


def nights_that_count(placings: Iterable[Placing], best: int) -> list[Placing]:
    counted: Counter[int] = Counter()
    chosen = []
    for placing in sorted(placings, key=lambda each: each.place):
        counted[placing.account_id] += 1
        if counted[placing.account_id] <= best:
            chosen.append(placing)
    return chosen


def league_standings(placings: Sequence[Placing], best: int) -> list[Standing]:
    points: Counter[int] = Counter()
    for placing in nights_that_count(placings, best):
        points[placing.account_id] += league_points(placing.place)
    nights = Counter(placing.account_id for placing in placings)
    people = {each.account_id: (each.user_id, each.name) for each in placings}
    return _placed(Standing(0, who, *people[who], points[who], nights[who]) for who in people)


def _against(field: Sequence[int], chips: int) -> int:
    """`field` is sorted, and has this result in it. By how much somebody was beaten does not matter."""
    beaten, beaten_by = bisect_left(field, chips), len(field) - bisect_right(field, chips)
    return round(TOP_OF_A_DEAL * (beaten - beaten_by) / max(len(field) - 1, 1))


def _placed(rows: Iterable[Standing]) -> list[Standing]:
    """Equal totals share a place."""
    first_with: dict[int, int] = {}
    entries = together(sorted(rows, key=lambda row: (-row.points, _entry(row), row.account_id)))
    return [
        row._replace(place=first_with.setdefault(row.points, place))
        for place, entry in enumerate(entries, 1)
        for row in entry
    ]


def _entry(row: Standing) -> int:
    return row.pair or row.account_id
