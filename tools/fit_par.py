"""Fits par in Dou Dizhu: the odds that the landlord wins between equal players, given everyone's cards.

    python -m tools.fit_par [--hands 16000] [--seed 1]

A logistic regression on hands that `hard`, the usual opponent, plays against itself. The landlord is
the keenest bidder in half of them and is drawn by lot in the rest, to cover every habit of bidding.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
import typer

from engine.doudizhu.actions import Bid
from engine.doudizhu.contests import contests, measures
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.rules import State
from engine.doudizhu.view import SEATS
from engine.game import Deal

GAME = DouDizhu()


def dealt(deck: Sequence[int], opener: int) -> State:
    return GAME.deal(Deal((tuple(deck),), {}, 1, (1000,) * 3, opener))


def played_out(deck: Sequence[int], landlord: int, levels: Sequence[str], rng: Random) -> State:
    state = GAME.apply(dealt(deck, landlord), landlord, Bid(3))
    while (seat := state.turn) is not None:
        state = GAME.apply(state, seat, GAME.choose(GAME.seat_view(state, seat), levels[seat], rng))
    return state


def first_bids(deck: Sequence[int], levels: Sequence[str], rng: Random) -> list[int]:
    """What each seat would bid if it spoke first."""
    return [GAME.choose(GAME.seat_view(dealt(deck, seat), seat), levels[seat], rng).value for seat in SEATS]


def some_hand(level: str, rng: Random) -> State:
    deck = rng.sample(GAME.deck, len(GAME.deck))
    keenness = first_bids(deck, ["easy"] * 3, rng) if rng.random() < 0.5 else [0, 0, 0]
    return played_out(deck, keenness.index(max(keenness)), [level] * 3, rng)


def fitted(terms: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Newton's method. The small penalty settles terms that always add up alike, such as the jokers."""
    weights, penalty = np.zeros(terms.shape[1]), np.eye(terms.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = (terms.T * chances * (1 - chances)) @ terms + penalty
        weights += np.linalg.solve(curvature, terms.T @ (wins - chances) - weights)
    return weights


def main(hands: int = 16_000, seed: int = 1) -> None:
    rng = Random(seed)
    ends = (some_hand(GAME.default_level, rng) for _ in range(hands))
    rows = np.array([(contests(end)[0].score, *measures(end)) for end in ends])
    constant, *weights = fitted(rows[:, 1:], rows[:, 0]).round(3).tolist()
    by_hand = "".join(f"    *{tuple(part.tolist())},\n" for part in np.array_split(weights, 3))
    print(f"WEIGHTS = (\n    {constant},\n{by_hand})")


if __name__ == "__main__":
    typer.run(main)
