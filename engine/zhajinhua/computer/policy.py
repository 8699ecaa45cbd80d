"""Small networks that give the chance of each move with each class of hand, from the betting alone.

Each training leaves holes of its own, so the policy is the mean of several.
It works on many tables at once, as its trainer needs. Amounts are in antes.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.zhajinhua.actions import RAISES, SEATS, Action, Fold, Look, Raise
from engine.zhajinhua.computer.moves import CALL, CHALLENGE, FIRST_RAISE, LOOK_OR_FOLD, MOVES, actions
from engine.zhajinhua.hands import standing
from engine.zhajinhua.prices import FIRST_COMPARE_ROUND
from engine.zhajinhua.view import PublicView, SeatView

Array: TypeAlias = NDArray[Any]

FILE = "policy.npz"
LAYERS = 3  # of each network
PLACES = max(SEATS)
BETS = np.array([bet.antes for bet in RAISES], np.float32)

# The share of all hands below each class but the first. A network has one more row, for a blind seat.
CLASS_EDGES = (
    *(0.3, 0.5, 0.62, 0.7),  # high cards
    *(0.7438, 0.8, 0.86),  # pairs
    *(0.9132, 0.932),  # straights
    *(0.9458, 0.961, 0.973, 0.983, 0.9905),  # flushes
    0.9954,  # straight flushes and trips
)
CLASSES = BLIND = len(CLASS_EDGES) + 1
RAREST_MOVE = 0.02  # anything rarer is what is left of the trainer's experiments

# What is known of a seat. Bets and raises are those made after looking, and a claim is the parts of the pot
# that they came to. The winner of a compare takes over the loser's victims and claims.
LIVE, PAID, STACK, SEEN_BETS, SEEN_RAISES, CLAIM, VICTIMS, CLAIMS_BEATEN, FACTS = range(9)


class Betting(NamedTuple):
    """Each field has a row for each table. Seats are in turn order, from the dealer's left."""

    seats: Array  # by place and fact
    turn: Array
    looked: Array  # whether the seat in turn has
    bet: Array
    round: Array
    rounds: Array

    def at(self, tables: Array) -> "Betting":
        return Betting(*(field[tables] for field in self))

    @property
    def own(self) -> Array:
        return self.seats[np.arange(len(self.turn)), self.turn]


def betting_at(table: PublicView) -> Betting:
    """A look says nothing until a bet follows it."""
    assert table.turn is not None
    facts = [[0.0] * FACTS for _ in range(PLACES)]
    by_seat = [facts[table.place(seat)] for seat in range(len(table.seats))]
    for own, seat in zip(by_seat, table.seats, strict=True):
        own[LIVE], own[PAID], own[STACK] = not seat.out, seat.paid / table.ante, seat.stack / table.ante
    pot = table.ante * len(table.seats)
    for event in table.events:
        own, pot = by_seat[event.seat], pot + event.price
        if not (event.blind or isinstance(event.action, Look | Fold)):
            own[SEEN_BETS] += 1
            own[SEEN_RAISES] += isinstance(event.action, Raise)
            own[CLAIM] += event.price / pot
        for defender in event.defenders:
            winner, loser = (own, by_seat[defender]) if event.won else (by_seat[defender], own)
            winner[VICTIMS] += (1 + loser[VICTIMS]) / len(event.defenders)
            winner[CLAIMS_BEATEN] += (loser[CLAIM] + loser[CLAIMS_BEATEN]) / len(event.defenders)
    amounts = np.array([[table.bet / table.ante], [table.round], [table.rules.rounds]], np.float32)
    turn, looked = np.array([table.place(table.turn)]), np.array([table.seats[table.turn].looked])
    return Betting(np.array([facts], np.float32), turn, looked, *amounts)


def offers(betting: Betting) -> tuple[Array, Array, Array]:
    """Each move's price, whether it is allowed, and whether the challenge is an all-in."""
    bet, stack = betting.bet, betting.own[:, STACK]
    prices = np.zeros((len(bet), MOVES), np.float32)
    prices[:, CALL], prices[:, FIRST_RAISE:CHALLENGE], prices[:, CHALLENGE] = bet, BETS, 2 * bet
    prices[betting.looked] *= 2
    allowed = prices <= stack[:, None]
    allowed[:, FIRST_RAISE:CHALLENGE] &= bet[:, None] < BETS
    allowed[:, CHALLENGE] &= (betting.round >= FIRST_COMPARE_ROUND) | (betting.seats[..., LIVE].sum(1) == 2)
    all_in = ~allowed[:, CALL]
    prices[all_in, CHALLENGE], allowed[all_in, CHALLENGE] = stack[all_in], True
    return prices, allowed, all_in


def ranking(betting: Betting) -> Array:
    """The place in turn, then its opponents from the strongest-looking, whom a compare is with, down."""
    seats = betting.seats
    shown = seats[..., CLAIM] + seats[..., CLAIMS_BEATEN] + seats[..., VICTIMS] / 8
    shown = np.where(seats[..., LIVE], np.floor(64 * shown + 0.37) - seats[..., STACK] / 512, -1)
    shown[np.arange(len(seats)), betting.turn] = np.inf
    return np.argsort(-shown, 1, kind="stable")


def features(betting: Betting, ranked: Array) -> Array:
    seats = betting.seats[np.arange(len(ranked))[:, None], ranked]
    pot, bet, left = seats[..., PAID].sum(1), betting.bet, betting.rounds - betting.round
    stacks, ahead = seats[..., STACK], ranked - betting.turn[:, None]
    of_seats = np.empty((*ranked.shape, 15), np.float32)
    of_seats[..., :5] = np.log1p(seats[..., SEEN_BETS:] * np.array([1, 1, 4, 1, 4], np.float32))
    of_seats[..., 5], of_seats[..., 6], of_seats[..., 7] = 1, seats[..., SEEN_BETS] > 0, ahead > 0
    of_seats[..., 8] = 1 / (1 + stacks / (4 * bet[:, None]))
    of_seats[..., 9] = 1 / (1 + stacks / 20)
    of_seats[..., 10] = np.minimum(seats[..., PAID] * 2 / pot[:, None], 1)
    of_seats[..., 11] = stacks < 2 * bet[:, None]
    # How many bets a stack has left, and whether it can still answer the largest raise, or do so twice.
    of_seats[..., 12] = np.maximum(1 - stacks / (6 * bet[:, None]), 0)
    of_seats[..., 13:] = stacks[..., None] < 2 * BETS[-1] * np.array([1, 2])
    of_seats *= seats[..., LIVE, None]
    amounts = np.log(pot / 10), np.log(pot / bet / 5), 1 / (1 + left), np.minimum(left, 10) / 5
    flags = bet == 1, bet == 2, bet == 5, bet == 10, betting.round == 1, left == 0
    of_table = np.array([*amounts, *flags], np.float32).T
    return np.concatenate([of_seats.reshape(len(ranked), -1), of_table], 1)


def activations(weights: Sequence[Array], inputs: Array) -> list[Array]:
    """Of every layer, the inputs first. The last row of each matrix is its biases."""
    layers = [inputs]
    for matrix in weights:
        sums = layers[-1] @ matrix[:-1] + matrix[-1]
        layers.append(sums if matrix is weights[-1] else np.maximum(sums, 0, out=sums))
    return layers


def softmax(scores: Array, allowed: Array) -> Array:
    """Over the moves, which are the second axis."""
    scores = np.where(allowed, scores, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


@cache
def load() -> list[list[Array]]:
    """The weights of each network."""
    with (files(__package__) / FILE).open("rb") as file:
        matrices = list(np.load(file).values())
    return [matrices[start : start + LAYERS] for start in range(0, len(matrices), LAYERS)]


def odds(betting: Betting, shares: Array) -> tuple[Array, Array]:
    """Of each move, given the share of all hands that the seat's own beats; and whom to compare with."""
    ranked = ranking(betting)
    inputs, tables = features(betting, ranked), np.arange(len(ranked))
    classes = np.where(betting.looked, np.searchsorted(CLASS_EDGES, shares, "right"), BLIND)
    _, allowed, _ = offers(betting)
    # It never folds the best class, nor with nothing left to lose.
    allowed[:, LOOK_OR_FOLD] = (classes != CLASSES - 1) & (betting.own[:, STACK] > 0)
    outputs = (activations(weights, inputs)[-1].reshape(len(ranked), MOVES, -1) for weights in load())
    scores = np.stack([output[tables, :, classes] for output in outputs], 2)
    by_move = softmax(scores, allowed[..., None]).mean(2)
    return by_move * (by_move >= RAREST_MOVE), ranked[:, 1]


def chances(view: SeatView) -> dict[Action, float]:
    table, share = view.public, standing(view.hand).share_beaten if view.hand else 0
    (by_move,), (place,) = odds(betting_at(table), np.array([share]))
    defender = next(seat for seat in table.live if table.place(seat) == place)
    return dict(zip(actions(view, defender), by_move.tolist(), strict=True))
