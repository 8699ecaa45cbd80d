import time
from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from bot.services.events.pairing import pair, pair_teams

THREES, TWO_TO_SIX = range(3, 4), range(2, 7)
TEAMS = (0, 2), (1, 3)


def night(players, rounds, seats, seed, duplicate=False):
    rng, past = Random(seed), []
    for _ in range(rounds):
        past += pair(rng.sample(range(1, players + 1), players), past, seats, duplicate, rng)
    return past


@pytest.mark.parametrize("players", [14, 15, 16])
def test_in_three_rounds_nobody_meets_anyone_twice_or_a_second_computer(players):
    for seed in range(25):
        tables = night(players, 3, THREES, seed)
        people = [sorted(filter(None, chairs)) for chairs in tables]
        assert Counter(who for table in people for who in table) == dict.fromkeys(range(1, players + 1), 3)
        assert max(Counter(two for table in people for two in combinations(table, 2)).values()) == 1
        assert sum(chairs.count(None) for chairs in tables) == 3 * (-players % 3)
        beside = [who for chairs in tables for who in chairs if who for _ in range(chairs.count(None))]
        assert len(beside) == len(set(beside))


def test_neighbours_in_the_standings_meet():
    assert [set(chairs) for chairs in pair(range(1, 9), [], THREES, False, Random(0))] == [
        {1, 2, 3},
        {4, 5, 6},
        {7, 8, None},
    ]


@pytest.mark.parametrize(
    ("players", "duplicate", "sizes", "computers"),
    [(2, False, [2], 0), (11, False, [4, 4, 3], 0), (11, True, [4, 4, 4], 1), (3, True, [2, 2], 1)],
)
def test_a_game_of_any_size_needs_computers_only_for_duplicate(players, duplicate, sizes, computers):
    tables = night(players, 1, TWO_TO_SIX, 0, duplicate)
    assert [len(chairs) for chairs in tables] == sizes
    assert sum(chairs.count(None) for chairs in tables) == computers


@pytest.mark.parametrize(("players", "rounds"), [(299, 2), (4, 3), (1, 2)])
def test_the_largest_field_and_one_where_repeats_cannot_be_avoided_take_under_a_second(players, rounds):
    past = night(players, rounds - 1, THREES, 0)
    began = time.process_time()
    tables = pair(range(1, players + 1), past, THREES, False, Random(0))
    assert time.process_time() - began < 1
    assert sorted(filter(None, sum(tables, ()))) == list(range(1, players + 1))


def team_night(players, pairs, seed, duplicate=False):
    """The first accounts are in pairs: 1 with 2, 3 with 4 and so on."""
    rng, rounds = Random(seed), []
    partners = {who: who + (1 if who % 2 else -1) for who in range(1, 2 * pairs + 1)}
    for _ in range(3):
        ranked = rng.sample(range(1, players + 1), players)
        rounds.append(pair_teams(ranked, partners, [*chain(*rounds)], TEAMS, duplicate, rng))
    return rounds


def sides(tables):
    return [frozenset(chairs[seat] for seat in seats) for chairs in tables for seats in TEAMS]


@pytest.mark.parametrize(("players", "pairs"), [(4, 0), (8, 4), (10, 5), (14, 3), (15, 0)])
def test_pairs_stay_together_and_others_get_a_new_partner_each_round(players, pairs):
    rounds = team_night(players, pairs, seed=players)
    for tables in rounds:
        assert sorted(filter(None, sum(tables, ()))) == list(range(1, players + 1))
        assert len(tables) == -(-players // 4)
        assert players == 2 * pairs or max(chairs.count(None) for chairs in tables) <= 1
    together = Counter(side for side in sides(chain(*rounds)) if side != {None})
    assert {side for side, count in together.items() if count > 1} == {
        frozenset((who, who + 1)) for who in range(1, 2 * pairs, 2)
    }


def test_four_pairs_each_meet_the_others_once_and_duplicate_needs_two_tables():
    assert len({frozenset(chairs) for tables in team_night(8, 4, 0) for chairs in tables}) == 6
    assert [chairs.count(None) for chairs in team_night(4, 1, 0, duplicate=True)[0]] == [2, 2]
