"""Dou Dizhu's modes: how fast wild plays are listed, and what a no-shuffle deal holds.

uv run python -m tools.bench.modes
"""

from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time

from engine.doudizhu import piles
from engine.doudizhu.plays.ranks import JOKERS, SUITED_RANKS, WHOLE_DECK, ranks_of, tally_of
from engine.doudizhu.plays.wild import wild_plays
from engine.doudizhu.view import SEATS
from engine.shuffle import Chance

HANDS, DEALS = 2_000, 100_000


def listing(hands: int) -> None:
    rng, listed, spelled, moves = Random(0), [], [], []
    wild_plays(tally_of("34"), None, "classic", "3")  # the table is built once, as the bot starts
    for _ in range(hands):
        wild = rng.choice(SUITED_RANKS)
        hand = tally_of("".join(rng.sample(WHOLE_DECK.replace(wild, ""), 16)) + wild * 4)
        started = process_time()
        plays = wild_plays(hand, None, "classic", wild)
        listed.append(process_time() - started)
        moves.append(sum(1 for _play in plays))
        spelled.append(process_time() - started)
    print(f"Every lead of {hands:,} hands of 20 cards with four wild ones")
    print(f"  moves: {fmean(moves):,.0f} on average, at most {max(moves):,}")
    for name, seconds in {"listed": listed, "and each then spelled out as a Play": spelled}.items():
        centiles = quantiles(seconds, n=100)
        print(f"  {name}: median {1000 * centiles[49]:.2f} ms of CPU, p99 {1000 * centiles[98]:.2f} ms")


def no_shuffle(deals: int) -> None:
    decks = (piles.clumped(Chance("no shuffle", salt)) for salt in range(deals))
    dealt = [[ranks_of(piles.pile(deck, seat)) for seat in SEATS] for deck in decks]
    print(f"{deals:,} no-shuffle deals: in all, then by seat, ± one standard error")
    for name, count in {"bombs": bombs, "rockets": rockets, "2s and jokers": big_cards}.items():
        seats = [[count(hands[seat]) for hands in dealt] for seat in SEATS]
        means = ", ".join(f"{fmean(counts):.3f}" for counts in seats)
        print(f"  {name}: {sum(map(fmean, seats)):.2f}; {means} ± {stdev(seats[0]) / deals**0.5:.3f}")


def bombs(hand: str) -> int:
    return sum(rank * 4 in hand for rank in SUITED_RANKS)


def rockets(hand: str) -> int:
    return JOKERS in hand


def big_cards(hand: str) -> int:
    return sum(map(hand.count, "2BR"))


if __name__ == "__main__":
    listing(HANDS)
    no_shuffle(DEALS)
