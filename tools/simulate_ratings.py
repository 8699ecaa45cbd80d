"""Whether bidding more or less often moves a Dou Dizhu rating, when the play is the same.

    python -m tools.simulate_ratings [--level easy] [--deals 40000] [--seed 3]

Each deal is played out three times, once with each seat as landlord, so every way of bidding
meets the same cards and the same play. One player bids more or less than their level would; the
other two bid as usual and are held at a newcomer's rating. The figure is how far that player's
rating settles from the others', with a 95% interval over ten independent careers.
"""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import Annotated, NamedTuple

import numpy as np
import typer
from rich.progress import track

from bot.tables.ratings import NEWCOMER, Rating, rated
from engine.doudizhu.actions import Bid
from engine.doudizhu.bidding import TOP_BID
from engine.doudizhu.computer.auction import KEENNESS
from engine.doudizhu.computer.position import random_deals
from engine.doudizhu.contests import landlord_against_peasants
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.view import SEATS
from engine.game import Contest, Deal
from tools.fit_par import odds_and_results, strengths, with_landlords

GAME = DouDizhu()
HABITS = {"never": -3, "less": -1, "as usual": 0, "more": 1, "always 3": 3}  # added to each bid
CAREERS, T_FOR_95 = 10, 2.262
SETTLING = 100  # hands that are left out of a career's average
HANDS_WITHOUT_PAR = 500  # of each career: enough, since that drift is large


class Sample(NamedTuple):
    opener: int
    bids: Sequence[int]  # what each seat would bid if it spoke first
    results: Sequence[Sequence[Contest]]  # by landlord


def by_the_policy(count: int, rng: Random) -> list[Sample]:
    """`hard`'s networks bid and play, many deals at once."""
    deals = random_deals(count, np.random.default_rng(rng.getrandbits(64)))
    results = []
    for seat in SEATS:
        hands = odds_and_results(with_landlords(deals, seat)).tolist()
        results.append([landlord_against_peasants(seat, won, odds) for odds, won in hands])
    bids = np.searchsorted(KEENNESS, strengths(deals)).tolist()
    return [Sample(rng.choice(SEATS), bid, rest) for bid, *rest in zip(bids, *results, strict=True)]


def by_the_referee(level: str, rng: Random) -> Sample:
    """One deal, bid and played by any level."""
    deck, bids, results = tuple(rng.sample(GAME.deck, len(GAME.deck))), [], []
    for landlord in SEATS:
        state = GAME.deal(Deal((deck,), {}, 1, (1000,) * 3, landlord))
        bids.append(GAME.choose(GAME.seat_view(state, landlord), level, rng).value)
        state = GAME.apply(state, landlord, Bid(TOP_BID))
        while (seat := state.turn) is not None:
            state = GAME.apply(state, seat, GAME.choose(GAME.computer_view(state, seat, level), level, rng))
        results.append(GAME.contests(state))
    return Sample(rng.choice(SEATS), bids, results)


def landlord_of(deal: Sample, player: int, habit: int) -> int | None:
    bids = [min(bid + habit, TOP_BID) if seat == player else bid for seat, bid in enumerate(deal.bids)]
    first_highest = max(((deal.opener + n) % len(SEATS) for n in SEATS), key=bids.__getitem__)
    return first_highest if bids[first_highest] > 0 else None


def hands_of(deals: Iterable[Sample], player: int, habit: int) -> list[Sequence[Contest]]:
    return [deal.results[seat] for deal in deals if (seat := landlord_of(deal, player, habit)) is not None]


def settled_at(hands: Iterable[Sequence[Contest]], player: int) -> float:
    ratings = [NEWCOMER if seat == player else Rating(NEWCOMER.points, 0) for seat in SEATS]
    points = [(ratings := rated(ratings, hand))[player].points for hand in hands]
    return fmean(points[SETTLING:]) - NEWCOMER.points


def without_par(hands: Iterable[Sequence[Contest]]) -> list[Sequence[Contest]]:
    return [[contest._replace(par=0) for contest in hand] for hand in hands]


def report(careers: Sequence[Sequence[Sample]], habit: int) -> list[str]:
    played = [[(hands_of(deals, player, habit), player) for player in SEATS] for deals in careers]
    as_landlord = fmean(
        hand[0].side == (player,) for each in played for hands, player in each for hand in hands
    )
    by_par = [fmean(settled_at(hands, player) for hands, player in each) for each in played]
    by_wins = [
        fmean(settled_at(without_par(hands[:HANDS_WITHOUT_PAR]), player) for hands, player in each)
        for each in played
    ]
    return [f"{as_landlord:.0%}", _interval(by_par), _interval(by_wins)]


def _interval(figures: Sequence[float]) -> str:
    return f"{fmean(figures):+.0f} ± {T_FOR_95 * stdev(figures) / len(figures) ** 0.5:.0f}"


def main(level: str = "", deals: Annotated[int, typer.Option(min=3000)] = 40_000, seed: int = 3) -> None:
    rng, each = Random(seed), deals // CAREERS
    careers = [
        [by_the_referee(level, rng) for _ in range(each)] if level else by_the_policy(each, rng)
        for _ in track(range(CAREERS), "Playing")
    ]
    print("| Bids | Landlord | Rating | If only wins counted |\n|---|---|---|---|")
    for name, habit in HABITS.items():
        print("|", " | ".join([name, *report(careers, habit)]), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
