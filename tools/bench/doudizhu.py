"""How strong and how quick the Dou Dizhu computers are.

    uv pip install --no-deps douzero
    uv run --no-sync --with torch --with gitpython python -m tools.bench.doudizhu [PART]...

Every move goes through the referee, so an illegal one stops the run. The deals come from seeds that
nothing else uses, and intervals are 95%, over deals.
"""

import time
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import Annotated

import numpy as np
import typer
from rich.console import Console
from rich.progress import track

from engine.doudizhu import computer
from engine.doudizhu.actions import PlayCards
from engine.doudizhu.game import MODES
from tools.bench.doudizhu_players import (
    DOUZERO_RULES,
    DOUZERO_SEATS,
    GAME,
    act,
    beside_hard,
    bidding_duplicate,
    deal_without_bidding,
    duplicate,
    in_douzero,
)

MATCHES = {  # part: player, rival, goal, deals
    "adapter": ("rule agent", "random", "win", 2000),
    "hard-wins": ("hard", "rule agent", "win", 10_000),
    "hard-points": ("hard", "rule agent", "points", 10_000),
    "hard-easy": ("hard", "easy", "win", 2000),
    "normal-easy": ("normal", "easy", "win", 2000),
    "normal-hard": ("normal", "hard", "win", 2000),
    "master-wins": ("master", "rule agent", "win", 2000),
    "master-points": ("master", "rule agent", "points", 2000),
    "master-hard": ("master", "hard", "win", 1000),
    "oracle-master": ("oracle", "master", "win", 100),
}
NO_SHUFFLE, WILD = {"no_shuffle": True}, {"wild_cards": True}
MATCHES |= {  # and house rules
    "no-shuffle-easy": ("hard", "easy", "win", 2000, NO_SHUFFLE),
    "no-shuffle-classic": ("hard", "classic network", "win", 2000, NO_SHUFFLE),
    "wild-easy": ("hard", "easy", "win", 2000, WILD),
    "wild-classic": ("hard", "classic network", "win", 2000, WILD),
}
GAINS = {  # part: the rival against whom `master` is compared with `hard`, and deals
    "gain-easy": ("easy", 1000),
    "gain-careless": ("careless", 1000),
    "gain-rules": ("rule agent", 1000),
}
AUCTIONS = {  # part: house rules, deals
    "bid-points": ({"bidding": "points"}, 600),
    "bid-call": ({"bidding": "call"}, 7000),
    "bid-grab": ({"bidding": "grab"}, 600),
    "bid-double": ({"bidding": "points", "doubling": True}, 600),
    **{f"bid-{mode.replace('_', '-')}": (MODES[mode], 600) for mode in ("happy", "no_shuffle", "wild")},
}
PARTS = [*MATCHES, *GAINS, *AUCTIONS, "speed"]
TIMED_DEALS = 40
SEEDS = "benchmark"


def interval(values):
    return f"{np.mean(values):.3f} ± {1.96 * np.std(values, ddof=1) / len(values) ** 0.5:.3f}"


def run(part, play, deals, workers):
    seeds = [f"{SEEDS} {number}" for number in range(max(2, round(deals)))]
    with get_context("spawn").Pool(workers) as pool:
        results = pool.imap(play, seeds, chunksize=10)
        return list(track(results, part, len(seeds), console=Console(stderr=True), transient=True))


def match(part, scale, workers):
    player, rival, goal, deals, *rules = MATCHES[part]
    play = partial(duplicate, player, rival, goal, rules=rules[0] if rules else DOUZERO_RULES)
    results = run(part, play, deals * scale, workers)
    ms = 1000 * np.concatenate([result.seconds for result in results])
    return (
        f"{player} against {rival}, goal {goal}, {len(results):,} deals: "
        f"wins {interval([r.wins for r in results])}, points {interval([r.points for r in results])}; "
        f"a choice takes {ms.mean():.2f} ms, p99 {np.percentile(ms, 99):.2f}, at most {ms.max():.0f}"
    )


def gain(part, scale, workers):
    rival, deals = GAINS[part]
    results = run(part, partial(beside_hard, "master", rival), deals * scale, workers)
    master, hard = np.array([[result.wins for result in pair] for pair in results]).T
    return (
        f"against {rival}, {len(results):,} deals: master wins {interval(master)} and hard {interval(hard)}, "
        f"a gain of {interval(master - hard)}"
    )


def auction(part, scale, workers):
    rules, deals = AUCTIONS[part]
    results = run(part, partial(bidding_duplicate, rules), deals * scale, workers)
    gained = interval([result.points for result in results])
    return f"learned bidding against easy's, {rules}, {len(results):,} deals: {gained} stakes a hand"


def speed(scale):
    """On the same positions: `hard` from view to action, and DouZero's network alone (untrained)."""
    import torch
    from douzero.dmc.models import model_dict
    from douzero.env.env import get_obs

    torch.set_num_threads(1)
    models = {seat: model_dict[seat]().eval() for seat in DOUZERO_SEATS}
    ours = theirs = choices = 0
    for number in range(max(1, round(TIMED_DEALS * scale))):
        for infoset, seconds in _hard_beside_douzero(Random(f"{SEEDS} {number}")):
            seen = get_obs(infoset)
            batches = [torch.from_numpy(seen[name]).float() for name in ("z_batch", "x_batch")]
            started = time.thread_time()
            with torch.no_grad():
                models[infoset.player_position].forward(*batches, return_value=True)
            ours, theirs, choices = ours + seconds, theirs + time.thread_time() - started, choices + 1
    return (
        f"over {choices:,} choices, hard takes {1000 * ours / choices:.3f} ms and DouZero's network "
        f"{1000 * theirs / choices:.2f} ms: {theirs / ours:.1f} times as long"
    )


def _hard_beside_douzero(rng):
    """Each real choice of one hand, as DouZero would be shown it, and the time that `hard` took over it."""
    from douzero.env.game import GameEnv

    state, choices = deal_without_bidding(rng), []

    class Mirror:
        def act(self, infoset):
            nonlocal state
            started = time.thread_time()
            action = act("hard", state, rng, "points")
            if len(infoset.legal_actions) > 1:
                choices.append((infoset, time.thread_time() - started))
            state = GAME.apply(state, state.turn, action)
            return in_douzero(action.cards if isinstance(action, PlayCards) else ())

    table = GameEnv(dict.fromkeys(DOUZERO_SEATS, Mirror()))
    hands = dict(zip(DOUZERO_SEATS, map(in_douzero, state.hands), strict=True))
    table.card_play_init(hands | {"three_landlord_cards": in_douzero(state.public.bottom)})
    while not table.game_over:
        table.step()
    return choices


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}; all by default.")] = None,
    scale: Annotated[float, typer.Option(help="Multiplies the number of deals.")] = 1,
    workers: int = 2,
):
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"there is no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    computer.warm_up()
    for part in parts or PARTS:
        measure = match if part in MATCHES else gain if part in GAINS else auction
        print(f"{part}: {speed(scale) if part == 'speed' else measure(part, scale, workers)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
