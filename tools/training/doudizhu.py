"""What the trainer needs to know of Dou Dizhu. Every game's module has these names."""

import numpy as np
from torch import from_numpy
from torch.nn import functional

from engine.doudizhu.computer.kernels import features
from engine.doudizhu.computer.kernels.candidates import after, shortlists
from engine.doudizhu.computer.kernels.features import DEALT_SIZE, MOVE_SIZE, OPEN_SIZE, SITUATION_SIZE
from engine.doudizhu.computer.kernels.position import (
    BOMBS,
    BOTTOM,
    CLUMPED,
    FOR_POINTS,
    HAND,
    LANDLORD,
    PLAYED,
    RESULT,
    TURN,
    WILD,
)
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model.network import POINTS, WIN, Networks, reach, usual_points, weights_of
from tools.training.doudizhu_deals import deals_for

__all__ = ["Networks", "after", "deals_for", "weights_of"]

LAYERS = {
    "situation": (SITUATION_SIZE, 256),
    "policy": (MOVE_SIZE, 256, 128, 64, 1),
    "critic": (OPEN_SIZE, 256, 128, 64, 2),
    "bidder": (DEALT_SIZE, 64, 32, 1),
}
GAMES_A_ROUND = 1536
OTHERS_EVERY = 100  # batches: the bidder needs far fewer lessons
SOFTNESS = (0.04, 0.012)  # at first and at last: a move worse by this much is e times less likely
TRACE = (0.7, 0.85)  # in each half of the run: results are noisier than the critic, but have no bias
POINTS_SCALE = 0.7  # brings advantages in points to about the size of those in wins


def results(positions):
    """Above 0 once the first side has won, and below 0 once it has lost."""
    return positions[:, RESULT]


def side_of(positions):
    """1 where the first side is to move, and -1 elsewhere."""
    return np.where(positions[:, TURN] == LANDLORD, 1, -1)


def choices(positions):
    """The row of each move, the moves, and what the policy is shown of the situations and the moves."""
    rows, plays = shortlists(positions)
    return rows, plays, features.situations(positions), features.moves(positions, rows, plays)


def targets(positions, returns):
    """What the critic should have said. It leaves out the bombs already played."""
    returns[:, POINTS] /= 1 << positions[:, BOMBS]
    return returns


def gains(positions, situations, values):
    """What the critic's values for each contender are worth to the first side."""
    points = values[..., POINTS] * POINTS_SCALE / usual_points(positions, situations)[:, None]
    return np.where(positions[:, FOR_POINTS, None], points, values[..., WIN])


def critic_loss(model, positions, targets):
    shown = from_numpy(features.open_positions(positions))
    win, from_bombs = model.run("critic", shown).T
    unit = from_numpy(reach(positions, shown.numpy()))
    chance = (targets[:, WIN].clamp(-1, 1) + 1) / 2
    error = (from_bombs * unit - (targets[:, POINTS] - targets[:, WIN])) * (unit > 0) / unit.clamp(min=1)
    return functional.binary_cross_entropy_with_logits(2 * win, chance) + 0.15 * error.square().mean()


def other_losses(model, lessons, _batch):
    """The bidder's error in the landlord's points, from the 17 cards dealt before any wild rank is known.

    Where the points depend on the room under the cap, it learns the wins.
    """
    first_turns = lessons.positions[:, PLAYED + LANDLORD] == 0
    deals, targets = lessons.positions[first_turns], lessons.targets[first_turns]
    hands = at_face_value(deals[:, HAND + LANDLORD] - deals[:, BOTTOM], deals[:, WILD])
    worth = np.where(deals[:, WILD] | deals[:, CLUMPED], targets[:, WIN], targets[:, POINTS])
    return functional.mse_loss(
        model.run("bidder", from_numpy(features.dealt_hands(hands)))[:, 0], from_numpy(worth)
    )
