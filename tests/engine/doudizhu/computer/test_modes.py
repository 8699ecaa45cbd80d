"""The computers and the advice with wild cards, a clumped deck, secret doubles and conceding."""

from random import Random

import numpy as np
import pytest

from engine.doudizhu import computer, conceding, piles
from engine.doudizhu.actions import Agree, Bid, Concede, Double, Pass, PlayOn, action_for_play, plays_open_to
from engine.doudizhu.advice.combinations import bombs_in
from engine.doudizhu.advice.hints import hints, suggestions
from engine.doudizhu.advice.sure_wins import best_sure_win
from engine.doudizhu.advice.wild_cards import possible_answers
from engine.doudizhu.computer.kernels import position
from engine.doudizhu.computer.kernels.wild_cards import at_face_value
from engine.doudizhu.computer.model.encoding import history_of, play_of, position_of, wild_of
from engine.doudizhu.computer.review.mistakes import review
from engine.doudizhu.computer.search.endgames import is_solvable, legal_moves
from engine.doudizhu.computer.search.sample_deals import first_deals, imagine
from engine.doudizhu.game import MODES
from engine.doudizhu.plays import readings
from engine.doudizhu.plays.catalogue import family_key
from engine.doudizhu.plays.ranks import ranks_in, ranks_of, tally_of, tally_of_cards
from engine.doudizhu.plays.wild import wild_plays
from engine.doudizhu.view import Phase
from engine.game import Deal
from engine.shuffle import Chance
from tests.engine.doudizhu.computer.test_good_sense import LANDLORD_RUNS
from tests.engine.doudizhu.computer.test_good_sense import position as after_moves
from tests.engine.doudizhu.computer.test_levels import choice, dealt
from tests.engine.doudizhu.staging import GAME, play, table, view

NEW_MODES = {name: MODES[name] for name in ("no_shuffle", "wild")}
NEW_MODES["both"] = {**MODES["no_shuffle"], "wild_cards": True, "kickers": "tournament"}


def with_wild(state, rank):
    rules = state.public.rules._replace(wild_cards=True)
    return state._replace(public=state.public._replace(wild=rank, rules=rules))


@pytest.fixture(scope="module")
def wild_turns(play_hand):
    hands = (
        play_hand(
            seed, ("hard", "easy", "random"), wild_cards=True, no_shuffle=seed % 4 == 0, kickers=kickers
        )
        for seed, kickers in enumerate(["classic", "classic", "tournament"] * 4)
    )
    return [state for states in hands for state in states if state.public.phase is Phase.PLAYING]


@pytest.mark.parametrize("mode", NEW_MODES)
def test_every_level_plays_a_hand_that_can_be_rated_and_reviewed(play_hand, mode):
    for seed, levels in enumerate([("random", "normal", "hard"), ("easy", "master", "oracle")]):
        states = play_hand(seed, levels, **NEW_MODES[mode])
        won = states[-1].public.score.landlord_won
        assert GAME.computers.contests(states[-1])[0].score == won
    turns = [(view(state), choice(state, "easy")) for state in states if state.turn == 0]
    assert review(turns, GAME.seat_view(states[-1], 0)).won == (won == (states[-1].public.landlord == 0))


def test_compiled_moves_are_legal_and_miss_no_way_out(wild_turns):
    for state in wild_turns:
        public, seen = state.public, GAME.computers.view_for(state, state.turn, "oracle")
        now, legal = position_of(seen, for_points=True), set(plays_open_to(seen))
        listed = {play_of(public, move) for move in legal_moves(now) if move}
        assert {each for each in legal if not each.wild} <= listed <= legal
        assert any(each.is_bomb for each in listed) == any(each.is_bomb for each in legal)
        assert len({ranks_of(seen.hand) in (each.ranks for each in plays) for plays in (listed, legal)}) == 1
        hands = np.roll(at_face_value(now[:3], wild_of(public)), public.landlord)
        assert list(hands) == list(map(tally_of_cards, state.hands))
        assert not now[position.FOR_POINTS] or now[position.BOMBS] == public.bomb_doublings
        assert not (is_solvable(now) and public.wild in ranks_of(sum(state.hands, ())))


def test_imagined_deals_move_the_wild_cards_but_keep_them_all(wild_turns):
    rng, moved = np.random.default_rng(0), 0
    for state in wild_turns[::20]:
        now = position_of(view(state), for_points=True)
        deals = imagine(history_of(view(state), for_points=True), 8, rng).deals
        assert (deals[:, :3].sum(axis=1) == now[:3].sum()).all() and (deals[:, :3] >= 0).all()
        assert not (deals[:, :3] >> 4 * (wild_of(state.public) - 1) & 15).any()
        moved += len(np.unique(deals[:, :3] >> 60, axis=0)) > 1
    assert moved


def test_nothing_offered_spends_a_wild_card_that_it_could_do_without(wild_turns):
    for seen in map(view, wild_turns):
        legal, wild = list(plays_open_to(seen)), seen.public.wild
        hinted, suggested = hints(seen), suggestions(seen, 6)
        assert bool(hinted) == bool(suggested) == bool(legal)
        for offered in (*hinted, *suggested):
            alike = [each.ranks.count(wild) for each in legal if family_key(each) == family_key(offered)]
            assert offered in legal and offered.ranks.count(wild) == min(alike)


@pytest.mark.parametrize(
    ("hand", "over", "hinted", "suggested"),
    [
        ("57KK2", "44", ["KK", "57", "72"], ["KK", "72"]),
        ("799995", "KK", ["9999"], ["9999"]),
        ("79992", "AA", ["72", "7999"], ["72", "7999"]),
    ],
)
def test_natural_plays_come_before_wild_ones(hand, over, hinted, suggested):
    seen = view(play(with_wild(table(over + "3", hand, "6"), "7"), over))
    assert [each.ranks for each in hints(seen)] == hinted
    assert [each.ranks for each in suggestions(seen, 8)] == suggested


def test_most_suggested_leads_keep_the_wild_cards():
    offered = suggestions(view(with_wild(table("3344568999TTTJQQKA2R", "7", "7"), "T")), 8)
    assert 0 < sum(bool(each.wild) for each in offered) <= 4


def test_no_answer_that_wild_cards_make_possible_is_overlooked():
    rng = Random(0)
    for over in ["K", "2", "AA", "34568", "KKK3", "334455", "999TTT3344", "JJJJ", "333345"] * 3:
        for last in readings(over):
            pool = tally_of(ranks_of(rng.sample(GAME.deck, 12)).replace("7", "") + "7" * rng.randint(1, 4))
            feared = {*map(family_key, possible_answers(pool, last, "classic", "7"))}
            assert {*map(family_key, wild_plays(pool, last, "classic", "7"))} <= feared


def test_a_win_is_not_called_sure_while_a_soft_bomb_could_stop_it():
    state = after_moves("456789TJQKA - - BR - - 3 - - 5 - - 6 - -", "422", "", "")
    assert best_sure_win(view(state), []).ranks == "22"
    assert best_sure_win(view(with_wild(state, "3")), []) is None


def test_a_sure_win_with_wild_cards_holds_against_every_defence(wild_turns):
    def holds(state, seat, defences):
        """The player follows their sure win, the partner stands aside, and the enemies try everything."""
        if state.turn is None:
            return state.public.score.landlord_won == (seat == state.public.landlord)
        seen = view(state)
        if state.turn == seat:
            sure = best_sure_win(seen, [])
            moves = [action_for_play(seen, sure)] if sure else []
        else:
            moves = [Pass()] if state.public.same_side(seat, state.turn) else GAME.legal_actions(seen)
        defences.append(len(moves) > 1)
        return bool(moves) and all(
            holds(GAME.apply(state, state.turn, move), seat, defences) for move in moves
        )

    claims, defences = [state for state in wild_turns if best_sure_win(view(state), [])], []
    assert all(holds(state, state.turn, defences) for state in claims)
    assert len(claims) > 15 and any(defences)


@pytest.mark.parametrize("level", computer.LEVELS)
def test_the_last_cards_go_as_a_soft_bomb_and_not_as_a_trio(level):
    state = with_wild(after_moves("456789TJQKA - - 33344 - -", "9992", "", ""), "2")
    assert choice(state, level).shape == "soft_bomb"


def test_imagined_clumped_deals_have_as_many_bombs_as_real_ones():
    real, imagined = [], []
    for seed in range(150):
        deck = piles.clumped(Chance(str(seed), 0))
        state = GAME.deal(Deal((deck,), {"no_shuffle": True}, 1, (1000,) * 3, 0))
        hands = first_deals(view(state), 4, np.random.default_rng(seed))[0]
        real += [bombs_in(ranks_of(hand)) for hand in state.hands[1:]]
        imagined += [bombs_in(ranks_in(int(hand))) for hand in hands[1:].ravel()]
    assert np.mean(imagined) == pytest.approx(np.mean(real), abs=0.15)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_in_secret_a_great_hand_doubles_twice_and_its_victims_not_at_all(level):
    state = GAME.apply(dealt("56789TJQAAA2222BR", doubling="secret"), 0, Bid(3))
    doubles = [computer.choose(GAME.seat_view(state, seat), level, Random(0)) for seat in range(3)]
    assert doubles == [Double(2), Double(0), Double(0)]


def test_nobody_doubles_past_the_cap():
    state = GAME.apply(dealt("56789TJQAAA2222BR", doubling="secret", cap=4), 0, Bid(3))
    assert computer.choose(GAME.seat_view(state, 0), "hard", Random(0)) == Double(1)


def test_two_bombs_are_worth_a_call_only_where_they_are_rare():
    hand = "33334444668899JJK"
    for level in ("easy", "hard"):
        assert choice(dealt(hand, bidding="grab"), level) == Bid(1)
        assert choice(dealt(hand, bidding="grab", no_shuffle=True), level) == Bid(0)


@pytest.mark.parametrize("level", computer.LEVELS)
@pytest.mark.parametrize(
    ("history", "held", "answer"),
    [
        (f"{LANDLORD_RUNS} 2 -", ("R", "B222", "3344599TTJJQQKKAA"), Agree),
        (f"{LANDLORD_RUNS} 2 - -", ("R", "B222", "3344599TTJJQQKKAA"), Agree),
        ("3 - 2", ("", "", "BR222AAAKKKQQQ"), PlayOn),
        ("", ("", "", "BR2222AAAKKKQQQ"), PlayOn),
    ],
)
def test_a_partner_may_give_up_only_a_lost_hand(level, history, held, answer):
    state = after_moves(history, *held)
    state = state._replace(public=state.public._replace(offer=1))
    assert isinstance(computer.choose(GAME.computers.view_for(state, 2, level), level, Random(0)), answer)


def test_a_hand_given_up_at_once_is_rated_and_is_not_praised():
    state = GAME.apply(dealt("56789TJQAAA2222BR"), 0, Bid(3))
    concession = Concede(conceding.least_multiplier(state.public, 0))
    turns, end = [(view(state), concession)], GAME.apply(state, 0, concession)
    assert GAME.computers.contests(end)[0].score == 0
    found = review(turns, GAME.seat_view(end, 0))
    assert not (found.won or found.well_played or found.chances or found.hindsight.proof)
