from functools import cache

import pytest

from engine.doudizhu import computer
from engine.doudizhu.actions import Bid, Double, Pass, PlayCards, plays_open_to
from engine.doudizhu.computer import loading
from engine.doudizhu.computer.review.evaluate_bet import bad_bet
from engine.doudizhu.computer.review.evaluate_play import SecondLook
from engine.doudizhu.computer.review.findings import Fault, turn_of
from engine.doudizhu.computer.review.mistakes import review
from engine.doudizhu.computer.review.reasons import reason_for
from engine.doudizhu.game import DouDizhu
from engine.doudizhu.plays import readings
from engine.doudizhu.plays.ranks import ranks_of, take, tally_of
from engine.doudizhu.view import Move, Phase, PublicView, Rules, SeatView
from engine.stdio.from_history import view_after
from tools.bench.reviews import played_hand

GAME = DouDizhu()


@cache
def reviewed(player, seed):
    return review(*played_hand(player, seed))


def play(ranks):
    return readings(ranks)[0] if ranks else None


def test_a_thrown_win_is_named_with_the_winning_play():
    peasant_down_to_one = ["3", "2", "", "", "3456789TJQK", "", "", "444", "", "", "6", ""]
    history = [*peasant_down_to_one, "R", "", "", "6789TJQKA", "", "", "5557", "", ""]
    view = view_after(history, "3AA22", "357", "classic")
    mistake = SecondLook(loading.networks(), view, play("3")).verdict()
    assert ranks_of(mistake.played.cards) == "3"
    assert ranks_of(mistake.better.cards) in ("AA", "22")
    assert mistake.chance_played < 0.2 < 0.8 < mistake.chance_better


# The player is seat 0, and the landlord is seat 1. `over` is the seat and the play to beat.
@pytest.mark.parametrize(
    ("hands", "over", "played", "better", "fault"),
    [
        (("3KK", "9", "456"), None, "3", "KK", Fault.LET_ENEMY_OUT),
        (("3KK", "789", "5"), None, "KK", "3", Fault.DID_NOT_FEED_PARTNER),
        (("45A", "789", "456"), (2, "K"), "A", "", Fault.OVERTOOK_PARTNER),
        (("45A", "789", "456"), (2, "3"), "", "A", Fault.LEFT_IT_TO_PARTNER),
        (("345555", "789", "467"), (1, "K"), "5555", "", Fault.WASTED_BOMB),
        (("345555", "789", "467"), (1, "K"), "", "5555", Fault.SAT_ON_BOMB),
        (("45A", "789", "456"), (1, "K"), "", "A", Fault.GAVE_UP_LEAD),
        (("45678K", "789", "456"), (1, "3"), "5", "K", Fault.BROKE_UP),
        (("3555K", "789", "467"), None, "555K", "3555", Fault.WRONG_KICKERS),
        (("39K", "678", "456"), (1, "4"), "K", "9", Fault.SPENT_HIGH_CARDS),
        (("3922", "678", "456"), (1, "K"), "2", "", Fault.SPENT_TOP_CARD),
        (("39AR", "678", "456"), (1, "K"), "A", "", Fault.SHOULD_HAVE_WAITED),
        (("359K", "678", "456"), (1, "4"), "5", "9", Fault.EASY_TO_BEAT),
        (("3456789J", "QQQ", "456"), None, "J", "3456789", Fault.EASY_TO_BEAT),
        (("3555K", "467", "467"), None, "555", "3555", Fault.MORE_PLAYS_LEFT),
        (("889K", "345", "456"), None, "88", "9", Fault.NO_WAY_BACK),
        (("89JK", "345", "456"), None, "J", "8", Fault.KEPT_LOW_CARDS),
        (("89JK", "345", "456"), None, "8", "J", Fault.UNEXPLAINED),
    ],
)
def test_the_reason_is_a_fact_of_the_position(hands, over, played, better, fault):
    to_beat = over and Move(over[0], (), play(over[1]))
    public = PublicView(Rules(), 1, 0, landlord=1, counts=tuple(map(len, hands)), to_beat=to_beat)
    view = SeatView(public, 0, take(GAME.deck, hands[0]))
    assert reason_for(view, play(played), play(better), [list(map(tally_of, hands))]).fault is fault


def bidding_with(hand):
    return SeatView(PublicView(Rules(), 1, 0, turn=0), 0, take(GAME.deck, hand))


def test_bids_are_faulted_only_when_plainly_wrong():
    networks = loading.networks()
    weak, strong = bidding_with("3344577899JJQKK46"), bidding_with("789TJQKKKAAA222BR")
    assert bad_bet(networks, weak, Bid(3)).better == Bid(0)
    assert bad_bet(networks, strong, Bid(0)).better == Bid(3)
    assert bad_bet(networks, weak, Bid(0)) is bad_bet(networks, strong, Bid(3)) is None


@pytest.mark.parametrize(("cap", "better"), [(64, Double(True)), (3, None)])
def test_a_double_is_wanted_with_a_strong_hand_unless_the_cap_makes_it_idle(cap, better):
    hand = take(GAME.deck, "456789TJQKKKAAA222BR")
    rules, bottom = Rules(doubling=True, cap=cap), take(hand, "456")
    public = PublicView(rules, 1, 0, Phase.DOUBLING, bids=((0, 3),), bid=3, landlord=0, bottom=bottom)
    found = bad_bet(loading.networks(), SeatView(public, 0, hand), Double(False))
    assert (found and found.better) == better


def test_random_play_has_up_to_three_mistakes_in_order_each_with_a_legal_remedy():
    reviews = [reviewed("random", seed) for seed in range(3)]
    assert max(len(found.mistakes) for found in reviews) == 3
    for found in reviews:
        turns = [turn_of(mistake.view) for mistake in found.mistakes]
        assert turns == sorted(turns)
        for turn, mistake in zip(turns, found.mistakes, strict=True):
            assert 0 <= found.chances[turn - 1] == mistake.chance_played < mistake.chance_better <= 1
            assert mistake.better != mistake.played
            assert mistake.better.play in (*plays_open_to(mistake.view), None)


def test_good_play_is_seldom_faulted():
    assert sum(len(reviewed("hard", seed).mistakes) for seed in range(3)) <= 2
    assert any(reviewed("hard", seed).well_played for seed in range(3))


@pytest.mark.parametrize("seed", range(3))
def test_one_who_always_passes_is_never_praised(seed):
    assert not reviewed("always-pass", seed).well_played


def test_moves_made_for_the_player_are_counted_and_never_judged():
    turns, end = played_hand("random", 0)
    found = review([(view, None) for view, _action in turns], end)
    assert not (found.mistakes or found.bad_bets or found.well_played or found.choices)
    assert found.not_their_own == sum(len(GAME.legal_actions(view)) > 1 for view, _action in turns)
    assert len(found.chances) == sum(isinstance(action, PlayCards | Pass) for _view, action in turns)


def winning_moves(view, end):
    """By the solver, from hands rebuilt without the review's help."""
    public, later = view.public, end.public.history[len(view.public.history) :]
    held = [[*cards] for cards in end.public.shown]
    for move in later:
        held[move.seat] += move.cards
    order = [(public.landlord + step) % 3 for step in range(3)]
    by = order.index(public.to_beat.seat) if public.to_beat else 0
    hands = [ranks_of(held[seat]) for seat in order]
    return computer.solve(hands, order.index(view.seat), public.over, by, public.rules.kickers)


@pytest.mark.parametrize(("player", "seed"), [("random", 0), ("random", 2), ("always-pass", 1), ("hard", 1)])
def test_what_is_called_lost_has_no_winning_move(player, seed):
    turns, end = played_hand(player, seed)
    views = [view for view, action in turns if isinstance(action, PlayCards | Pass)]
    proof = reviewed(player, seed).hindsight.proof
    assert proof.lost_from <= len(views)
    assert all(winning_moves(view, end) == [] for view in views[proof.lost_from - 1 :])


def test_a_review_is_always_the_same():
    assert review(*played_hand("random", 1)) == reviewed("random", 1)
