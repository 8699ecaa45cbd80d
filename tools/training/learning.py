"""The losses of the networks, and one pass over a batch of lessons."""

import numpy as np
import torch
from torch import from_numpy
from torch.nn import functional

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.position import BOTTOM, CLUMPED, HAND, LANDLORD, PLAYED, WILD
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model.network import POINTS, WIN, reach
from engine.doudizhu.computer.search.sample_deals import WAYS, hidden_cards

BATCH = 2048
WEIGHT_DECAY = 0.04


class Muon(torch.optim.Optimizer):
    """Keller Jordan's Muon: momentum with its singular values evened out. PyTorch's own is slow on a CPU."""

    def __init__(self, matrices):
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = _evened_out(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9))
            matrix.mul_(1 - group["lr"] * WEIGHT_DECAY)
            matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _evened_out(matrix):
    if len(matrix) > len(matrix.T):
        return _evened_out(matrix.T.contiguous()).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):  # Newton-Schulz
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def optimisers_for(model):
    """Muon for the hidden layers, which it trains in fewer games than Adam does, and Adam for the rest."""
    hidden = [weights for weights in model.parameters() if weights.ndim == 2 and len(weights) > 2]
    others = [weights for weights in model.parameters() if weights.ndim == 1 or len(weights) <= 2]
    return [
        Muon(hidden),
        torch.optim.Adam(others, betas=(0.9, 0.99), fused=True),
    ]


def learn(model, optimisers, lessons, softness, rng):
    """Returns the mean of each loss."""
    counts = lessons.present.sum(axis=1)
    starts, losses = counts.cumsum() - counts, []
    for batch in np.array_split(rng.permutation(len(counts)), max(1, round(len(counts) / BATCH))):
        critic = _critic_loss(model, lessons.positions[batch], from_numpy(lessons.targets[batch]))
        choices = batch[counts[batch] > 1]
        policy, entropy = _policy_loss(model, lessons, choices, starts[choices])
        if not losses:  # the reader and the bidder need far fewer lessons
            reader = _reader_loss(model, lessons.positions[batch], lessons.situations[batch])
            (reader + _bidder_loss(model, lessons)).backward()
        (critic + policy - softness * entropy).backward()
        for optimiser in optimisers:
            optimiser.step()
        model.zero_grad()
        losses.append([critic.item(), entropy.item(), reader.item()])
    return np.mean(losses, axis=0)


def _critic_loss(model, positions, targets):
    shown = from_numpy(features.open_positions(positions))
    win, from_bombs = model.run("critic", shown).T
    unit = from_numpy(reach(positions, shown.numpy()))
    chance = (targets[:, WIN].clamp(-1, 1) + 1) / 2
    error = (from_bombs * unit - (targets[:, POINTS] - targets[:, WIN])) * (unit > 0) / unit.clamp(min=1)
    return functional.binary_cross_entropy_with_logits(2 * win, chance) + 0.15 * error.square().mean()


def _policy_loss(model, lessons, turns, starts):
    """The expected advantage of the policy's choice among the contenders, negated; and its entropy."""
    present = lessons.present[turns]
    rows, columns = np.nonzero(present)
    shared = model.run("situation", from_numpy(lessons.situations[turns])).index_select(0, from_numpy(rows))
    scores = model.run("policy", from_numpy(lessons.moves[starts[rows] + columns]), shared)[:, 0]
    log_policy = torch.full(present.shape, -1e4).masked_scatter(from_numpy(present), scores).log_softmax(1)
    policy = log_policy.exp()
    gain = (policy * from_numpy(lessons.advantages[turns])).sum(1).mean()
    return -gain, -(policy * log_policy).sum(1).mean()


def _bidder_loss(model, lessons):
    """Its error in the landlord's points, from the 17 cards held before the bottom and any wild rank.

    Where the points depend on the room under the cap, it learns the wins.
    """
    first_turns = lessons.positions[:, PLAYED + LANDLORD] == 0
    deals, targets = lessons.positions[first_turns], lessons.targets[first_turns]
    hands = at_face_value(deals[:, HAND + LANDLORD] - deals[:, BOTTOM], deals[:, WILD])
    worth = np.where(deals[:, WILD] | deals[:, CLUMPED], targets[:, WIN], targets[:, POINTS])
    return functional.mse_loss(
        model.run("bidder", from_numpy(features.dealt_hands(hands)))[:, 0], from_numpy(worth)
    )


def _reader_loss(model, positions, situations):
    """How unlikely the reader finds the true hand, among all hands of its size."""
    pool, held = hidden_cards(positions)
    leanings = model.run("reader", from_numpy(situations)).view(*pool.shape, 5)
    weights = from_numpy(WAYS[positions[:, CLUMPED, None], pool]) * leanings.log_softmax(2).double().exp()
    ways = torch.eye(1, 18).expand(len(pool), -1)  # by the number of cards in the ranks so far
    for by_copies in weights.flip(2).unbind(1):
        ways = (functional.pad(ways, (4, 0)).unfold(1, 5, 1) * by_copies[:, None]).sum(2)
    true = weights.gather(2, from_numpy(held)[..., None]).log().sum((1, 2))
    return (ways.gather(1, from_numpy(held.sum(axis=1, keepdims=True))).log()[:, 0] - true).mean()
