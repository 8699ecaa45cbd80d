"""How quick the exact solver is, alone and beside another program.

    uv run python -m tools.bench.solver [--peer COMMAND]

Positions are dealt evenly from a shuffled deck, with the landlord to lead. Times are processor time.
"""

import shlex
import subprocess
import time
from random import Random
from typing import Annotated

import numpy as np
import typer

from engine.doudizhu import computer
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.kernels.play_arrays import PLAYS
from engine.doudizhu.computer.kernels.solver.search import LOST, WON
from engine.doudizhu.computer.search import rollouts
from engine.doudizhu.computer.search.endgames import (
    Solver,
    cards_left,
    legal_moves,
    open_position,
    surest_play,
)
from engine.doudizhu.computer.trained import STYLES
from engine.doudizhu.plays.ranks import WHOLE_DECK, in_rank_order

SIZES = {24: (0.05, 1000), 36: (2.0, 100)}  # cards: the seconds aimed at, and positions
PEER_SIZES = {20: 300, 24: 200}
PEER_HELP = (
    "A solver for two hands. Given a line of two rank strings, the leader's first, "
    "it prints 1 if the leader wins or else 0, and the processor seconds that it took."
)


def dealt(cards, seats, count):
    for number in range(max(2, round(count))):
        deck = Random(f"solver {cards} {number}").sample(WHOLE_DECK, cards)
        yield [in_rank_order(deck[seat::seats]) if seat < seats else "" for seat in range(3)]


def timed(function, *arguments):
    started = time.thread_time()
    return function(*arguments), time.thread_time() - started


def every_move(hands):
    """As `solve` answers."""
    return computer.solve(hands, 0, None, 0, "classic")


def one_move(hands):
    """Whether the leader wins, stopping at the first move that does; None past the limit."""
    position = open_position(hands)
    solver = Solver(computer.SOLVER_WORK, cards_left(position))
    for play in legal_moves(position)[::-1]:
        if (outcome := solver.outcome(position, play)) != LOST:
            return outcome == WON or None
    return False


def oracle_move(hands):
    networks, position = loading.networks(), open_position(hands)
    favourites = rollouts.ranked_in_the_open(networks, position, *rollouts.ranked(networks, position))
    return PLAYS[surest_play(position, favourites, STYLES["oracle"].solver_work)]


def alone(cards, scale):
    target, count = SIZES[cards]
    for solve in (every_move, one_move):
        answers, seconds = zip(
            *(timed(solve, hands) for hands in dealt(cards, 3, count * scale)), strict=True
        )
        median, p90, p99 = 1000 * np.percentile(seconds, [50, 90, 99])
        yield (
            f"{len(answers):,} positions of {cards} cards, {solve.__name__}: "
            f"{np.mean(np.array(seconds) <= target):.1%} within {target} s; median {median:.1f} ms, "
            f"p90 {p90:.0f}, p99 {p99:.0f}, at most {1000 * max(seconds):.0f}; {answers.count(None)} given up"
        )
        if solve is every_move:
            positions = zip(dealt(cards, 3, count * scale), answers, strict=True)
            found = [oracle_move(hands) in winning for hands, winning in positions if winning]
            yield f"oracle makes a winning move in {sum(found)} of the {len(found)} that have one"


def beside(peer, cards, scale):
    rows = []
    for hands in dealt(cards, 2, PEER_SIZES[cards] * scale):
        print(*hands[:2], file=peer.stdin, flush=True)
        wins, seconds = peer.stdout.readline().split()
        our_wins, our_seconds = timed(one_move, hands)
        rows.append((our_wins == (wins == "1"), our_seconds, float(seconds)))
    agree, ours, theirs = np.array(rows).T
    return (
        f"{len(rows)} positions of {cards} cards in two hands: {agree.sum():.0f} agree; "
        f"ours {ours.sum():.2f} s, the peer {theirs.sum():.2f} s ({theirs.sum() / ours.sum():.1f} times); "
        f"medians {1000 * np.median(ours):.1f} and {1000 * np.median(theirs):.1f} ms"
    )


def main(
    peer: Annotated[str | None, typer.Option(help=PEER_HELP)] = None,
    scale: Annotated[float, typer.Option(help="Multiplies the number of positions.")] = 1,
):
    computer.warm_up()
    if peer:
        with subprocess.Popen(
            shlex.split(peer), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as child:
            for cards in PEER_SIZES:
                print(beside(child, cards, scale), flush=True)
    for cards in SIZES:
        for line in alone(cards, scale):
            print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
