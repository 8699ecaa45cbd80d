from bot.services.events.scoring import standings
from storage.events.records import Entrant
from storage.events.results import EventHand, SeatScore
from storage.hands import Status

ENTRANTS = {n: Entrant(n, n, str(n), None, True, [], None, None) for n in range(1, 7)}


def hand(*seats, deal=1, sealed=False, status=Status.SETTLED, missed=()):
    return EventHand(
        1, 1, deal, sealed, status, [SeatScore(who, chips, who in missed) for who, chips in seats]
    )


def table(hands, duplicate=False):
    return [(each.place, each.account_id, each.points) for each in standings(hands, ENTRANTS, duplicate)]


def test_equal_totals_share_a_place_and_void_hands_count_for_nothing():
    hands = [hand((1, -6), (2, 3), (3, 3)), hand((1, 99), (4, -99), status=Status.VOID)]
    assert table(hands) == [(1, 2, 3), (1, 3, 3), (3, 1, -6)]


def test_a_missed_hand_can_cost_points_but_wins_none():
    hands = [hand((1, 0), (2, 0)), hand((1, 4), (2, -2), (3, -2), missed=[1, 2, 3])]
    assert table(hands) == [(1, 1, 0), (2, 2, -2)]


def test_duplicate_compares_those_who_held_the_same_cards():
    hands = [hand((1, 2), (2, -2)), hand((3, 64), (4, -64)), hand((5, 2), (None, -2))]
    unfinished = hand((2, 9), (1, -9), deal=2, sealed=True)
    assert table([*hands, unfinished], duplicate=True) == [
        (1, 3, 100),
        (2, 2, 50),
        (3, 1, -50),
        (3, 5, -50),
        (5, 4, -100),
    ]


def test_a_pair_takes_one_place_while_it_is_level():
    chose = {1: 3, 3: 1, 2: 4, 4: 2, 5: 6}
    entrants = {who: each._replace(partner_id=chose.get(who)) for who, each in ENTRANTS.items()}
    hands = [hand((1, 3), (2, -3), (3, 3), (4, -3)), hand((5, 1), (2, -1), (6, 1), (None, -1))]
    placed = [(each.place, each.account_id) for each in standings(hands, entrants, duplicate=False)]
    assert placed == [(1, 1), (1, 3), (2, 5), (2, 6), (4, 4), (5, 2)]
