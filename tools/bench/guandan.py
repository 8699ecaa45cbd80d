"""How strong and how quick the Guandan computers are, and what partners they make.

    uv run python -m tools.bench.guandan hard easy --deals 2000

A player is a level, `random`, or `module:function` for a program from elsewhere: a function from a seat's
view to its action. Each deal is a single hand at a random level, after a random tribute, played twice with
the teams swapped. Every move goes through the referee. Intervals are 95%, over deals.
"""

import time
from collections import defaultdict
from pkgutil import resolve_name
from random import Random
from typing import NamedTuple

import numpy as np
import typer
from rich.console import Console
from rich.progress import track

from engine.game import Deal
from engine.guandan import computer
from engine.guandan.actions import Pass, forms_open_to, legal_actions
from engine.guandan.advice.plan import best_plan
from engine.guandan.cards import DECK, LEVELS, WILD
from engine.guandan.match import SEATS, Standing, after, partner_of, team_of
from engine.guandan.plays import Shape, power
from engine.guandan.rules import apply, start
from engine.guandan.view import Phase
from tools.bench.doudizhu import interval

LOW, HIGH = 8, 11  # places among the ranks: about those of a ten and of an ace


def random_deal(rng):
    """The last hand's order of going out, which decides the tribute, is as random as the cards."""
    order = rng.sample(SEATS, 3)
    order = order[:2] if order[1] == partner_of(order[0]) else order
    standing = Standing(rng.choice(LEVELS) * 2, tuple(order))
    return Deal((tuple(rng.sample(DECK, len(DECK))),), standing.written(), 1, (100,) * 4, 0)


def act(player, view, rng, effort):
    if player == "random":
        return rng.choice(legal_actions(view))
    return (
        computer.choose(view, player, rng, effort)
        if player in computer.LEVELS
        else resolve_name(player)(view)
    )


class Hand(NamedTuple):
    states: list
    actions: list
    seconds: list  # that each action took to choose


def play(deal, teams, rng, effort=1):
    hand = Hand([state := start(deal)], [], [])
    while state.waiting:
        view, started = state.seen_from(min(state.waiting)), time.thread_time()
        hand.actions.append(act(teams[team_of(view.seat)], view, rng, effort))
        hand.seconds.append(time.thread_time() - started)
        hand.states.append(state := apply(state, view.seat, hand.actions[-1]))
    return hand


def manners(view, action):
    """Each chance to be a good or a bad partner that this turn gives, and whether it was taken."""
    public, level, seat = view.public, view.public.level, view.seat
    if public.phase is not Phase.PLAYING or (not isinstance(action, Pass) and action.size == len(view.hand)):
        return
    partner, plan = public.counts[partner_of(seat)], best_plan(view.hand, level)
    on_its_way_out = sum(not group.is_bomb for group in plan.groups) <= 2
    if on_its_way_out:
        return
    if public.to_beat and public.to_beat.seat == partner_of(seat):
        forms, over = forms_open_to(view), public.over
        if over.size in (public.counts[after(seat)], public.counts[partner_of(after(seat))]):
            return
        if any(form.is_bomb for form in forms):
            yield "bombs its partner", not isinstance(action, Pass) and action.is_bomb
        if power(over, level)[1] >= HIGH and any(not form.is_bomb for form in forms):
            yield "overtakes its partner's ace or better", not isinstance(action, Pass)
    elif not public.to_beat and partner in (1, 2) and partner != public.counts[after(seat)]:
        shape = (Shape.SINGLE, Shape.PAIR)[partner - 1]
        natural = [form for form in forms_open_to(view) if form.shape is shape and WILD not in form.ranks]
        if natural and power(natural[0], level)[1] < LOW:
            yield (
                f"feeds a partner who has {partner}",
                action.size <= partner and power(action, level)[1] < LOW,
            )


def main(player: str, rival: str, deals: int = 2000, seeds: str = "benchmark"):
    computer.warm_up()
    wins, levels, ms, habits = [], [], [], defaultdict(list)
    for number in track(range(deals), console=Console(stderr=True), transient=True):
        rng = Random(f"{seeds} {number}")
        deal, gains = random_deal(rng), []
        for team, teams in enumerate([(player, rival), (rival, player)]):
            hand = play(deal, teams, rng)
            score = hand.states[-1].public.score
            gains.append(score.gained if score.winners == team else -score.gained)
            for state, action, seconds in zip(*hand, strict=False):
                view = state.seen_from(min(state.waiting))
                if team_of(view.seat) == team and view.public.turn is not None and forms_open_to(view):
                    ms.append(1000 * seconds)
                    for habit, taken in manners(view, action):
                        habits[habit].append(taken)
        wins.append(np.mean(np.array(gains) > 0))
        levels.append(gains)
    levels = np.array(levels)
    gap = 400 * np.log10(levels.clip(min=0).sum() / max(1, -levels.clip(max=0).sum()))
    print(f"{player} against {rival}, {deals:,} deals: wins {interval(wins)}")
    print(f"Levels a hand {interval(levels.mean(axis=1))}, which is {gap:.0f} points of rating")
    print(f"A choice takes {np.mean(ms):.2f} ms, p99 {np.percentile(ms, 99):.1f}, at most {max(ms):.0f}")
    for habit, taken in sorted(habits.items()):
        print(f"It {habit} at {sum(taken):,} of {len(taken):,} chances")


if __name__ == "__main__":
    typer.run(main)
