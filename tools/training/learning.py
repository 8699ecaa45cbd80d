"""One pass over a batch of lessons, and the policy's loss."""

import numpy as np
import torch
from torch import from_numpy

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


def use_one_core():
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("medium")  # bfloat16 products, where the processor has them


def step(model, optimisers, rate):
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = rate
        optimiser.step()
    model.zero_grad()


def optimisers_for(model):
    """Muon for the hidden layers, which it trains in fewer games than Adam does, and Adam for the rest."""
    hidden = [weights for weights in model.parameters() if weights.ndim == 2 and len(weights) > 2]
    others = [weights for weights in model.parameters() if weights.ndim == 1 or len(weights) <= 2]
    return [
        Muon(hidden),
        torch.optim.Adam(others, betas=(0.9, 0.99), fused=True),
    ]


def learn(game, model, optimisers, rate, lessons, softness, rng):
    """Returns the mean of each loss."""
    counts = lessons.present.sum(axis=1)
    starts, losses = counts.cumsum() - counts, []
    for batch in np.array_split(rng.permutation(len(counts)), max(1, round(len(counts) / BATCH))):
        critic = game.critic_loss(model, lessons.positions[batch], from_numpy(lessons.targets[batch]))
        choices = batch[counts[batch] > 1]
        policy, entropy = _policy_loss(model, lessons, choices, starts[choices])
        if len(losses) % game.OTHERS_EVERY == 0:
            others = game.other_losses(model, lessons, batch)
            others.backward()
        (critic + policy - softness * entropy).backward()
        step(model, optimisers, rate)
        losses.append([critic.item(), entropy.item(), others.item()])
    return np.mean(losses, axis=0)


def log_chances(scores, present):
    """A row for each turn. `present` says which of its places the scores fill."""
    return torch.full(present.shape, -1e4).masked_scatter(from_numpy(present), scores).log_softmax(1)


def _policy_loss(model, lessons, turns, starts):
    """The expected advantage of the policy's choice among the contenders, negated; and its entropy."""
    present = lessons.present[turns]
    rows, columns = np.nonzero(present)
    shared = model.run("situation", from_numpy(lessons.situations[turns])).index_select(0, from_numpy(rows))
    scores = model.run("policy", from_numpy(lessons.moves[starts[rows] + columns]), shared)[:, 0]
    log_policy = log_chances(scores, present)
    policy = log_policy.exp()
    gain = (policy * from_numpy(lessons.advantages[turns])).sum(1).mean()
    return -gain, -(policy * log_policy).sum(1).mean()
