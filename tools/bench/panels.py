"""Guandan's panel: how many of a computer's plays are one tap, and the CPU time that drawing it takes."""

import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import mean, quantiles

import typer
from rich.console import Console
from rich.table import Table

from bot.games.guandan.panel import BY_PLAN, sections
from engine.game import Deal
from engine.guandan.actions import Action
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import LEVELS, ranks_of
from engine.guandan.game import Guandan
from engine.guandan.holding import holding
from engine.guandan.match import SEATS
from engine.guandan.plays import Play
from engine.guandan.view import SeatView
from tools.testing.deals import random_decks
from tools.testing.guandan_panels import CONTROLS, NAMES, Panel, rich_hand

GAME = Guandan()
DRAFTS = "", "shape full_house", "shape bomb", "shape straight_flush", "hint 0", "pick abcde"


def turns(level: str, rng: Random) -> Iterator[tuple[list[SeatView], int, Action]]:
    """Every seat's view at each turn of a hand, with whose turn it was and what they did."""
    state = GAME.deal(Deal(random_decks(GAME, rng), {"levels": rng.choice(LEVELS) * 2}, 10, (30,) * 4, 0))
    while (seat := state.public.turn) is not None:
        views = [*map(state.seen_from, SEATS)]
        yield views, seat, (action := GAME.computers.choose(views[seat], level, rng))
        state = GAME.apply(state, seat, action)


def milliseconds(view: SeatView, draft: str = "", layout: str = "") -> float:
    start = time.process_time()
    sections(NAMES, view, CONTROLS._replace(layout=layout), draft)
    return (time.process_time() - start) * 1000


def forget() -> None:
    best_plan.cache_clear()
    holding.cache_clear()


def is_offered(view: SeatView, play: Play) -> bool:
    """In any suits."""
    offered = (move for move in Panel(view).moves if isinstance(move, Play) and move.shape is play.shape)
    return ranks_of(play.cards, view.public.level) in (ranks_of(o.cards, view.public.level) for o in offered)


def main(level: str = "hard", hands: int = 100, rich_hands: int = 200, seed: int = 1) -> None:
    rng, offered, times = Random(seed), defaultdict(list), defaultdict(list)
    GAME.computers.warm_up()
    gc.freeze()  # as the bot does once it has started
    for _ in range(hands):
        played = [*turns(level, rng)]
        forget()  # what the computers worked out
        for views, seat, action in played:
            times["In turn"].append(milliseconds(views[seat]))
            times["Waiting"].append(milliseconds(views[seat - 1]))
            if isinstance(action, Play):
                for kind in "Answers" if views[seat].public.to_beat else "Leads", "All plays":
                    offered[kind].append(is_offered(views[seat], action))
    for view in (rich_hand(rng) for _ in range(rich_hands)):
        for draft in DRAFTS:
            forget()
            times["Leading from the richest hands"].append(milliseconds(view, draft, BY_PLAN))
    table = Table("Panels", "Number", "Mean ms", "p99 ms", "Most ms")
    for kind, each in times.items():
        figures = mean(each), quantiles(each, n=100)[-1], max(each)
        table.add_row(kind, f"{len(each):,}", *(f"{figure:.2f}" for figure in figures))
    Console().print(table)
    for kind, each in sorted(offered.items()):
        print(f"{kind} of {level} that are one tap: {mean(each):.1%} of {len(each):,}")


if __name__ == "__main__":
    typer.run(main)
