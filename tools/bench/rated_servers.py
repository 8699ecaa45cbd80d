"""Simulated Dou Dizhu servers: the referee deals and judges, and the bot's own code rates every hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import permutations
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.scores import limits, par
from bot.scores.ratings import NEWCOMER, Rating, rated
from engine.contest import Contest
from engine.doudizhu.actions import Bid
from engine.doudizhu.bidding import TOP_BID
from engine.doudizhu.view import SEATS
from engine.game import Deal
from storage.standings import Standing
from tools.bench.doudizhu_players import GAME, act

HABITS = {"never": -3, "one less": -1, "as usual": 0, "one more": 1, "always 3": 3}  # added to each bid
SETTLING = 100  # a player's first hands, which are left out of their average


class Style(NamedTuple):
    bids_as: str
    plays_as: str
    slips: float = 0  # the share of moves that are made at random


STYLES = {
    "hard": Style("hard", "hard"),
    "easy": Style("easy", "easy"),
    "careless": Style("easy", "hard", slips=0.15),
    "rule agent": Style("easy", "rule agent"),
}


class Par(StrEnum):
    LEARNT = "learnt"  # as in the bot
    FIXED = "fixed"  # the first guess, never corrected
    NONE = "none"  # only wins count


class Player(NamedTuple):
    style: str
    habit: str = "as usual"
    rating: Rating = NEWCOMER


class Server(NamedTuple):
    """Any three sit together. The watched are measured against the others, or else against each other."""

    watched: Sequence[Player]
    others: Sequence[Player] = ()


@dataclass
class Cards:
    """One deal. What each style makes of it is remembered, so every habit meets the same luck."""

    deck: tuple[int, ...]
    rng: Random
    bids: dict[tuple[int, str], int] = field(default_factory=dict)
    results: dict[tuple[int, tuple[str, ...]], list[Contest]] = field(default_factory=dict)

    def bid(self, seat: int, player: Player) -> int:
        """What the seat would bid if it spoke first."""
        level = STYLES[player.style].bids_as
        if (seat, level) not in self.bids:
            self.bids[seat, level] = act(level, self._dealt(seat), self.rng, "points").value
        return min(self.bids[seat, level] + HABITS[player.habit], TOP_BID)

    def played(self, landlord: int, styles: tuple[str, ...]) -> list[Contest]:
        if (landlord, styles) not in self.results:
            state = self.landlord_chosen(landlord)
            while (seat := state.turn) is not None:
                style = STYLES[styles[seat]]
                level = "random" if self.rng.random() < style.slips else style.plays_as
                state = GAME.apply(state, seat, act(level, state, self.rng, "points"))
            self.results[landlord, styles] = GAME.computers.contests(state)
        return self.results[landlord, styles]

    def landlord_chosen(self, seat: int):
        return GAME.apply(self._dealt(seat), seat, Bid(TOP_BID))

    def _dealt(self, opener: int):
        return GAME.deal(Deal((self.deck,), {}, 1, (1000,) * len(SEATS), opener))


def shuffled(count: int, rng: Random) -> list[Cards]:
    return [Cards(tuple(rng.sample(GAME.deck, len(GAME.deck))), rng) for _ in range(count)]


def leads(server: Server, deals: Sequence[Cards], hands_each: int, method: Par, rng: Random) -> list[float]:
    """How far each watched player's rating stands above the others', on average, on a server that is new."""
    ratings = [player.rating for player in (*server.watched, *server.others)]
    taken: dict[int, Mapping[str, Sequence[float]]] = defaultdict(dict)
    trails: dict[int, list[float]] = defaultdict(list)
    correction: par.Correction = {}
    for table, contests in _hands(server, deals, rng):
        before = [ratings[who] for who in table]
        judged = [
            contest._replace(par=0) if method is Par.NONE else par.corrected(contest, before, correction)
            for contest in contests
        ]
        if method is Par.LEARNT:
            correction = par.learnt(contests[0], before, correction)
        known = [_standing(who, ratings[who], len(trails[who]), taken[who]) for who in table]
        after = rated(before, judged)
        for contest in judged:
            shares = limits.sources([known[seat] for seat in contest.rivals if before[seat].doubt])
            for seat in contest.side:
                who, won = table[seat], limits.Gain(after[seat].points - before[seat].points)
                gain, taken[who] = limits.limited(won, shares, taken[who])
                ratings[who] = after[seat]._replace(points=before[seat].points + gain.points)
                trails[who].append(ratings[who].points)
        if all(len(trails[who]) >= hands_each for who in range(len(ratings))):
            break
    means = [fmean(trails[who][SETTLING:]) for who in range(len(ratings))]
    watched, others = means[: len(server.watched)], means[len(server.watched) :]
    return [mean - fmean(others or means) for mean in watched]


def _standing(who: int, rating: Rating, hands: int, taken: Mapping[str, Sequence[float]]) -> Standing:
    to_go = max(limits.HANDS_TO_BE_LISTED - hands, 0)
    return Standing(who, GAME.name, 0, 0, *rating, hands=hands, hands_to_go=to_go, taken=taken)


def _hands(
    server: Server, deals: Sequence[Cards], rng: Random
) -> Iterator[tuple[Sequence[int], list[Contest]]]:
    players = [*server.watched, *server.others]
    tables = list(permutations(range(len(players)), len(SEATS)))
    while True:
        table, cards, opener = rng.choice(tables), rng.choice(deals), rng.choice(SEATS)
        bids = [cards.bid(seat, players[who]) for seat, who in enumerate(table)]
        first_highest = max(((opener + n) % len(SEATS) for n in SEATS), key=bids.__getitem__)
        if bids[first_highest] > 0:
            yield table, cards.played(first_highest, tuple(players[who].style for who in table))
