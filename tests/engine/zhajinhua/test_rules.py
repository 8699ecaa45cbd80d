import pytest

from engine.cards import read_cards
from engine.game import Deal
from engine.refusal import Refusal
from engine.zhajinhua.actions import AllIn, Call, CallOn, Compare, Fold, Look, Raise, Show, StopCalling
from engine.zhajinhua.game import ZhaJinHua
from engine.zhajinhua.prices import prices

GAME = ZhaJinHua()
A, B, C, D = range(4)
ACES, KINGS, OTHER_KINGS, JUNK = "Ah As 9c", "Kh Ks 7c", "Kc Kd 7d", "Jh 8s 4c"


def dealt(*hands, stacks=None, ante=10, dealer=-1, **rules):
    """By default the last seat deals, so A starts."""
    stacks = stacks or (2000,) * len(hands)
    return GAME.deal(Deal((read_cards(" ".join(hands)),), rules, ante, stacks, dealer % len(hands)))


def after(state, *moves):
    """A move is `(seat, action)`, or an action by the seat whose turn it is."""
    for move in moves:
        state = GAME.apply(state, *(move if isinstance(move, tuple) else (state.turn, move)))
    return state


def refusal(state, move):
    with pytest.raises(Refusal) as refused:
        after(state, move)
    return refused.value.reason, refused.value.details


def chips(state):
    return [seat.chips for seat in GAME.outcome(state).seats]


def offers(state, seat):
    return prices(GAME.seat_view(state, seat))


def compared(state, seat):
    return dict(GAME.seat_view(state, seat).compared)


def test_the_worked_example():
    state = after(dealt(JUNK, KINGS, OTHER_KINGS), Call(), Look(), Call(), Raise(2))
    assert (state.public.pot, state.public.bet, state.public.round) == (80, 20, 2)
    state = after(state, Fold(), Compare(C))
    assert [event.price for event in state.public.events] == [10, 0, 20, 20, 0, 80]
    assert state.public.result.takings == (0, 0, 160)
    assert chips(state) == [-20, -110, 130]
    assert [seat.status for seat in state.public.seats] == ["folded", "beaten", "blind"]
    assert [seat.won for seat in GAME.outcome(state).seats] == [False, False, True]
    assert [seat.carry for seat in GAME.outcome(state).seats].index(True) == C


def test_play_starts_after_the_dealer_and_a_round_is_one_circuit():
    state, turns = dealt(ACES, KINGS, JUNK, dealer=A), []
    for action in (Fold(), Call(), Call(), Call(), Call()):
        turns.append((state.turn, state.public.round))
        state = after(state, action)
    assert turns == [(B, 1), (C, 1), (A, 1), (C, 2), (A, 2)]


def test_a_stack_is_at_most_400_antes():
    state = dealt(ACES, KINGS, stacks=(9000, 250))
    assert [seat.paid + seat.stack for seat in state.public.seats] == [4000, 250]


def test_looking_doubles_every_price():
    state = dealt(ACES, KINGS)
    blind = {Call(): 10, Raise(2): 20, Raise(5): 50, Raise(10): 100, Compare(B): 20, Fold(): 0}
    assert offers(state, A) == {Look(): 0, **blind}
    assert offers(after(state, Look()), A) == {action: 2 * price for action, price in blind.items()}


def test_looking_shows_the_cards_and_leaves_the_turn_running():
    state = dealt(ACES, KINGS)
    for seat, hand in ((A, ACES), (B, KINGS)):
        looked = after(state, (seat, Look()))
        assert GAME.seat_view(state, seat).hand == ()
        assert GAME.seat_view(looked, seat).hand == read_cards(hand)
        assert (looked.turn, looked.turn_number) == (state.turn, state.turn_number)
        assert offers(looked, 1 - seat) == offers(state, 1 - seat)
        assert refusal(looked, (seat, Look())) == ("already_looked", {})


def test_out_of_turn_a_player_may_only_look_or_fold():
    state = dealt(ACES, KINGS, JUNK)
    assert offers(state, C) == {Look(): 0, Fold(): 0}
    assert refusal(state, (C, Call())) == ("not_your_turn", {"turn": A})
    folded = after(state, (B, Fold()))
    assert (folded.turn, folded.turn_number) == (A, state.turn_number)
    assert after(folded, Call()).turn == C


def test_a_player_who_is_out_does_nothing_and_stays_blind_until_the_end():
    state = after(dealt(ACES, KINGS, JUNK), Fold())
    assert [GAME.still_in(state, seat) for seat in (A, B, C)] == [False, True, True]
    assert refusal(state, (A, Look())) == ("not_in_hand", {})
    assert GAME.seat_view(state, A).hand == ()
    assert GAME.seat_view(after(state, Fold()), A).hand == read_cards(ACES)


def test_leaving_and_timing_out_fold():
    state = dealt(ACES, KINGS)
    assert GAME.timeout_action(GAME.seat_view(state, A)) == Fold()
    assert GAME.autopilot is None


def test_the_last_player_left_wins_without_showing():
    state = after(dealt(JUNK, ACES), (B, Fold()))
    assert chips(state) == [10, -10]
    assert state.public.result.shown == ((), ())
    assert compared(state, A) == compared(state, B) == {}


def test_a_raise_goes_up_to_one_of_the_three_bets():
    state = after(dealt(ACES, KINGS), Raise(5))
    assert refusal(state, Raise(5)) == refusal(state, Raise(2)) == ("raise_too_low", {"bet": 50})
    assert refusal(state, Raise(7)) == ("unknown_action", {})


def test_a_seen_player_with_30_chips_cannot_raise_to_20():
    state = after(dealt(ACES, KINGS, stacks=(40, 2000)), Look())
    assert refusal(state, Raise(2)) == ("cannot_afford", {"price": 40, "stack": 30})


def test_compare_waits_for_round_two_or_two_players():
    state = dealt(ACES, KINGS, JUNK)
    assert refusal(state, Compare(B)) == ("compare_too_early", {"round": 2})
    assert Compare(B) in offers(after(state, (C, Fold())), A)
    assert Compare(B) in offers(after(state, Call(), Call(), Call()), A)


@pytest.mark.parametrize("defender", [A, C, 5, -1])
def test_compare_needs_a_live_opponent(defender):
    state = after(dealt(ACES, KINGS, JUNK), (C, Fold()))
    assert refusal(state, Compare(defender)) == ("no_such_opponent", {})


@pytest.mark.parametrize(("rule", "won"), [("trips", True), ("aces", False), ("off", False)])
def test_the_two_three_five_house_rule_reaches_every_comparison(rule, won):
    hands, rules = ("2s 3h 5s", "4h 4c 4d"), {"two_three_five": rule, "rounds": 5}
    for state in (
        after(dealt(*hands, **rules), Compare(B)),
        after(dealt(*hands, stacks=(10, 2000), **rules), AllIn()),
        after(dealt(*hands, **rules), *[Call()] * 10),
    ):
        assert GAME.outcome(state).seats[A].won == won


def test_compared_hands_show_only_at_the_end_and_only_to_each_other():
    state = after(dealt(ACES, KINGS, JUNK), Call(), Call(), Call(), Compare(B))
    assert (state.turn, state.public.events[-1].won) == (C, True)
    assert compared(state, A) == compared(state, B) == {}
    state = after(state, (A, Fold()))
    assert compared(state, A) == {B: read_cards(KINGS)}
    assert compared(state, B) == {A: read_cards(ACES)}
    assert compared(state, C) == {}
    assert state.public.result.shown == ((), (), ())


def test_a_stack_too_small_to_call_is_offered_all_in_or_fold():
    state = dealt(ACES, KINGS, stacks=(25, 2000))
    assert refusal(state, AllIn()) == ("can_still_call", {"price": 10, "stack": 15})
    state = after(state, Look())
    assert offers(state, A) == {AllIn(): 15, Fold(): 0}
    assert chips(after(state, AllIn())) == [10, -10]
    assert chips(after(state, Fold())) == [-10, 10]


def test_a_winning_all_in_takes_at_most_twice_its_own_from_each():
    state = dealt(JUNK, KINGS, OTHER_KINGS, ACES, stacks=(2000, 2000, 2000, 35))
    state = after(state, Raise(10), Call(), Fold(), (A, Fold()), AllIn())
    assert chips(state) == [-70, -70, -10, 150]
    assert state.public.result.takings == (40, 40, 0, 185)
    assert state.public.result.shown == ((),) * 4
    assert [list(compared(state, seat)) for seat in range(4)] == [[], [D], [], [B]]


def test_an_all_in_that_ties_one_opponent_is_out_and_play_goes_on():
    state = after(dealt(KINGS, OTHER_KINGS, JUNK, stacks=(10, 2000, 2000)), AllIn())
    assert (state.turn, state.public.live) == (B, (B, C))
    state = after(state, Fold())
    assert chips(state) == [-10, -10, 20]
    assert [list(compared(state, seat)) for seat in range(3)] == [[B, C], [A], [A]]


@pytest.mark.parametrize(("rules", "rounds"), [({}, 10), ({"rounds": 5}, 5), ({"rounds": 30}, 30)])
def test_the_round_cap_brings_a_showdown_of_live_hands(rules, rounds):
    state = after(dealt(ACES, KINGS, JUNK, **rules), Fold(), *[Call()] * (2 * rounds - 1))
    assert (state.turn, state.public.round) == (C, rounds)
    state = after(state, Call())
    assert state.public.result.shown == ((), read_cards(KINGS), read_cards(JUNK))
    assert chips(state) == [-10, 20 + 10 * rounds, -10 - 10 * rounds]


@pytest.mark.parametrize(("dealer", "takings"), [(C, (7, 6, 0)), (A, (6, 7, 0))])
def test_equal_hands_split_and_the_earliest_gets_the_odd_chip(dealer, takings):
    state = dealt(KINGS, OTHER_KINGS, JUNK, ante=1, dealer=dealer, rounds=5)
    state = after(state, (C, Fold()), *[Call()] * 10)
    assert state.public.result.takings == takings
    assert [seat.carry for seat in GAME.outcome(state).seats].index(True) == takings.index(7)


TRIPS, RUN, OTHER_RUN = "Qh Qs Qc", "4h 5h 6h", "4s 5s 6s"


@pytest.mark.parametrize(
    ("hand", "bonus", "results"),
    [
        (TRIPS, True, [180, -110, -70]),
        (RUN, True, [120, -60, -60]),
        (ACES, True, [20, -10, -10]),
        (TRIPS, False, [20, -10, -10]),
    ],
)
def test_a_bonus_is_paid_by_those_who_folded_as_far_as_their_stack_goes(hand, bonus, results):
    state = after(dealt(hand, KINGS, JUNK, stacks=(2000, 2000, 70), bonus=bonus), (B, Fold()), (C, Fold()))
    assert chips(state) == results
    assert state.public.result.shown == (state.hands[A] if results[A] > 20 else (), (), ())


def test_only_a_winner_gets_a_bonus_and_equal_winners_share_what_there_is():
    assert chips(after(dealt(TRIPS, JUNK, bonus=True), Fold())) == [-10, 10]
    state = after(dealt(RUN, OTHER_RUN, JUNK, stacks=(2000, 2000, 85), bonus=True, rounds=5), (C, Fold()))
    assert chips(after(state, *[Call()] * 10)) == [5 + 38, 5 + 37, -85]


def test_a_winner_who_was_not_called_may_show_once_and_nobody_else_may():
    state = after(dealt(JUNK, ACES), Raise(2), Fold())
    shown = after(state, (A, Show()))
    assert shown.public.result.shown == (state.hands[A], ()) and GAME.outcome(shown) == GAME.outcome(state)
    called = after(dealt(ACES, JUNK), Compare(B))
    for end, seat in (state, B), (shown, A), (called, A), (called, B):
        assert refusal(end, (seat, Show()))[0] == "hand_over"
    assert refusal(dealt(JUNK, ACES), Show())[0] == "unknown_action"


def ordered(state, seat=A):
    return GAME.standing_move(GAME.seat_view(state, seat))


def test_an_order_to_call_looks_like_a_call_and_its_calls_leave_the_decision_alone():
    state = after(dealt(JUNK, ACES), CallOn(), Call())
    assert state.public == after(dealt(JUNK, ACES), Call(), Call()).public
    assert (ordered(state), ordered(state, B)) == (Call(), None)
    later = after(state, Call(), Call())
    assert ordered(later) == Call() and later.decision(A) == state.decision(A) == 1
    assert refusal(state, (B, CallOn()))[0] == "not_your_turn"


@pytest.mark.parametrize("move", [(B, Raise(2)), (A, Look()), (A, StopCalling())])
def test_an_order_to_call_ends_for_good_with_a_higher_price_or_when_it_is_stopped(move):
    state = after(dealt(JUNK, ACES), CallOn(), move)
    state = state if state.turn == A else after(state, Call())
    later = after(state, Call(), Call())
    assert ordered(state) is ordered(later) is None and later.decision(A) > state.decision(A)
    assert refusal(later, StopCalling())[0] == "not_calling"


def test_an_order_to_call_never_goes_all_in():
    assert ordered(after(dealt(JUNK, ACES, stacks=(25, 2000)), CallOn(), Call())) is None
