"""How much of a win counts on the boards.

Another person may be losing on purpose, and a computer never is. So a player can be only so far up on each
person. Accounts cost nothing, so all that are new, keep to one partner or keep losing count as one person.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storage.standings import Standing

HANDS_TO_BE_LISTED = 20
HANDS_AFTER_DELETING = 200  # so that starting afresh until the luck is good is slower than playing on

HIGHEST_STAKE_COUNTED = 10
MOST_CHIPS_FROM_A_HAND = 500
MOST_CHIPS_FROM_A_PERSON = 500
MOST_POINTS_FROM_A_PERSON = 40
MOST_POINTS_FROM_THE_UNPROVEN = 25
HANDS_TO_BE_PROVEN, PEOPLE_TO_MEET, HANDS_WITH_FEWER = 40, 3, 200
LOWEST_ESTABLISHED_RATING = 1450

_UNPROVEN = "unproven"
_PEOPLE_REMEMBERED = 100


class Gain(NamedTuple):
    points: float = 0
    chips: float = 0


def sources(rivals: Sequence[Standing]) -> dict[str, float]:
    """The share of a gain that comes from each, given the all-time standings of the people opposite."""
    shares = {str(rival.account_id): _is_proven(rival) / len(rivals) for rival in rivals}
    return {**shares, _UNPROVEN: 1 - sum(shares.values())} if rivals else {}


def worth_as_a_test(rivals: Sequence[Standing]) -> float:
    """From 0 to 1, given the same. Against computers alone, a hand is beyond suspicion."""
    return sum(map(_is_established, rivals)) / len(rivals) if rivals else 1


def chips_counted(chips: int, stake: int) -> float:
    return min(chips * min(HIGHEST_STAKE_COUNTED / stake, 1), MOST_CHIPS_FROM_A_HAND)


def limited(
    gain: Gain, shares: Mapping[str, float], taken: Mapping[str, Sequence[float]]
) -> tuple[Gain, Mapping[str, Sequence[float]]]:
    """The part of a gain that counts, and what has then been taken from whom."""
    if not shares:
        return gain, taken
    after = {name: Gain(*so_far) for name, so_far in taken.items()}
    counted = Gain()
    for name, share in shares.items():
        so_far = after.get(name, Gain())
        most = MOST_POINTS_FROM_THE_UNPROVEN if name == _UNPROVEN else MOST_POINTS_FROM_A_PERSON
        points = min(gain.points * share, most - so_far.points)
        # Chips beyond the limit are remembered, so that losing them back costs nothing either.
        net = so_far.chips + gain.chips * share
        chips = min(net, MOST_CHIPS_FROM_A_PERSON) - min(so_far.chips, MOST_CHIPS_FROM_A_PERSON)
        counted = Gain(counted.points + points, counted.chips + chips)
        # A rating recovers by itself, so points lent to a partner must not all be there to take back.
        after[name] = Gain(max(so_far.points + points, -MOST_POINTS_FROM_A_PERSON), net)
    kept = sorted(after, key=lambda name: _room(after[name]))[:_PEOPLE_REMEMBERED]
    return counted, {name: [round(figure, 2) for figure in after[name]] for name in kept}


def _is_established(player: Standing) -> bool:
    return not player.hands_to_go and player.rating >= LOWEST_ESTABLISHED_RATING


def _is_proven(player: Standing) -> bool:
    mixes = len(player.taken.keys() - {_UNPROVEN}) >= PEOPLE_TO_MEET or player.hands >= HANDS_WITH_FEWER
    return mixes and player.hands >= HANDS_TO_BE_PROVEN and _is_established(player)


def _room(taken: Gain) -> float:
    return 1 - max(taken.points / MOST_POINTS_FROM_A_PERSON, taken.chips / MOST_CHIPS_FROM_A_PERSON)
