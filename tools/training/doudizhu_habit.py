"""Teach a small policy to move as `easy` does, so that thousands of such players can be imagined at once.

uv run --with torch python -m tools.training.doudizhu_habit
"""

from random import Random

import numpy as np
import typer
from rich.progress import track
from torch import from_numpy

from engine.doudizhu.actions import Pass, action_for_play, plays_open_to
from engine.doudizhu.advice.heuristics import play_by_habit
from engine.doudizhu.computer.kernels.features import MOVE_SIZE, SITUATION_SIZE
from engine.doudizhu.computer.model.encoding import number_of_play, position_of
from engine.doudizhu.computer.model.network import weights_of
from tools.bench.doudizhu_players import GAME, deal_without_bidding
from tools.training import doudizhu, learning
from tools.training.model import Model

LAYERS = {"situation": (SITUATION_SIZE, 64), "policy": (MOVE_SIZE, 64, 48, 1)}
RULES = (*[{}] * 4, *[{"kickers": "tournament"}] * 4, {"no_shuffle": True}, {"wild_cards": True})
STRAYING = 0.1  # the share of moves made at random, so that it meets odd positions too
BATCH, LEARNING_RATE = 1024, 6e-3


def examples(hands):
    """Positions, and the habit's play in each."""
    rng = Random("habit")
    for _ in track(range(hands), "Playing", transient=True):
        state = deal_without_bidding(rng, rng.choice(RULES))
        while (seat := state.turn) is not None:
            view = GAME.seat_view(state, seat)
            play = None
            if plays := plays_open_to(view):
                play = play_by_habit(view)
                yield position_of(view, rng.random() < 0.5), number_of_play(play)
                play = rng.choice(plays) if rng.random() < STRAYING else play
            state = GAME.apply(state, seat, action_for_play(view, play) if play else Pass())


def loss_and_agreement(model, positions, wanted):
    rows, plays, situations, moves = doudizhu.choices(positions)
    scores = model.run("policy", from_numpy(moves), model.run("situation", from_numpy(situations))[rows])
    present = np.arange(np.bincount(rows).max()) < np.bincount(rows)[:, None]
    right = learning.log_chances(scores, present)[from_numpy(present)][plays == wanted[rows]]
    return -right.mean(), (right > np.log(0.5)).float().mean().item()


def main(hands: int = 10_000, passes: int = 6):
    learning.use_one_core()
    positions, plays = map(np.array, zip(*examples(hands), strict=True))
    model, rng, held_out = Model(LAYERS), np.random.default_rng(0), 10 * BATCH
    optimisers, steps = learning.optimisers_for(model), passes * len(plays) // BATCH
    for step in track(range(steps), "Learning", transient=True):
        batch = rng.integers(held_out, len(plays), size=BATCH)
        loss_and_agreement(model, positions[batch], plays[batch])[0].backward()
        learning.step(model, optimisers, LEARNING_RATE * (1 - step / steps))
    agreement = loss_and_agreement(model, positions[:held_out], plays[:held_out])[1]
    print(f"It makes the same move in {agreement:.1%} of positions that it did not learn from.")
    np.savez_compressed(weights_of("habit"), **model.arrays())


if __name__ == "__main__":
    typer.run(main)
