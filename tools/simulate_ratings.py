"""Whether bidding more or less often moves a Dou Dizhu rating, when the play is the same.

    python -m tools.simulate_ratings [--level hard] [--others easy] [--deals 5000] [--seed 2]

Each deal is played out three times, once with each seat as landlord, so every way of bidding
meets the same cards and the same play. One player bids more or less than their level would; the
other two bid as usual and are held at a newcomer's rating. The figure is how far that player's
rating settles from the others', with a 95% interval over ten independent careers.
"""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import typer

from bot.tables.ratings import NEWCOMER, Rating, rated
from engine.doudizhu.bidding import TOP_BID
from engine.doudizhu.contests import contests
from engine.doudizhu.view import SEATS
from engine.game import Contest
from tools.fit_par import GAME, first_bids, played_out

HABITS = {"never": -3, "less": -1, "as usual": 0, "more": 1, "always 3": 3}  # added to each bid
CAREERS, T_FOR_95 = 10, 2.262
SETTLING = 100  # hands that are left out of a career's average


class Sample(NamedTuple):
    opener: int
    bids: Sequence[int]  # what each seat would bid if it spoke first
    results: Sequence[Sequence[Contest]]  # by landlord


def sample(levels: Sequence[str], rng: Random) -> Sample:
    deck = rng.sample(GAME.deck, len(GAME.deck))
    bids = first_bids(deck, levels, rng)
    return Sample(rng.choice(SEATS), bids, [contests(played_out(deck, seat, levels, rng)) for seat in SEATS])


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


def report(careers: Sequence[Sequence[Sample]], players: Sequence[int], habit: int) -> list[str]:
    played = [[(hands_of(deals, player, habit), player) for player in players] for deals in careers]
    as_landlord = fmean(
        hand[0].side == (player,) for each in played for hands, player in each for hand in hands
    )
    by_par = [fmean(settled_at(hands, player) for hands, player in each) for each in played]
    by_wins = [fmean(settled_at(without_par(hands), player) for hands, player in each) for each in played]
    return [f"{as_landlord:.0%}", _interval(by_par), _interval(by_wins)]


def _interval(figures: Sequence[float]) -> str:
    return f"{fmean(figures):+.0f} ± {T_FOR_95 * stdev(figures) / len(figures) ** 0.5:.0f}"


def main(level: str = "hard", others: str = "", deals: int = 5000, seed: int = 2) -> None:
    rng, levels = Random(seed), [level, others or level, others or level]
    careers = [[sample(levels, rng) for _ in range(deals // CAREERS)] for _ in range(CAREERS)]
    players = [seat for seat in SEATS if levels[seat] == level]
    print("| Bids | Landlord | Rating | If only wins counted |\n|---|---|---|---|")
    for name, habit in HABITS.items():
        print("|", " | ".join([name, *report(careers, players, habit)]), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
