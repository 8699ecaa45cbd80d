"""Par: the first guess from the cards, and what a server learns on top of it."""

from collections import defaultdict
from itertools import permutations
from math import exp, isfinite
from random import Random
from statistics import fmean

import pytest

from bot.scores import par
from bot.scores.ratings import NEWCOMER, Rating, chance, rated
from engine.contest import Contest
from engine.games import GAMES
from tests.bot.scores import played_deals
from tools.bench import ratings as simulate_ratings
from tools.bench.rated_servers import HABITS, Par, shuffled

EQUALS = [NEWCOMER] * 3


def logistic(log_odds):
    return 1 / (1 + exp(-log_odds))


def both_sides(landlord, won, odds):
    """A hand whose first guess at par trusts the odds in full."""
    peasants = tuple(seat for seat in range(3) if seat != landlord)
    return [
        Contest((landlord,), peasants, float(won), odds, {"landlord": 0.4, "odds": 0.3 * odds}),
        Contest(peasants, (landlord,), float(not won), -odds, {"landlord": -0.4, "odds": -0.3 * odds}),
    ]


def taught(truth, ratings, hands, rng, correction=None):
    """By hands that seat 0 wins with the log-odds `truth(odds)`."""
    for _ in range(hands):
        odds = rng.gauss(0, 2.5)
        contest = both_sides(0, rng.random() < logistic(truth(odds)), odds)[0]
        correction = par.learnt(contest, ratings, correction or {})
    return correction


def par_at(odds, ratings, correction):
    return par.corrected(both_sides(0, True, odds)[0], ratings, correction).par


@pytest.mark.parametrize(("style", "within"), [("easy", 0.04), ("hard", 0.09)])
def test_par_follows_the_cards_that_a_landlord_bids_on(style, within):
    by_bid, correction = defaultdict(list), {}
    for cards, seats in played_deals.recorded(style):
        for seat, (bid, result) in enumerate(seats):
            at_the_lead = GAMES["doudizhu"].computers.contests(cards.landlord_chosen(seat))[0]
            hand = at_the_lead._replace(score=float(result == "W"))
            by_bid[int(bid)].append(par.corrected(hand, EQUALS, correction))
            correction = par.learnt(hand, EQUALS, correction)
    shares = []
    for hands in by_bid[0], by_bid[2] + by_bid[3]:
        shares.append(fmean(hand.score for hand in hands))
        assert fmean(logistic(hand.par) for hand in hands) == pytest.approx(shares[-1], abs=within)
    assert shares[1] - shares[0] > 0.25


def test_par_is_settled_by_the_deal_and_not_by_the_play():
    (cards,) = shuffled(1, Random(3))
    easy, careless = (
        [contest._replace(score=0) for seat in range(3) for contest in cards.played(seat, (style,) * 3)]
        for style in ("easy", "careless")
    )
    assert easy == careless and len({contest.par for contest in easy}) == 6


def test_a_corrected_par_is_the_same_from_both_sides_and_costs_nobody_on_average():
    rng = Random(1)
    for cards in shuffled(20, rng):
        ratings = [Rating(rng.gauss(1500, 200), rng.uniform(20, 90)) for _ in range(3)]
        contests = cards.played(rng.randrange(3), ("easy",) * 3)
        correction = {name: par.Weight(rng.gauss(0, 1)) for name in par.learnt(contests[0], ratings, {})}
        landlord, peasants = (par.corrected(contest, ratings, correction) for contest in contests)
        assert landlord.par == pytest.approx(-peasants.par) and landlord.par != contests[0].par

        odds = chance(landlord, ratings)
        won, lost = (
            rated(ratings, [landlord._replace(score=n), peasants._replace(score=1 - n)]) for n in (1, 0)
        )
        for before, high, low in zip(ratings, won, lost, strict=True):
            assert odds * high.points + (1 - odds) * low.points == pytest.approx(before.points, abs=0.01)


def test_a_server_learns_its_own_par_and_learns_again_when_its_players_change():
    rng, correction = Random(2), None
    for truth in (lambda odds: 0.4 + 0.3 * odds), (lambda odds: -0.2 + 0.8 * odds):
        correction = taught(truth, EQUALS, 6000, rng, correction)
        for odds in -2, 0, 2:
            assert par_at(odds, EQUALS, correction) == pytest.approx(truth(odds), abs=0.25)


def test_what_the_ratings_explain_is_not_put_down_to_the_cards():
    ratings = [Rating(1650, 30), Rating(1350, 30), Rating(1350, 30)]
    correction = taught(lambda odds: odds + 1.7, ratings, 3000, Random(3))
    assert par_at(0, ratings, correction) == pytest.approx(0, abs=0.15)


def test_weak_and_strong_tables_in_one_server_each_get_their_own_par():
    rng, correction, slopes = Random(4), None, {1300: 0.4, 1700: 1.0}
    for points, slope in [*slopes.items()] * 300:
        correction = taught(slope.__mul__, [Rating(points, 30)] * 3, 10, rng, correction)
    for points, slope in slopes.items():
        assert par_at(2, [Rating(points, 30)] * 3, correction) == pytest.approx(2 * slope, abs=0.25)


@pytest.mark.parametrize(("people", "edge"), [(3, 0.4), (2, 0.2), (1, 0)])
def test_par_is_corrected_as_far_as_people_play_each_other(people, edge):
    for ratings in permutations(
        [NEWCOMER] * people + [Rating(GAMES["doudizhu"].computers.levels["hard"].rating, 0)] * (3 - people)
    ):
        assert par_at(0, ratings, {"landlord": par.Weight(1)}) == pytest.approx(edge)


def test_a_person_alone_with_computers_leaves_the_servers_par_as_it_was():
    correction = taught(lambda odds: 0.5 * odds, EQUALS, 100, Random(7))
    alone = [
        NEWCOMER,
        Rating(GAMES["doudizhu"].computers.levels["hard"].rating, 0),
        Rating(GAMES["doudizhu"].computers.levels["hard"].rating, 0),
    ]
    assert taught(lambda odds: -50, alone, 100, Random(7), correction) == correction != {}


def test_no_run_of_results_makes_a_weight_wild_or_more_doubtful_than_at_first():
    correction = taught(lambda odds: -50, [Rating(-4000, 90), NEWCOMER, Rating(9000, 90)], 500, Random(5))
    correction = taught(lambda odds: 50, EQUALS, 5000, Random(5), correction)
    assert all(isfinite(mean) and 0 < doubt <= 1 for mean, doubt in correction.values())


class CarelessCards:
    """A deal as a model has it, so that thousands are quick: good cards win less often than the odds say."""

    def __init__(self, rng):
        self.odds = [rng.gauss(0, 2.5) for _ in range(3)]
        self.won = [rng.random() < logistic(0.2 + 0.4 * odds) for odds in self.odds]

    def bid(self, seat, player):
        return min(sum(self.odds[seat] > bar for bar in (0, 1.5, 3)) + HABITS[player.habit], 3)

    def played(self, landlord, styles):
        return both_sides(landlord, self.won[landlord], self.odds[landlord])


def test_learning_par_takes_the_profit_out_of_bidding_more_or_less():
    rng = Random(6)
    deals, club = [CarelessCards(rng) for _ in range(20_000)], simulate_ratings.SCENES["ten careless"]
    fixed = simulate_ratings.gaps(club, deals, 1000, 1, Par.FIXED, rng)
    learnt = simulate_ratings.gaps(club, deals, 1000, 3, Par.LEARNT, rng)
    assert fixed["careless", "always 3"] > 50
    assert max(map(abs, learnt.values())) < 25
