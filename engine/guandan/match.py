"""Teams, their levels, and when a match is won."""

from itertools import permutations
from typing import NamedTuple

from engine.game import RuleValues
from engine.guandan.cards import LEVELS

SEATS = range(4)
TEAMS = range(2)
TEAM_SEATS: tuple[tuple[int, ...], ...] = (0, 2), (1, 3)
LENGTHS = "one", "four", "ace"
DEFAULT_LENGTH = "four"
MOST_LEVELS = 3  # that one hand gains

_HANDS = {"one": 1, "four": 4}
_ACE = LEVELS[-1]


def team_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return seat ^ 2


def after(seat: int) -> int:
    return (seat + 1) % 4


# A hand ends as soon as both of a team are out.
_ORDERS = {(), *TEAM_SEATS, *(team[::-1] for team in TEAM_SEATS)}
_ORDERS |= {order for order in permutations(SEATS, 3) if order[:2] not in _ORDERS}


class Standing(NamedTuple):
    """Where a match stands between two hands."""

    levels: str = LEVELS[0] * 2  # each team's
    order: tuple[int, ...] = ()  # the seats that went out in the last hand, first to last
    played: int = 0

    @classmethod
    def read(cls, given: RuleValues) -> "Standing":
        """Raises `ValueError` for one that no match could reach."""
        levels, order = str(given.get("levels", cls().levels)), tuple(map(int, str(given.get("order", ""))))
        if not (len(levels) == len(TEAMS) and {*levels} <= {*LEVELS} and order in _ORDERS):
            raise ValueError(f"no match stands at {levels!r} after {order}")
        return cls(levels, order, int(given.get("played", 0)))

    def written(self) -> RuleValues:
        """As it is carried to the next hand, and logged with it."""
        return {"levels": self.levels, "order": "".join(map(str, self.order)), "played": self.played}

    @property
    def leaders(self) -> int | None:
        """The team that won the last hand, at whose level the next is played."""
        return team_of(self.order[0]) if self.order else None

    @property
    def level(self) -> str:
        return self.levels[self.leaders or 0]

    def after_hand(self, order: tuple[int, ...]) -> "Standing":
        levels, winners = [*self.levels], team_of(order[0])
        levels[winners] = LEVELS[min(LEVELS.index(levels[winners]) + levels_gained(order), len(LEVELS) - 1)]
        return Standing("".join(levels), order, self.played + 1)


def levels_gained(order: tuple[int, ...]) -> int:
    """3 if the partner of the first one out was second, 2 if third, and 1 if last."""
    partner = partner_of(order[0])
    return MOST_LEVELS + 1 - order.index(partner) if partner in order else 1


def match_winners(length: str, before: Standing, order: tuple[int, ...]) -> int | None:
    """The team that has won the match with a hand that ended in this order, if one has."""
    winners = team_of(order[0])
    if length not in _HANDS:
        at_own_ace = before.leaders == winners and before.level == _ACE
        return winners if at_own_ace and levels_gained(order) > 1 else None
    now = before.after_hand(order)
    if now.played < _HANDS[length]:
        return None
    return max(TEAMS, key=lambda team: (LEVELS.index(now.levels[team]), team == winners))
