import pytest

from engine.doudizhu.actions import Bid, OpenHand, Pass, PlayCards, judge
from engine.doudizhu.plays.catalogue import Shape, readings
from engine.doudizhu.plays.ranks import ranks_of, take
from tests.engine.doudizhu.staging import GAME, deal, play, refusal, table, view


def test_the_rocket_typed_big_joker_first_beats_a_bomb_and_nothing_follows():
    bombed = play(table("55553", "BR6", "44447"), "5555")
    state = play(bombed, "RB")
    assert (bombed.public.multiplier, state.public.multiplier) == (2, 4)
    assert refusal(play, state, "4444").reason == "too_low"


def test_a_bomb_beats_a_pair_and_a_higher_pair_does_not_beat_the_bomb():
    state = play(table("QQ3", "88884", "225"), "QQ", "8888")
    assert refusal(play, state, "22").details["over"].shape == "bomb"


@pytest.mark.parametrize(
    ("lead", "answer", "reason"), [("22", "22", "too_low"), ("3334", "2", "wrong_shape")]
)
def test_a_refusal_says_why_and_names_both_plays(lead, answer, reason):
    refused = refusal(play, table(lead + "9", "226", "7"), lead, answer)
    assert refused.reason == reason
    assert refused.details == {"play": readings(answer)[0], "over": readings(lead)[0], "seat": 0}


@pytest.mark.parametrize(
    "ranks", ["A2345", "223344", "AAA222", "33334", "34445555", "JQKA2", "333BR", "3456"]
)
def test_no_play(ranks):
    assert refusal(play, table(ranks, "8", "9"), ranks).reason == "not_a_play"


@pytest.mark.parametrize(("ranks", "shape"), [("33344425", "trio_singles"), ("22233", "trio_pairs")])
def test_accepted(ranks, shape):
    assert play(table(ranks + "9", "8", "7"), ranks).public.over.shape == shape


def test_an_airplane_as_the_whole_hand_wins():
    assert GAME.outcome(play(table("33344456", "8", "9"), "33344456")).seats[0].won


def test_tournament_kickers_are_refused_by_name():
    assert (
        refusal(play, table("3333BR", "8", "9", kickers="tournament"), "3333BR").reason == "kickers_forbidden"
    )


def test_a_leader_is_asked_which_shape_and_the_history_keeps_it():
    state = table("333444555666A", "777888999TQKA", "2")
    cards = take(state.hands[0], "333444555666")
    assert len(refusal(GAME.apply, state, 0, PlayCards(cards)).details["readings"]) == 2
    plain, winged = (GAME.apply(state, 0, PlayCards(cards, way.shape)) for way in judge(state.public, cards))
    assert (plain.public.over[1:4], winged.public.over[1:4]) == (("trio", 4, "3"), ("trio_singles", 3, "4"))
    assert play(winged, "777888999TQK").turn == 2
    assert refusal(play, plain, "777888999TQK").reason == "wrong_shape"


@pytest.mark.parametrize(
    ("lead", "reading"), [("333444555666", ("trio", 4, "8")), ("3334445556KA", ("trio_singles", 3, "9"))]
)
def test_a_follower_gets_the_reading_that_beats(lead, reading):
    state = table(lead + "2", "888999TTTJJJ7", "Q")
    cards = take(state.hands[0], lead)
    state = GAME.apply(state, 0, PlayCards(cards, judge(state.public, cards)[0].shape))
    assert play(state, "888999TTTJJJ").public.over[1:4] == reading


def test_after_two_passes_the_last_player_must_lead():
    state = play(table("K3", "4", "5"), "K", "p", "p")
    assert (state.turn, state.public.to_beat) == (0, None)
    assert refusal(play, state, "p").reason == "must_lead"


def test_cards_must_be_held_and_each_is_played_once():
    state = table("34", "33", "5")
    own, others = state.hands[0][-1], state.hands[1][0]
    for cards in [(own, own), (own, others)]:
        assert refusal(GAME.apply, state, 0, PlayCards(cards)).details == {"ranks": "33", "missing": "3"}
    assert refusal(GAME.apply, state, 0, PlayCards(())).reason == "no_cards"
    assert refusal(GAME.apply, state, 0, PlayCards((own,), Shape.BOMB)).reason == "not_a_play"


def test_actions_out_of_place():
    state = table("3", "4", "5")
    assert refusal(GAME.apply, state, 1, Pass()).reason == "not_your_turn"
    assert refusal(GAME.apply, state, 0, Bid(3)).reason == "wrong_phase"
    assert refusal(GAME.apply, state, 0, "pass").reason == "unknown_action"
    assert refusal(GAME.apply, play(state, "3"), 1, Pass()).reason == "hand_over"


def test_an_open_hand_stays_in_view_and_keeps_the_turn():
    closed = table("349", "5", "6")
    state = GAME.apply(closed, 0, OpenHand())
    assert (state.turn, state.turn_number, state.public.multiplier) == (0, closed.turn_number, 2)
    assert [ranks_of(hand) for hand in play(state, "9").public.shown] == ["34", "", ""]
    assert refusal(GAME.apply, state, 0, OpenHand()).reason == "cannot_open_hand"
    assert refusal(GAME.apply, play(closed, "9", "p", "p"), 0, OpenHand()).reason == "cannot_open_hand"


def test_time_outs_pass_or_lead_the_lowest_card():
    state = table("33K", "4", "5")
    assert ranks_of(GAME.timeout_action(view(state)).cards) == "3"
    assert GAME.timeout_action(view(play(state, "3"))) == Pass()
    assert GAME.timeout_action(view(GAME.deal(deal()))) == Bid(0)
