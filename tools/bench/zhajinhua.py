"""How many antes a hand the `hard` Zha Jin Hua computer wins from each kind of opponent.

    python -m tools.bench.zhajinhua [--hands 100000] [--others] [--seed N]

`hard` takes one seat, and copies of the opponent the rest. Play is duplicate: each deal is played
once with `hard` in every seat, which cancels most of the luck of the cards and of position.
"""

from collections.abc import Callable, Iterable
from math import ceil, sqrt
from random import Random
from statistics import fmean, quantiles
from time import thread_time
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
import typer

from engine.game import Deal
from engine.zhajinhua.actions import RAISES, Action, AllIn, Call, Compare, Fold, Look
from engine.zhajinhua.computer import easy, hard
from engine.zhajinhua.game import ZhaJinHua
from engine.zhajinhua.hands import Category, category
from engine.zhajinhua.prices import allows, prices
from engine.zhajinhua.rules import MOST_ANTES_IN_A_STACK
from engine.zhajinhua.view import SeatView

Player: TypeAlias = Callable[[SeatView, Random], Action]

GAME = ZhaJinHua()
ANTE = 10
FULL = MOST_ANTES_IN_A_STACK


def first_allowed(view: SeatView, wishes: Iterable[Action]) -> Action:
    return next(action for action in (*wishes, Call(), AllIn()) if allows(view, action))


def compares(view: SeatView) -> list[Action]:
    return [Compare(seat) for seat in view.public.opponents(view.seat)]


def raises(view: SeatView) -> list[Action]:
    return [*RAISES] if view.public.bet < RAISES[-1].antes * ANTE else []


def always_call(view: SeatView, rng: Random) -> Action:
    return first_allowed(view, []) if view.hand else Look()


def always_raise(view: SeatView, rng: Random) -> Action:
    return first_allowed(view, raises(view)) if view.hand else Look()


def always_blind(view: SeatView, rng: Random) -> Action:
    return first_allowed(view, [])


def tight_threshold(view: SeatView, rng: Random) -> Action:
    """Folds anything below a pair, compares a pair from round 3, and raises anything better."""
    if not view.hand:
        return Look()
    if category(view.hand) == Category.HIGH:
        return Fold()
    if category(view.hand) == Category.PAIR:
        return first_allowed(view, compares(view) if view.public.round >= 3 else [])
    return first_allowed(view, raises(view))


def blind_bully(view: SeatView, rng: Random) -> Action:
    """Raises to the limit at once, without looking."""
    return first_allowed(view, reversed(raises(view)))


def bluffer(view: SeatView, rng: Random) -> Action:
    """As `easy`, but raises on a third of the turns where that would fold."""
    action = easy.choose(view, rng)
    return first_allowed(view, raises(view)) if action == Fold() and rng.random() < 1 / 3 else action


def trapper(view: SeatView, rng: Random) -> Action:
    """As `easy`, but only calls where that would raise."""
    action = easy.choose(view, rng)
    return first_allowed(view, []) if action in RAISES else action


def duellist(view: SeatView, rng: Random) -> Action:
    """Stays blind, and compares as soon as it may."""
    return first_allowed(view, compares(view))


def at_random(view: SeatView, rng: Random) -> Action:
    return rng.choice(list(prices(view)))


OPPONENTS: dict[str, Player] = {
    "always-call": always_call,
    "always-raise": always_raise,
    "always-blind": always_blind,
    "tight-threshold": tight_threshold,
    "easy": easy.choose,
}
OTHERS: dict[str, Player] = {
    "blind-bully": blind_bully,
    "bluffer": bluffer,
    "trapper": trapper,
    "duellist": duellist,
    "random": at_random,
}


class Winnings(NamedTuple):
    """Antes a hand, and half the width of their 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, by_deal) -> "Winnings":
        """One deal's hands are not independent, so the interval is over deals."""
        return cls(np.mean(by_deal), 1.96 * np.std(by_deal, ddof=1) / sqrt(len(by_deal)))

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ± {self.margin:.2f}"


def antes_won(deal: Deal, player: Player, seat: int, opponent: Player, rng: Random) -> float:
    state = GAME.deal(deal)
    while (turn := state.turn) is not None:
        if seat not in state.public.live:  # an all-in by a full stack sends no chips back
            return -state.public.seats[seat].paid / ANTE
        choose = player if turn == seat else opponent
        state = GAME.apply(state, turn, choose(GAME.seat_view(state, turn), rng))
    assert state.public.result
    return state.public.result.chips[seat] / ANTE


def match(
    player: Player, opponent: Player, seats: int, hands: int, seed: int, stack: int = FULL, rounds: int = 10
) -> Winnings:
    """`player` has `stack` antes."""
    cards, choices = Random(f"cards {seed}"), Random(f"choices {seed}")
    stacks = [tuple(ANTE * (stack if n == seat else FULL) for n in range(seats)) for seat in range(seats)]
    by_deal = []
    for _ in range(ceil(hands / seats)):
        deck = tuple(cards.sample(GAME.deck, 3 * seats))
        deals = enumerate(Deal((deck,), {"rounds": rounds}, ANTE, chips, opener=0) for chips in stacks)
        by_deal.append(fmean(antes_won(deal, player, seat, opponent, choices) for seat, deal in deals))
    return Winnings.of(by_deal)


def main(
    hands: Annotated[int, typer.Option(min=12, help="Hands in each match.")] = 100_000,
    others: Annotated[bool, typer.Option(help="Play five more styles instead.")] = False,
    seed: int = 2027,
) -> None:
    seconds = []

    def timed_hard(view: SeatView, rng: Random) -> Action:
        start = thread_time()
        action = hard.choose(view, rng)
        seconds.append(thread_time() - start)
        return action

    print("| Opponent | 2 seats | 6 seats |\n|---|---|---|")
    for name, opponent in (OTHERS if others else OPPONENTS).items():
        results = [match(timed_hard, opponent, seats, hands, seed) for seats in (2, 6)]
        print(f"| {name} |", *(f"{result} |" for result in results), flush=True)
    mean, p99 = fmean(seconds), quantiles(seconds, n=100)[-1]
    print(f"\nCPU time for a decision: mean {mean * 1e6:.0f} µs, p99 {p99 * 1e6:.0f} µs")


if __name__ == "__main__":
    typer.run(main)
