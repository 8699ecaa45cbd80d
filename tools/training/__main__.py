"""Train one mode's networks by self-play on one core. Run it again to resume.

uv run --with torch python -m tools.training --mode classic --minutes 70

It starts from nothing, or with `--start` from the shipped weights of that mode.
"""

import copy
import time
from pathlib import Path
from typing import Literal

import numpy as np
import torch
import typer
from platformdirs import user_cache_path
from rich.progress import Progress

from tools.training import doudizhu, guandan, learning, self_play
from tools.training.model import Model

SECONDS_A_CHECKPOINT = 180
LEARNING_RATE = 3.5e-3  # at first; it falls to nothing
AVERAGING = 0.05  # each round's share in the weights that are shipped
HEAD_START = 0.5  # a run that starts from trained weights joins the schedules this far in

Mode = Literal["classic", "no_shuffle", "wild", "guandan"]


class Run:
    def __init__(self, mode, start):
        self.mode, self.game = mode, guandan if mode == "guandan" else doudizhu
        self.model, self.start = Model(self.game.LAYERS), HEAD_START if start else 0
        if start:
            with np.load(self.game.weights_of(start)) as weights:
                self.model.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        self.average = copy.deepcopy(self.model)
        self.optimisers = learning.optimisers_for(self.model)
        self.games, self.seconds = 0, 0.0

    def round(self, progress):
        started, rng = time.process_time(), np.random.default_rng(self.games)
        progress = self.start + (1 - self.start) * progress
        game, deals = self.game, self.game.deals_for(self.mode, self.game.GAMES_A_ROUND, rng)
        networks = self.model.playing_as(game.Networks)
        lessons = self_play.play(game, networks, deals, game.TRACE[progress >= 0.5], rng)
        softness = np.interp(progress, (0, 1), game.SOFTNESS)
        rate = LEARNING_RATE * (1 - progress)
        losses = learning.learn(game, self.model, self.optimisers, rate, lessons, softness, rng)
        for averaged, weights in zip(self.average.parameters(), self.model.parameters(), strict=True):
            averaged.data.lerp_(weights.data, AVERAGING)
        self.games += len(deals)
        self.seconds += time.process_time() - started
        return losses

    def save(self, checkpoint):
        states = [part.state_dict() for part in (self.model, self.average, *self.optimisers)]
        torch.save((self.games, self.seconds, states), checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def load(self, checkpoint):
        self.games, self.seconds, states = torch.load(checkpoint)
        for part, state in zip((self.model, self.average, *self.optimisers), states, strict=True):
            part.load_state_dict(state)


def main(
    mode: Mode = "classic",
    start: Mode | None = None,
    minutes: float = 70,
    checkpoint: Path | None = None,
    out: Path | None = None,
):
    checkpoint = checkpoint or user_cache_path("paizhuo", ensure_exists=True) / f"training-{mode}.pt"
    learning.use_one_core()
    run, total = Run(mode, start), minutes * 60
    if checkpoint.exists():
        run.load(checkpoint)
        print(f"Resuming at {run.seconds / 60:.0f} minutes. To start afresh, delete {checkpoint}")
    game, deals = run.game, run.game.deals_for(mode, 1000, np.random.default_rng(1))
    with Progress() as bar:
        task = bar.add_task("Self-play", total=total, completed=run.seconds)
        while run.seconds < total:
            earlier, until, losses = copy.deepcopy(run.average), run.seconds + SECONDS_A_CHECKPOINT, []
            while run.seconds < min(until, total):
                losses.append(run.round(run.seconds / total))
                bar.update(task, completed=run.seconds)
            run.save(checkpoint)
            np.savez_compressed(out or game.weights_of(mode), **run.average.arrays())
            now, then = (model.playing_as(game.Networks) for model in (run.average, earlier))
            wins = self_play.match(game, now, then, deals)
            critic, entropy, others = np.mean(losses, axis=0)
            bar.console.print(
                f"{run.seconds / 60:.0f} min, {run.games:,} games: wins {wins:.3f} against the last save;"
                f" critic's loss {critic:.4f}, entropy {entropy:.3f}, other losses {others:.2f}",
                soft_wrap=True,
            )


if __name__ == "__main__":
    typer.run(main)
