"""How often a computer gives up a win, or a doubling, that the solver finds on every possible deal.

    uv run python -m tools.bench.sure_points

The turns are the endings of hands between `easy` and `hard`, and every level is asked about each. The
solver lets the player and a partner see all cards from the next turn on, so some of these are no fault.
"""

from collections import Counter
from random import Random

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from engine.doudizhu import computer
from engine.doudizhu.computer.kernels.solver.search import WON
from engine.doudizhu.computer.model.encoding import number_of_play, position_of
from engine.doudizhu.computer.search.endgames import Solver, cards_left, legal_moves
from engine.doudizhu.computer.search.sample_deals import dealt_again, hidden_cards
from tools.bench.doudizhu_players import GAME, act, deal_without_bidding

LEVELS = ("easy", "normal", "hard", "master")
MOST_CARDS, MOST_HIDDEN = 22, 13
WORK = 2_000_000
MOST_DOUBLINGS = 15  # 13 bombs, the rocket and a spring


def every_deal(position):
    """Each way that the hidden cards can lie, once."""
    (pool,), (held,) = hidden_cards(position[None])
    hands = np.indices(pool + 1).reshape(len(pool), -1).T
    return dealt_again(position, hands[hands.sum(axis=1) == held.sum()] - held)


def sure_doublings(deals, plays):
    """For each play, the bombs and springs that it is proved to win with on every deal, or -1 if none."""
    solver, sure = Solver(WORK, cards_left(deals[0])), np.full(len(plays), -1)
    for doublings in range(MOST_DOUBLINGS):
        standing = np.flatnonzero(sure == doublings - 1)
        for batch in np.split(deals, [1, 4, 16]):  # most plays fail at once
            if len(batch) and len(standing):
                standing = standing[(solver.outcomes(batch, plays[standing], doublings) == WON).all(axis=1)]
        sure[standing] = doublings
    return sure


def endings(hands):
    """Each turn at which some moves are sure of more than others, with what each is sure of."""
    for number in range(hands):
        rng = Random(f"sure points {number}")
        state, players = deal_without_bidding(rng), rng.choices(["easy", "hard"], k=3)
        while (seat := state.turn) is not None:
            position = position_of(GAME.seat_view(state, seat), for_points=True)
            if cards_left(position) <= MOST_CARDS and hidden_cards(position[None])[0].sum() <= MOST_HIDDEN:
                plays = legal_moves(position)
                if np.ptp(sure := sure_doublings(every_deal(position), plays)):
                    yield state, dict(zip(plays, sure, strict=True))
            state = GAME.apply(state, seat, act(players[seat], state, rng, "points"))


def main(hands: int = 1000):
    computer.warm_up()
    turns, missed = Counter(), Counter()
    for state, sure in endings(hands):
        view = GAME.seat_view(state, state.turn)
        role = "landlord" if view.seat == view.public.landlord else "peasant"
        turns[role] += 1
        for level in LEVELS:
            moved = GAME.apply(state, view.seat, act(level, state, Random(turns.total()), "points"))
            kept = sure[number_of_play(moved.public.history[-1].play)]
            missed[level, role, "win" if kept < 0 else "doubling"] += kept < max(sure.values())
    columns = [(role, what) for role in turns for what in ("win", "doubling")]
    table = Table("Level", *(f"{what}s missed in {turns[role]:,} turns as {role}" for role, what in columns))
    for level in LEVELS:
        table.add_row(level, *(str(missed[level, *column]) for column in columns))
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
