"""The exact solver agrees with plain minimax, and `oracle` plays what it finds."""

from functools import cache
from random import Random

import numpy as np
import pytest

from engine.doudizhu import computer
from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.computer.kernels import position as columns
from engine.doudizhu.computer.kernels.play_arrays import NUMBER_OF, OF_A_KIND, PLAYS
from engine.doudizhu.computer.kernels.solver.search import WON
from engine.doudizhu.computer.model.encoding import number_of_play, position_of
from engine.doudizhu.computer.search.endgames import Solver, legal_moves, open_position, winning_plays
from engine.doudizhu.plays.catalogue import KICKER_RULES, plays_from, readings
from engine.doudizhu.plays.ranks import RANKS, WHOLE_DECK, tally_of
from engine.doudizhu.view import Phase
from tests.engine.doudizhu.staging import GAME


@pytest.fixture(autouse=True)
def compiled():
    computer.warm_up()


def minimax(kickers):
    """The landlord's score after a move, by trying everything: ±1 for a plain win, and 1 more a doubling."""

    @cache
    def after(hands, seat, over, by, made, play):
        if play:
            hands = tuple(hand - play.tally * (other == seat) for other, hand in enumerate(hands))
            made = (min(made[0] + (seat == 0), 2), made[1] or seat != 0)
            over, by = play, seat
        if play and not hands[seat]:
            score = 1 + (not made[1]) if seat == 0 else -1 - (made[0] == 1)
        else:
            seat = (seat + 1) % 3
            score = best(hands, seat, None if by == seat else over, by, made)
        return score + bool(play and play.is_bomb) * (1 if score > 0 else -1)

    @cache
    def best(hands, seat, over, by, made):
        moves = [*plays_from(hands[seat], over, kickers), *[None] * bool(over)]
        return (min if seat else max)(after(hands, seat, over, by, made, play) for play in moves)

    return after


def random_ending(rng, cards):
    """Often from a few ranks, to be rich in chains and bombs, and sometimes for two."""
    low = rng.randrange(12)
    ranks = rng.choice([RANKS, RANKS[low : low + 6], RANKS[low : low + 4] + "BR", rng.sample(RANKS, 5)])
    deck = [rank for rank in WHOLE_DECK if rank in ranks]
    dealt = rng.sample(deck, min(cards, len(deck)))
    if rng.random() < 0.4:
        dealt[:7] = sorted(dealt[:7], key=lambda rank: (-dealt.count(rank), rank))
    first, second = sorted(rng.sample(range(1, len(dealt)), 2))
    hands = [dealt[:first], dealt[first:second], dealt[second:]]
    if rng.random() < 0.15:
        hands[1:] = hands[1] + hands[2], []
    turn, by = rng.choices([seat for seat in range(3) if hands[seat]], k=2)
    over = None if turn == by else readings(rng.choice(RANKS[:9]) * rng.choice([1, 1, 2, 3]))[0]
    return list(map("".join, hands)), turn, over, by


def check(seed, cards):
    rng = Random(seed)
    (hands, turn, over, by), kickers = random_ending(rng, cards), rng.choice(KICKER_RULES)
    made = rng.choice([(1, False), (2, False), (1, True), (2, True)])  # plays by the landlord and the others
    position = open_position(hands, turn, over, by, kickers)
    position[[columns.PLAYED, columns.PLAYED + 1, columns.LAST_LEAD]] = *made, OF_A_KIND[1, 0]
    plays, after, solver = legal_moves(position), minimax(kickers), Solver(10**6)
    scores = np.array(
        [after(tuple(map(tally_of, hands)), turn, over, by, made, PLAYS[play]) for play in plays]
    )
    for doublings in range(4):
        found = solver.outcomes(position[None], plays, doublings)[:, 0]
        assert list(found) == list((-scores if turn else scores) > doublings), (hands, turn, over, by)


def test_every_move_has_the_score_that_plain_minimax_gives_it():
    for seed in range(80):
        check(seed, cards=11)


def test_only_the_nine_wins():
    ending = open_position(["79K2", "4478922", "478KK"], 0, readings("4")[0], by=2)
    assert winning_plays(ending, 10_000) == [readings("9")[0]]


def test_a_top_pair_in_the_landlords_hand_is_not_taken_for_the_last_peasants_lead():
    assert [
        play.ranks for play in winning_plays(open_position(["379KK2", "679TAA", "4567JK"], 1), 10**5)
    ] == [*"679T"]


def test_it_gives_up_at_its_work_limit():
    ending = open_position(["57TJQKKA", "3479JQAB", "35689TTJ"])
    assert winning_plays(ending, 1000) is None
    assert winning_plays(ending, 10**6)


def ending_of(state):
    return state.public.phase is Phase.PLAYING and sum(state.public.counts) <= 26


def test_oracle_always_makes_a_move_that_wins_the_most(play_hand):
    solved = 0
    for state in (state for seed in range(6) for state in play_hand(seed) if ending_of(state)):
        view = GAME.computers.view_for(state, state.turn, "oracle")
        moved = GAME.apply(state, state.turn, computer.choose(view, "oracle", Random(0)))
        position, chosen = position_of(view, True), number_of_play(moved.public.history[-1].play)
        plays, solver = legal_moves(position), Solver(10**7, cards=26)
        scores = sum(solver.outcomes(position[None], plays, doublings)[:, 0] for doublings in range(4))
        assert scores[plays == chosen] == scores.max()
        solved += scores.min() < scores.max()
    assert solved > 15


@pytest.mark.parametrize("level", ["normal", "hard", "master"])
def test_a_peasant_who_faces_an_open_hand_plays_as_oracle_does(play_hand, level):
    for state in (
        state for state in play_hand(1) if ending_of(state) and state.turn != state.public.landlord
    ):
        shown = tuple(hand * (seat == state.public.landlord) for seat, hand in enumerate(state.hands))
        state = state._replace(public=state.public._replace(open_hand=True, shown=shown))
        views = {name: GAME.computers.view_for(state, state.turn, name) for name in (level, "oracle")}
        assert len({computer.choose(view, name, Random(0)) for name, view in views.items()}) == 1


def test_the_solver_confirms_every_sure_win_on_the_true_deal(play_hand):
    confirmed = 0
    for state in (
        state for seed in range(40) for state in play_hand(seed, ("easy",) * 3) if ending_of(state)
    ):
        if sure := best_sure_win(GAME.seat_view(state, state.turn), []):
            position = position_of(GAME.computers.view_for(state, state.turn, "oracle"), True)
            assert Solver(10**6, cards=26).outcomes(position[None], np.array([NUMBER_OF[sure]])) == WON
            confirmed += 1
    assert confirmed > 60
