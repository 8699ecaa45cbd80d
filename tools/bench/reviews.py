"""How often Review my hand teaches something, and how often it faults good play.

python -m tools.bench.reviews --hands 40
"""

import time
from collections import Counter
from random import Random

import numpy as np
import typer

from bot.games.doudizhu.review import POOR_CARDS
from engine.doudizhu import computer
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.model.encoding import history_of, number_of_play
from engine.doudizhu.computer.review.findings import Fault
from engine.doudizhu.computer.review.mistakes import review
from engine.doudizhu.computer.search import rollouts
from engine.doudizhu.computer.search.weigh_deals import telling_deals
from tools.bench.doudizhu_players import GAME, deal

PLAYERS = "always-pass", "random", "easy", "careless", "hard"
FIRST_SEED = 1000  # the review's thresholds were chosen on lower ones
SLIPS = 0.15  # the share of a careless player's moves that are made at random


def played_hand(player, seed):
    """Seat 0's turns and its view of the end, against two `hard` computers. Every other hand has doubling."""
    rng, turns = Random(f"review {seed}"), []
    state = deal(rng, {"doubling": bool(seed % 2)})
    while (seat := state.turn) is not None:
        view = GAME.seat_view(state, seat)
        action = _move("hard" if seat else player, view, rng)
        turns += [(view, action)] * (seat == 0)
        state = GAME.apply(state, seat, action)
    return turns, GAME.seat_view(state, 0)


def _move(player, view, rng):
    if player == "always-pass":
        return GAME.timeout_action(view)
    if player == "random" or (player == "careless" and rng.random() < SLIPS):
        return rng.choice(GAME.legal_actions(view))
    return computer.choose(view, "easy" if player == "easy" else "hard", rng)


def holds_up(mistake):
    """Whether the advice gains 1 in 100 on 400 other deals, weighed by the moves and played to the end."""
    networks, view = loading.networks(), mistake.view
    history = history_of(view, for_points=False)
    deals, _, drawn = telling_deals(networks, history, 400, np.random.default_rng(10**6))
    plays = np.array([number_of_play(mistake.played.play), number_of_play(mistake.better.play)])
    played, better = rollouts.try_out(networks, deals, plays, depth=200)[:, drawn].mean(axis=1)
    return (better - played) / 2 >= 0.01


def measure(player, hands):
    counts, seconds = Counter(), []
    for seed in range(FIRST_SEED, FIRST_SEED + hands):
        turns, end = played_hand(player, seed)
        started = time.process_time()
        found = review(turns, end)
        seconds.append(time.process_time() - started)
        counts["praised"] += found.well_played
        counts["mistakes"] += len(found.mistakes)
        counts["with no reason"] += sum(each.reason.fault is Fault.UNEXPLAINED for each in found.mistakes)
        counts["bad bets"] += len(found.bad_bets)
        if player == "hard":
            counts["faulted"] += bool(found.mistakes or found.bad_bets)
            counts["wrongly faulted"] += not all(map(holds_up, found.mistakes))
        if not found.won:
            counts["lost"] += 1
            counts[f"lost: {_lesson(found)}"] += 1
    figures = ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
    return f"{figures}; {np.median(seconds):.2f} s, at most {max(seconds):.2f} s"


def _lesson(found):
    replays, won, proof = found.hindsight
    if found.mistakes or found.bad_bets:
        return "advice"
    if won <= POOR_CARDS * replays or (proof and proof.lost_from == 1):
        return "poor cards"
    return "turning point" if proof and (proof.last_chance or proof.partner_missed) else "unexplained"


def main(hands: int = 40):
    computer.warm_up()
    for player in PLAYERS:
        print(f"{player}, {hands} hands: {measure(player, hands)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
