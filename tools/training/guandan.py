"""What the trainer needs to know of Guandan. `doudizhu.py` says what each name is for."""

from math import prod

import numpy as np
import torch
from torch import from_numpy
from torch.nn import functional

from engine.guandan.computer.kernels import features
from engine.guandan.computer.kernels.candidates import after, shortlists
from engine.guandan.computer.kernels.position import FIRST_OUT, RESULT, TABLE, TURN, random_deals
from engine.guandan.computer.kernels.shuffling import LEANINGS, MOST_COPIES
from engine.guandan.computer.network import AIM, LEVELS, WEIGHTS, WIN, Networks, side_of
from engine.guandan.tactics.planning import TALLY

__all__ = ["Networks", "after"]

LAYERS = {
    "situation": (features.SITUATION_SIZE, 192),
    "policy": (features.MOVE_SIZE, 192, 128, 64, 1),
    "critic": (features.OPEN_SIZE, 256, 128, 64, 2),
    "reader": (features.SITUATION_SIZE, 256, 128, prod(LEANINGS)),
}
GAMES_A_ROUND = 1024
OTHERS_EVERY = 4
SOFTNESS = (0.02, 0.005)
TRACE = (0.8, 0.85)
ONCE_DECIDED = 3  # with somebody out, all that is left to play for would be lost in the softness


def weights_of(_mode):
    return WEIGHTS


def deals_for(_mode, count, rng):
    return random_deals(count, rng)


def results(positions):
    return positions[:, TABLE, RESULT]


def choices(positions):
    rows, moves = shortlists(positions)
    return rows, moves, *features.seen(positions, rows, moves)


def targets(positions, returns):
    return side_of(positions)[:, None] * returns


def gains(positions, _situations, values):
    return values @ AIM * np.where(positions[:, TABLE, FIRST_OUT, None], ONCE_DECIDED, 1)


def critic_loss(model, positions, targets):
    win, beyond = model.run("critic", from_numpy(features.open_positions(positions))).T
    undecided = from_numpy(positions[:, TABLE, FIRST_OUT] == 0).float()
    chance = (targets[:, WIN].clamp(-1, 1) + 1) / 2
    error = beyond - (targets[:, LEVELS] - 2 * targets[:, WIN])
    return (
        functional.binary_cross_entropy_with_logits(2 * win, chance, undecided) + 0.15 * error.square().mean()
    )


def other_losses(model, lessons, batch):
    """How unlikely the reader finds the true split of each power among the three other seats."""
    positions = lessons.positions[batch]
    seats = (positions[:, TABLE, TURN, None] + (1, 2, 3)) & 3
    held = np.take_along_axis(positions[:, :, TALLY], seats, 1)[..., None] >> 4 * np.arange(16) & 15
    leanings = model.run("reader", from_numpy(lessons.situations[batch])).view(-1, *LEANINGS)
    by_copies = leanings[..., torch.arange(9).clamp(max=MOST_COPIES)] - torch.arange(1, 10).lgamma()
    true = by_copies.gather(3, from_numpy(held)[..., None]).sum((1, 3))
    first, second, third = by_copies.clamp(-25, 25).exp().unbind(1)
    left = from_numpy(held.sum(1))[..., None] - torch.arange(9)
    # Every split of the unseen copies: those of the first two seats together, and then the third's.
    ways = (functional.pad(first, (8, 0)).unfold(2, 9, 1) * second.flip(2)[:, :, None]).sum(3)
    every = (ways * third.gather(2, left.clamp(min=0)) * (left >= 0)).sum(2)
    return (every.log() - true).sum(1).mean()
