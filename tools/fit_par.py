"""Fits par in Dou Dizhu: the odds that the landlord wins between equal players, given everyone's cards.

    python -m tools.fit_par [--hands 200000] [--seed 1]

Par is the critic's opinion at the first lead. The critic learnt from play with some exploration in it, so
a logistic regression corrects it to hands in which the policy always plays its favourite. The
strongest hand is the landlord, as it mostly is at a table.
"""

import numpy as np
import typer
from rich.progress import track

from engine.doudizhu.computer import features
from engine.doudizhu.computer.loading import networks
from engine.doudizhu.computer.position import BOTTOM, FOR_POINTS, HAND, RESULT, random_deals
from engine.doudizhu.computer.sense import after

AT_ONCE = 500


def dealt_hands(deals: np.ndarray) -> np.ndarray:
    """Each seat's 17 cards."""
    return deals[:, HAND : HAND + 3] - np.outer(deals[:, BOTTOM], (1, 0, 0))


def strengths(deals: np.ndarray) -> np.ndarray:
    """What the bidder network makes of each seat's cards."""
    return networks().run("bidder", features.dealt_hands(dealt_hands(deals).ravel())).reshape(-1, 3)


def with_landlords(deals: np.ndarray, seats: np.ndarray | int) -> np.ndarray:
    """The same deals, with those seats taking the bottom and the lead."""
    turned, order = deals.copy(), (np.reshape(seats, (-1, 1)) + np.arange(3)) % 3
    turned[:, HAND : HAND + 3] = np.take_along_axis(dealt_hands(deals), order, axis=1)
    turned[:, HAND] += deals[:, BOTTOM]
    return turned


def odds_and_results(deals: np.ndarray) -> np.ndarray:
    """For each deal: the critic's log-odds, and 1 if the landlord wins with `hard`'s policy in every seat."""
    positions = deals.copy()
    positions[:, FOR_POINTS] = True
    odds = networks().log_odds(positions)
    while (live := positions[:, RESULT] == 0).any():
        positions[live] = after(positions[live], networks().best_plays(positions[live]))
    return np.column_stack([odds, positions[:, RESULT] > 0])


def fitted(terms: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """A logistic regression, by Newton's method."""
    weights = np.zeros(terms.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve((terms.T * chances * (1 - chances)) @ terms, terms.T @ (wins - chances))
    return weights


def main(hands: int = 200_000, seed: int = 1) -> None:
    batches = np.array_split(random_deals(hands, np.random.default_rng(seed)), 1 + hands // AT_ONCE)
    after_bidding = [with_landlords(deals, strengths(deals).argmax(axis=1)) for deals in batches]
    odds, wins = np.vstack([odds_and_results(deals) for deals in track(after_bidding, "Playing")]).T
    offset, slope = fitted(np.column_stack([np.ones(hands), odds]), wins)
    print(f"OFFSET, SLOPE = {offset:.3f}, {slope:.3f}")


if __name__ == "__main__":
    typer.run(main)
