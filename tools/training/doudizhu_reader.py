"""Teach the reader to guess the hidden hands, by watching players of many styles, the habit among them.

uv run --with torch python -m tools.training.doudizhu_reader --minutes 25
"""

import time

import numpy as np
import torch
import typer
from torch import from_numpy
from torch.nn import functional

from engine.doudizhu.computer import loading
from engine.doudizhu.computer.kernels import evidence, features
from engine.doudizhu.computer.kernels.candidates import shortlists
from engine.doudizhu.computer.kernels.play_arrays import FAMILY, IS_BOMB, LOWEST, PASS, RANK_COUNT, SIZE
from engine.doudizhu.computer.kernels.position import RESULT, TURN, after_each
from engine.doudizhu.computer.kernels.wild_cards import NAMED_PLAY
from engine.doudizhu.computer.model.network import habit, weights_of
from engine.doudizhu.computer.search.sample_deals import hidden_cards
from engine.doudizhu.view import Rules
from engine.learned.network import best_of_each
from tools.training import learning
from tools.training.doudizhu_deals import deals_for
from tools.training.model import Model

LAYERS = {"history": (evidence.HISTORY_SIZE, 256, 192, 2 + 128), "rank": (evidence.RANK_SIZE, 128, 64, 5)}
MODES = {  # house rules, and hands a round
    "classic": (Rules(), 2400),
    "no_shuffle": (Rules(no_shuffle=True), 300),
    "wild": (Rules(wild_cards=True), 300),
}
# A style's share of players; of moves by habit; of moves at random; its noise and its quirks, in log-odds.
STYLES = np.array(
    [
        [0.30, 0.0, 0.00, 0.0, 0],
        [0.10, 0.0, 0.00, 1.5, 0],
        [0.12, 0.0, 0.15, 0.0, 0],
        [0.05, 0.0, 0.03, 3.0, 3],
        [0.08, 0.7, 0.00, 0.0, 0],
        [0.17, 1.0, 0.00, 0.0, 0],
        [0.18, 1.0, 0.03, 1.0, 4],
    ]
)
# A quirk is a liking for one of these: passing, bombs, high cards and long plays.
TRAITS = np.column_stack([np.arange(len(SIZE)) == PASS, 2 * IS_BOMB, LOWEST / 8, np.minimum(SIZE, 6) / 4])
ALIKE = 0.6  # how often the peasants share a style, and half as often the landlord too
STUDIED = 0.6  # the share of choices that become lessons
BATCH, LEARNING_RATE = 1024, 3e-3


def players(hands, rng):
    """By hand and seat: a row of STYLES, and a liking for each trait."""
    styles = STYLES[rng.choice(len(STYLES), (hands, 3), p=STYLES[:, 0])]
    likings = rng.standard_normal((hands, 3, TRAITS.shape[1])) * styles[..., -1:]
    copied = np.where(rng.random((hands, 1)) < [ALIKE / 2, 0, ALIKE], 1, np.arange(3))
    return (each[np.arange(hands)[:, None], copied] for each in (styles, likings))


def moves_made(networks, positions, styles, likings, rng):
    _, habits, carelessness, noise, _ = styles.T
    by_habit, at_random = rng.random((2, len(styles))) < [habits, carelessness]
    noise = np.where(at_random, 1e3, noise)
    made, had_choice = np.empty(len(positions), np.int64), np.empty(len(positions), bool)
    for policy, its in ((networks, ~by_habit), (habit(), by_habit)):
        if its.any():
            rows, plays = shortlists(positions[its])
            had_choice[its] = choosing = np.bincount(rows) > 1
            scores = rng.gumbel(size=len(rows)) * noise[its][rows]
            scores += (likings[its][rows] * TRAITS[FAMILY[plays & NAMED_PLAY]]).sum(axis=1)
            open_to, at = choosing[rows], positions[its][choosing]
            places = (choosing.cumsum() - 1)[rows[open_to]]
            moves = features.moves(at, places, plays[open_to])
            scores[open_to] += policy.scores(features.situations(at), places, moves)
            made[its] = plays[best_of_each(rows, scores)]
    return made, had_choice


def lessons(mode, hands, rng):
    """Turn by turn: positions, their notes, and each seat's share of moves by habit."""
    networks, positions = loading.networks(MODES[mode][0]), deals_for(mode, hands, rng)
    (styles, likings), notes, live = players(hands, rng), evidence.new_notes(hands), np.arange(hands)
    while len(live):
        in_turn = live, positions[:, TURN]
        plays, had_choice = moves_made(networks, positions, styles[in_turn], likings[in_turn], rng)
        studied = had_choice & (rng.random(len(live)) < STUDIED)
        yield positions[studied], notes[live[studied]], styles[live[studied], :, 1]
        evidence.note(notes, live, positions, plays)
        positions = after_each(positions, plays)
        live, positions = live[positions[:, RESULT] == 0], positions[positions[:, RESULT] == 0]


def losses(model, positions, notes, habits):
    """What it knows of a deal beyond a shuffle's odds, in nats and negated; and its error in the styles."""
    shown, notes = evidence.histories(positions, notes)
    gist, (pool, held) = model.run("history", from_numpy(shown)), hidden_cards(positions)
    pools, helds = (cards @ (1 << 4 * np.arange(RANK_COUNT)) for cards in (pool, held))
    rows = [np.flatnonzero(pool[:, rank]) for rank in range(RANK_COUNT)]
    by_rank = (evidence.ranks(positions, notes, pools, at, helds[at], rank) for rank, at in enumerate(rows))
    shown, odds = (from_numpy(np.concatenate(parts)) for parts in zip(*by_rank, strict=True))
    leanings = model.run("rank", shown, gist[:, 2:].index_select(0, from_numpy(np.concatenate(rows))))
    truth = from_numpy(held.T[pool.T > 0])
    known = functional.cross_entropy(odds, truth) - functional.cross_entropy(odds + leanings, truth)
    seats = evidence.OTHERS[positions[:, TURN]]
    theirs = from_numpy(np.take_along_axis(habits, seats, 1)).float()
    return -known * len(truth) / len(gist), functional.binary_cross_entropy_with_logits(gist[:, :2], theirs)


def main(minutes: float = 25):
    learning.use_one_core()
    model, rng, started = Model(LAYERS), np.random.default_rng(0), time.process_time()
    optimisers = learning.optimisers_for(model)
    while (progress := (time.process_time() - started) / 60 / minutes) < 1:
        turns = [turn for mode, (_, hands) in MODES.items() for turn in lessons(mode, hands, rng)]
        columns, record = [*map(np.concatenate, zip(*turns, strict=True))], []
        for batch in np.array_split(rng.permutation(len(columns[0])), len(columns[0]) // BATCH):
            record.append(torch.stack(losses(model, *(column[batch] for column in columns))))
            record[-1].sum().backward()
            learning.step(model, optimisers, LEARNING_RATE * min(1, 1.5 * (1 - progress)))
        surprise, styles = torch.stack(record).mean(0).tolist()
        print(f"{progress:.0%}: it knows {-surprise:.2f} nats; its loss in styles is {styles:.3f}")
        np.savez_compressed(weights_of("reader"), **model.arrays())


if __name__ == "__main__":
    typer.run(main)
