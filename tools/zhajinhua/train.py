"""Teach `hard` to play Zha Jin Hua at three to six seats, by playing itself.

    python -m tools.zhajinhua.train

No cards are dealt. As in the solver, each seat holds a range: the chance of each class of hand, given what it
has done. A move is drawn from the whole range, so one line of betting teaches every class, free of the luck
of the cards. A critic learns what each move is worth, and the policy leans towards the better ones. A reward
for variety, which fades, and a pull towards its own average keep that from going round in circles. Hands are
taken to be independent.
"""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from rich.progress import track

from engine.zhajinhua.computer import policy
from engine.zhajinhua.computer.moves import CHALLENGE, LOOK_OR_FOLD, MOVES
from engine.zhajinhua.computer.policy import BLIND, CLASS_EDGES, CLASSES, LIVE, PAID, PLACES
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK
from tools.zhajinhua import tables
from tools.zhajinhua.tables import EVERY_PLACE

DEALT = np.diff([0, *CLASS_EDGES, 1]).astype(np.float32)
HANDS_A_ROLLOUT, DECISIONS_A_STEP = 768, 1024
SEATS, ROUNDS = (2, 3, 3, 4, 4, 5, 5, 6, 6, 6), (5, 7, *[10] * 12, 15)
SHORT_STACKS = (*range(20, 30), *range(20, 70, 2), *range(70, 200, 15))
WHIMS = (*[0.02] * 15, 0.3)  # the share of a seat's moves that are random, so that odd lines are met
SHARE_BLUFFING, BLUFFED_CLASSES = 0.02, 5  # seats that play whatever they hold as one of the best classes
# Each goes from its first value to its second. Variety is priced in stakes: the pot and a compare.
POLICY_RATE, CRITIC_RATE, VARIETY = (8e-4, 1e-4), (2e-3, 5e-4), (0.04, 0.002)
STRIDE = 2.0  # in log-odds for each stake that a move gains
STEADINESS = 0.03  # the price, in stakes too, of straying from the average of the policies
LEAST_CHANCE = 1e-4  # given back to every move at each step, so that none dies out
TRACE = 0.85  # how far a value rests on what followed, and not on the critic
UNLIKELY = 0.02  # the weight of a class that is never there, which may yet belong
MEMORY = 0.99  # of the average of the policies, which is what is kept


class Recipe(NamedTuple):
    """For one network. They differ so that their holes do."""

    hidden: tuple[int, int]
    rollouts: int
    shares_short: tuple[float, ...] = (0.25,)  # of the seats, for one table or another
    share_eager: float = 0  # seats that look at once, as people do; left to itself it stays blind for long
    seed: int = 1


RECIPES = (
    Recipe((64, 64), 4500),
    Recipe((128, 96), 3300, seed=2),
    Recipe((128, 96), 4000, shares_short=(0, 0.2, 0.3), share_eager=0.2),
)


class Decisions(NamedTuple):
    """By decision, and then by move and class where those apply."""

    features: np.ndarray
    looked: np.ndarray
    allowed: np.ndarray
    prices: np.ndarray
    pot: np.ndarray
    stakes: np.ndarray
    range: np.ndarray
    equity: np.ndarray  # the chance of beating everyone
    chances: np.ndarray
    move: np.ndarray
    likelihood: np.ndarray  # of that move, over the range


class Step(NamedTuple):
    """What followed the decisions, by table, place and class: a reward, and a factor on all that is later."""

    tables: np.ndarray
    turn: np.ndarray
    reward: np.ndarray
    factor: np.ndarray


class Network:
    def __init__(self, sizes, rng):
        self.weights = [rng.standard_normal((a + 1, b), np.float32) / a**0.5 for a, b in pairwise(sizes)]
        self.weights[-1] *= 0.1
        self._moments = [np.zeros((2, *matrix.shape), np.float32) for matrix in self.weights]
        self._steps = 0

    def descend(self, layers, slope, rate):
        """A step of Adam, given the loss's slope at the outputs."""
        slope, self._steps = slope.reshape(len(slope), -1), self._steps + 1
        for matrix, (mean, square), inputs in reversed(
            [*zip(self.weights, self._moments, layers, strict=False)]
        ):
            gradient = np.vstack([inputs.T @ slope, slope.sum(0)])
            if inputs is not layers[0]:
                slope = slope @ matrix[:-1].T * (inputs > 0)
            mean += 0.2 * (gradient - mean)
            square += max(0.01, 1 / self._steps) * (gradient**2 - square)
            matrix -= rate * mean / (np.sqrt(square) + 1e-6)


def chances_of(weights, features, looked, allowed):
    layers = policy.activations(weights, features)
    scores = layers[-1].reshape(len(features), MOVES, -1)
    scores = np.where(looked[:, None, None], scores[..., :BLIND], scores[..., BLIND:])
    return layers, policy.softmax(scores, allowed[..., None])


def values_of(critic, made):
    """In stakes, from now on. The critic learns only how that differs from paying for a showdown."""
    inputs = np.column_stack([made.features, made.looked, 2 * made.equity - 1])
    layers = policy.activations(critic.weights, inputs)
    pot, prices = ((antes / made.stakes[:, None])[..., None] for antes in (made.pot[:, None], made.prices))
    values = layers[-1].reshape(-1, MOVES, CLASSES) + made.equity[:, None] * (pot + prices) - prices
    values[made.looked, LOOK_OR_FOLD] = 0
    return layers, values


def beaten(ranges, seats):
    """The chance that each class beats each of these seats, and 1 for the others."""
    return np.where(seats[..., None], np.maximum(ranges.cumsum(-1) - ranges / 2, 1e-6), np.float32(1))


def challenged(betting, turn, ranges, rng):
    """Whether each is won, and the ranges, rewards and factors.

    Only a compare that leaves others in is drawn. Against everyone, the win is paid at its odds and play goes
    on as after a loss.
    """
    challenger, each = betting.turn[:, None] == EVERY_PLACE, beaten(ranges, turn.defenders)
    wins = each.prod(1)
    holds = ranges[challenger] * wins
    chance = holds.sum(1)[:, None, None]
    but_one = holds[:, None] / each
    given_class = np.where(
        turn.defenders[..., None], but_one[..., ::-1].cumsum(-1)[..., ::-1] - but_one / 2, chance
    )
    given_class[challenger] = wins
    final = (turn.defenders == tables.opponents(betting)).all(1)[:, None, None]
    won = ~final & (rng.random(chance.shape) < chance)
    factor, likelihood = (np.maximum(np.where(won, p, 1 - p), 1e-6) for p in (given_class, chance))
    reward = (
        final * given_class * (tables.takings_if_won(betting, turn) * betting.seats[..., LIVE])[..., None]
    )
    ranges = ranges * factor
    return (
        won.ravel(),
        ranges / ranges.sum(-1, keepdims=True),
        reward,
        np.where(final, factor, factor / likelihood),
    )


def random_tables(recipe, rng):
    shape = HANDS_A_ROLLOUT, PLACES
    short = rng.random(shape) < rng.choice(recipe.shares_short, (HANDS_A_ROLLOUT, 1))
    stacks = np.where(short, rng.choice(SHORT_STACKS, shape), MOST_ANTES_IN_A_STACK)
    seated = rng.choice(SEATS, (HANDS_A_ROLLOUT, 1)) > EVERY_PLACE
    return tables.dealt(stacks * seated, rng.choice(ROUNDS, HANDS_A_ROLLOUT))


def rollout(actor, recipe, rng):
    betting, open_tables, decisions, steps = random_tables(recipe, rng), np.arange(HANDS_A_ROLLOUT), [], []
    ranges = np.tile(DEALT, (HANDS_A_ROLLOUT, PLACES, 1))
    whims = rng.choice(np.float32(WHIMS), (HANDS_A_ROLLOUT, PLACES))
    bluffs = rng.integers(CLASSES - BLUFFED_CLASSES, CLASSES, whims.shape)
    whims[rng.random(whims.shape) < SHARE_BLUFFING] = 1
    eager = rng.random(whims.shape) < recipe.share_eager
    while len(open_tables):
        rows, ranked = np.arange(len(open_tables)), policy.ranking(betting)
        in_turn, features = (rows, betting.turn), policy.features(betting, ranked)
        prices, allowed, _ = policy.offers(betting)
        chances = chances_of(actor.weights, features, betting.looked, allowed)[1]
        whim, own = whims[open_tables, betting.turn][:, None], ranges[in_turn]
        at_random = whim * allowed / allowed.sum(1, keepdims=True, dtype=np.float32)
        at_random = np.where(whim < 1, at_random, chances[rows, :, bluffs[open_tables, betting.turn]])
        looks = eager[open_tables, betting.turn] & ~betting.looked
        whim[looks], at_random[looks] = 1, np.arange(MOVES) == LOOK_OR_FOLD
        odds = (1 - whim) * (chances @ own[..., None])[..., 0] + at_random
        move = tables.drawn(odds, rng)
        pot, equity = betting.seats[..., PAID].sum(1), beaten(ranges, tables.opponents(betting)).prod(1)
        known = features, betting.looked, allowed, prices, pot, pot + 4 * betting.bet, own, equity
        decisions.append(Decisions(*known, chances, move, odds[rows, move]))

        made = (1 - whim) * chances[rows, move] + at_random[rows, move, None]
        ranges[in_turn] = own * made / odds[rows, move, None]
        turn, won = tables.turn_of(betting, move, ranked[:, 1]), np.zeros(len(rows), bool)
        reward, factor = np.zeros_like(ranges), np.ones_like(ranges)
        if len(at := np.flatnonzero(move == CHALLENGE)):
            those = betting.at(at), turn._make(field[at] for field in turn), ranges[at]
            won[at], ranges[at], reward[at], factor[at] = challenged(*those, rng)
        reward[in_turn] -= turn.price[:, None]
        steps.append(Step(open_tables, betting.turn, reward, factor))

        betting = tables.after(betting, turn, won)
        over = tables.is_over(betting)
        live, pots = betting.seats[over, :, LIVE] > 0, betting.seats[over, :, PAID].sum(1)[:, None, None]
        each = beaten(ranges[over], live)
        reward[over] += factor[over] * live[..., None] * pots * each.prod(1, keepdims=True) / each
        betting, ranges, open_tables = betting.at(~over), ranges[~over], open_tables[~over]
    return Decisions(*map(np.concatenate, zip(*decisions, strict=True))), steps


def returns(critic, made, steps):
    """What each move that was made led to, for every class, in stakes. This is Retrace."""
    values, rows = values_of(critic, made)[1] * made.stakes[:, None, None], np.arange(len(made.move))
    expected, guessed = (made.chances * values).sum(1), values[rows, made.move]
    trace = TRACE * np.minimum(made.chances[rows, made.move] / made.likelihood[:, None], 1)
    later, found, end = (
        np.zeros((HANDS_A_ROLLOUT, PLACES, CLASSES), np.float32),
        np.empty_like(trace),
        len(rows),
    )
    for step in reversed(steps):
        these = slice(end := end - len(step.turn), end + len(step.turn))
        later[step.tables] = step.reward + step.factor * later[step.tables]
        found[these] = later[step.tables, step.turn]
        later[step.tables, step.turn] = expected[these] + trace[these] * (found[these] - guessed[these])
    return found / made.stakes[:, None]


def learn(actor, average, critic, made, found, progress):
    policy_rate, critic_rate, variety = (
        a * (b / a) ** progress for a, b in (POLICY_RATE, CRITIC_RATE, VARIETY)
    )
    rows, size = np.arange(len(found)), np.sqrt(made.stakes)[:, None]
    layers, values = values_of(critic, made)
    slope = np.zeros_like(values)
    slope[rows, made.move] = size * np.sqrt(made.range + UNLIKELY) * (values[rows, made.move] - found)
    slope[made.looked, LOOK_OR_FOLD] = 0
    critic.descend(layers, slope, critic_rate)

    # A step of mirror descent from the policy that played, which keeps the network from running ahead.
    seen = made.looked[:, None, None]
    values = np.where(seen, values, values @ made.range[..., None])
    usual = np.log(chances_of(average, made.features, made.looked, made.allowed)[1] + 1e-9)
    scores = np.log(made.chances + 1e-9) + STRIDE * (values + STEADINESS * usual)
    scores /= 1 + STRIDE * (variety + STEADINESS)
    better = policy.softmax(scores, made.allowed[..., None])
    better += LEAST_CHANCE * (
        made.allowed[..., None] - better * made.allowed.sum(1, dtype=np.float32)[:, None, None]
    )
    layers, chances = chances_of(actor.weights, made.features, made.looked, made.allowed)
    slope = size[..., None] * (chances - better)
    by_class = slope * (made.range + UNLIKELY)[:, None] * seen
    actor.descend(layers, np.concatenate([by_class, slope[..., :1] * ~seen], 2), policy_rate)


def train(recipe):
    rng, rollouts = np.random.default_rng(recipe.seed), recipe.rollouts
    betting = random_tables(recipe, rng)
    inputs = policy.features(betting, policy.ranking(betting)).shape[1]
    actor = Network((inputs, *recipe.hidden, MOVES * (CLASSES + 1)), rng)
    critic = Network((inputs + 1 + CLASSES, *recipe.hidden, MOVES * CLASSES), rng)
    average = actor.weights
    for number in track(range(rollouts), "Training", transient=True):
        made, steps = rollout(actor, recipe, rng)
        found = returns(critic, made, steps)
        for rows in np.array_split(rng.permutation(len(found)), len(found) // DECISIONS_A_STEP):
            some = made._make(field[rows] for field in made)
            learn(actor, average, critic, some, found[rows], number / rollouts)
        average = [MEMORY * old + (1 - MEMORY) * new for old, new in zip(average, actor.weights, strict=True)]
    return average


def main() -> None:
    matrices = [matrix for recipe in RECIPES for matrix in train(recipe)]
    np.savez(Path(policy.__file__).with_name(policy.FILE), *matrices)


if __name__ == "__main__":
    typer.run(main)
