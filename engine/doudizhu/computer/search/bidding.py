"""Bidding and doubling: the choice with the most expected points, over deals that fit the bids so far.

The critic values each deal for each possible landlord. The other seats are taken to bid by the
bidder network's opinion of their cards, loosely, since they may be anyone.
"""

from itertools import product

import numpy as np

from engine.doudizhu import bidding
from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.position import BOTTOM, FOR_POINTS, HAND, ROOM, WILD
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model.encoding import at_first_lead, openings, room_under_cap
from engine.doudizhu.computer.model.network import POINTS, WIN, Networks
from engine.doudizhu.computer.search.sample_deals import first_deals
from engine.doudizhu.plays.ranks import ranks_of
from engine.doudizhu.view import SEATS, SECRET, OpenView, SeatView
from engine.learned.jit import Floats

DEALS = 160
KEENNESS = np.array([-0.1, 0.15, 0.4])  # the expected points at which others start to bid 1, 2 and 3
_LOOSENESS, _WHIM = 0.2, 0.05
CONFIDENT = 0.6  # the chance to win that it takes to double twice
_USUAL_DOUBLES = 2  # in a settlement, with secret doubling
_EAGERNESS = (
    0.4,
    0.3,
)  # an enemy's chance to double in secret, and what a won or lost deal adds to it or takes


def choose_bid(networks: Networks, view: SeatView, rng: np.random.Generator) -> int:
    hand = ranks_of(view.hand)
    if not any(rank in "A2BR" or rank * 4 in hand for rank in hand):
        return 0
    points = points_by_bid(networks, view, rng)
    return max(points, key=points.__getitem__)


def points_by_bid(networks: Networks, view: SeatView, rng: np.random.Generator) -> dict[int, float]:
    """The stakes that this seat can expect from each bid that is allowed."""
    return _Auction(networks, view, rng).points_by_bid()


def choose_double(networks: Networks, view: SeatView, rng: np.random.Generator) -> int:
    auction = _Auction(networks, view, rng)
    points = auction.points_by_double()
    best = max(points, key=points.__getitem__)
    return best if auction.chance_to_win() >= CONFIDENT else min(best, 1)


def points_by_double(networks: Networks, view: SeatView, rng: np.random.Generator) -> dict[int, float]:
    """The stakes that this seat can expect from each number of doublings that is allowed."""
    return _Auction(networks, view, rng).points_by_double()


def appraise(networks: Networks, view: OpenView) -> tuple[float, float]:
    opening = at_first_lead(view, for_points=True)[None]
    dealt = at_face_value(opening[:, HAND] - opening[:, BOTTOM], opening[:, WILD])
    return networks.log_odds(opening).item(), networks.run("bidder", features.dealt_hands(dealt)).item()


class _Auction:
    """Arrays have an entry for each sampled deal. `weights` say how well each deal fits what was bid."""

    def __init__(self, networks: Networks, view: SeatView, rng: np.random.Generator) -> None:
        self.networks, self.public, self.seat = networks, view.public, view.seat
        self.rules, self.mode = view.public.rules, view.public.rules.bidding
        self.minds_the_cap = self.rules.no_shuffle or self.rules.wild_cards
        self.hands, self.bottoms, self.wilds = first_deals(view, DEALS, rng)
        shown = features.dealt_hands(self.hands.ravel())
        self.strengths = networks.run("bidder", shown).reshape(len(SEATS), DEALS)
        keen = 1 / (1 + np.exp((KEENNESS[:, None, None] - self.strengths) / _LOOSENESS))
        self.would_bid = _WHIM + (1 - 2 * _WHIM) * keen  # [at least 1, 2 or 3][seat]
        self._known_values: dict[tuple[int, int], Floats] = {}

    def points_by_bid(self) -> dict[int, float]:
        bids, weights = self.public.bids, self._weights()
        likely = 2 * self.public.bid << _USUAL_DOUBLES * (self.rules.doubling == SECRET)
        points = [self._values(landlord, likely)[:, POINTS] for landlord in SEATS]
        if not self.minds_the_cap:  # the bidder network knows this mean better than the sample does
            points[self.seat] += 2 * self.strengths[self.seat] - points[self.seat].mean()
        return {
            value: self._worth((*bids, (self.seat, value)), weights / weights.sum(), points)
            for value in bidding.allowed_bids(self.mode, bids)
        }

    def points_by_double(self) -> dict[int, float]:
        public, weights = self.public, self._weights()
        enemies = [seat for seat in SEATS if not public.same_side(seat, self.seat)]
        points = dict.fromkeys(range(3 if self.rules.doubling == SECRET else 2), 0.0)
        for mine, enemy in product(points, enemies):
            for theirs, chance in self._doubles_of(enemy).items():
                multiplier = min(public.bid << mine + theirs, self.rules.cap)
                each = multiplier * self._values(public.landlord or 0, multiplier)[:, POINTS] / len(enemies)
                points[mine] += float(np.average(chance * each, weights=weights))
        return points

    def chance_to_win(self) -> float:
        return float(np.average(self._wins(), weights=self._weights()) + 1) / 2

    def _wins(self) -> Floats:
        """From 1 for a deal that is won to -1 for one that is lost, once there is a landlord."""
        share = np.float32(2 if self.seat == self.public.landlord else 1)
        return self._values(self.public.landlord or 0, self.public.bid)[:, WIN] / share

    def _doubles_of(self, enemy: int) -> dict[int, Floats | float]:
        """The chance of each. In secret, the deals on which an enemy doubles tend to be the bad ones."""
        if self.rules.doubling != SECRET:
            return {dict(self.public.doubles).get(enemy, 0): 1}
        eager = _EAGERNESS[0] - _EAGERNESS[1] * self._wins()
        return {0: 1 - eager, _USUAL_DOUBLES: eager}

    def _values(self, landlord: int, multiplier: int) -> Floats:
        """This seat's, for a bid of 1, with that landlord. The multiplier says how many bombs would count."""
        room = room_under_cap(self.rules, multiplier) if self.minds_the_cap else 0
        if (landlord, room) not in self._known_values:
            hands = np.roll(self.hands, -landlord, axis=0).T
            hands[:, 0] += self.bottoms
            positions = openings(self.rules, hands, self.bottoms, self.wilds)
            positions[:, ROOM], positions[:, FOR_POINTS] = room, room > 0 or not self.minds_the_cap
            share = np.float32(2 if landlord == self.seat else -1)
            self._known_values[landlord, room] = self.networks.values(positions) * share
        return self._known_values[landlord, room]

    def _weights(self) -> Floats:
        weights = np.ones(DEALS, np.float32)
        for turn, (seat, value) in enumerate(self.public.bids):
            if seat != self.seat:
                weights *= self._chance(self.public.bids[:turn], seat, value)
        for seat, doubled in self.public.doubles:
            weights *= self.would_bid[1, seat] if doubled else 1 - self.would_bid[1, seat]
        return weights

    def _chance(self, bids: bidding.Bids, seat: int, value: int) -> Floats:
        at_least: list[Floats] = [*self.would_bid[:, seat], np.zeros(DEALS, np.float32)]
        if self.mode == "points":
            return at_least[value - 1] - at_least[value] if value else 1 - at_least[bidding.highest(bids)]
        calls = at_least[min(2, sum(called for _, called in bids))]
        return calls if value else 1 - calls

    def _worth(self, bids: bidding.Bids, weights: Floats, points: list[Floats]) -> float:
        """The weighted sum of this seat's points, over every way that the bidding can go on."""
        seat = bidding.next_bidder(self.mode, bids)
        if seat is None:
            landlord = bidding.holder(bids)
            multiplier = min(bidding.multiplier(self.mode, bids), self.public.rules.cap)
            return 0 if landlord is None else multiplier * float(weights @ points[landlord])
        allowed = bidding.allowed_bids(self.mode, bids)
        if seat == self.seat:
            return max(self._worth((*bids, (seat, value)), weights, points) for value in allowed)
        return sum(
            self._worth((*bids, (seat, value)), weights * self._chance(bids, seat, value), points)
            for value in allowed
        )
