import pickle
from random import Random

import pytest

from engine.cards import read_cards, write_cards
from engine.game import Deal
from engine.guandan import computer
from engine.guandan.actions import Pass, givable
from engine.guandan.cards import LEVELS, in_hand_order
from engine.guandan.match import SEATS, Standing, match_winners
from engine.guandan.plays import Play, Shape
from engine.guandan.view import Gift
from engine.refusal import Refusal
from engine.shuffle import Chance
from tests.engine.guandan.staging import GAME, deal, give, play, table
from tools.testing.deals import random_hand


def gifts(*each):
    return tuple(Gift(giver, taker, *read_cards(card)) for giver, taker, card in each)


def may_give(state, seat):
    return write_cards(givable(GAME.seat_view(state, seat)))


def test_who_has_passed_may_play_later_in_the_trick():
    state = play(table("3s 2s", "9s 2c", "4s 2d", "6s 2h"), "3s", "p", "4s", "p", "p", "9s", "p", "p", "p")
    assert (state.public.turn, state.public.to_beat, state.public.partners_lead) == (1, None, False)
    with pytest.raises(Refusal, match="must_lead"):
        GAME.apply(state, 1, Pass())


def test_the_partner_leads_for_whoever_went_out_once_all_have_passed():
    state = play(table("As", "3s 4s", "6s 7s", "8s 9s"), "As", "p", "p")
    assert (state.public.turn, state.public.over.rank) == (3, "A")
    state = play(state, "p")
    assert (state.public.turn, state.public.to_beat, state.public.partners_lead) == (2, None, True)


def test_seats_that_are_out_are_skipped():
    state = play(table("3s", "As", "6s 7s", "8s 9s"), "3s", "As", "p", "p")
    assert (state.public.turn, state.public.partners_lead) == (3, True)
    assert play(state, "8s").public.turn == 2


@pytest.mark.parametrize(
    ("hands", "moves", "order", "levels"),
    [
        (("3s", "2s 2c", "4s", "2d 2h"), "3s p 4s", (0, 2), "85"),
        (("3s", "4s", "6s", "2d 2h"), "3s 4s 6s", (0, 1, 2), "75"),
        (("3s", "4s", "2d 2h", "6s"), "3s 4s p 6s", (0, 1, 3), "65"),
    ],
)
def test_the_first_team_goes_up_by_its_partners_place_and_is_paid_as_much(hands, moves, order, levels):
    state = play(table(*hands), *moves.split())
    outcome, won = GAME.outcome(state), 10 * (int(levels[0]) - 5)
    assert (state.public.out, state.public.score.standing) == (order, Standing(levels, order, 1))
    assert [seat.chips for seat in outcome.seats] == [won, -won, won, -won]
    assert [seat.won for seat in outcome.seats] == [True, False, True, False]


def test_a_hand_is_rated_by_team_and_by_levels_against_the_cards_at_the_first_lead(monkeypatch):
    appraised = []
    monkeypatch.setattr(computer, "appraise", lambda *position: appraised.append(position) or 1.0)
    for hand in match("four", Random(1)):
        start, end = next(state for state in hand.states if state.public.turn is not None), hand.states[-1]
        first, second = GAME.computers.contests(end)
        assert appraised[-1] == ([*start.hands], start.public.level, start.public.turn)
        assert (first.side, first.rivals) == (second.rivals, second.side) == ((0, 2), (1, 3))
        assert (first.score, second.score) == (end.public.out[0] in (0, 2), end.public.out[0] in (1, 3))
        assert first.weight == second.weight == end.public.score.gained / 2
        assert first.par == -second.par > 0
        assert first.traits == {name: -value for name, value in second.traits.items()}


def test_a_play_is_refused_with_the_cause():
    state = play(table("9s 9c", "3s 3c Ks 5h Qd Qh"), "9s 9c")
    for cards, reason in [
        ("3s 3c", "too_low"),
        ("Ks", "wrong_shape"),
        ("3s Ks", "not_a_play"),
        ("Ks Ks", "cards_not_held"),
    ]:
        with pytest.raises(Refusal, match=reason):
            play(state, cards)
    with pytest.raises(Refusal, match="unknown_action"):
        GAME.apply(state, 1, Play(read_cards("Qd Qh"), Shape.PAIR, "A"))


@pytest.mark.parametrize(("order", "payer"), [("012", 3), ("013", 2)])
def test_the_last_pays_the_first_their_highest_card_but_a_wild_one_and_leads(order, payer):
    hands = ["2s 5s 5s Td Js", "B B R R", "", ""]
    hands[payer] = "5h 5c 5d 5d As"
    state = deal(*hands, order=order)
    assert (state.waiting, may_give(state, payer)) == ({payer}, "5c 5d")
    with pytest.raises(Refusal, match="bad_tribute"):
        give(state, payer, "5h")

    state = give(state, payer, "5d")
    assert (state.waiting, state.public.counts[0], state.public.counts[payer]) == ({0}, 28, 26)
    for card in "5s", "Js":
        with pytest.raises(Refusal, match="bad_return"):
            give(state, 0, card)

    public = give(state, 0, "Td").public
    assert (public.tributes, public.returns) == (gifts((payer, 0, "5d")), gifts((0, payer, "Td")))
    assert (public.turn, public.counts) == (payer, (27,) * 4)


def test_with_no_low_card_the_lowest_is_given_back():
    high = " ".join(rank + suit for rank in "QKA" for suit in "hscd" * 2) + " 5s 5s 5c"
    assert may_give(give(deal(high, "R R", "", "B", order="012"), 3, "B"), 0) == "Qh Qs Qc Qd"


@pytest.mark.parametrize(("next_pays", "other_pays", "leader"), [("B", "R", 3), ("R", "B", 1), ("B", "B", 1)])
def test_two_losers_pay_at_once_and_the_first_takes_the_higher_card(next_pays, other_pays, leader):
    spare = "R R" if next_pays == other_pays else "B R"
    state = deal(f"3s {spare}", next_pays, "4s", other_pays, order="02")
    cards = {1: next_pays, 3: other_pays}
    assert state.waiting == {1, 3}

    state = give(state, 3, other_pays)
    assert (state.waiting, state.public.tributes) == ({1}, ())
    with pytest.raises(Refusal, match="already_chosen"):
        give(state, 3, other_pays)

    public = give(give(give(state, 1, next_pays), 2, "4s"), 0, "3s").public
    assert public.tributes == gifts((leader, 0, cards[leader]), (4 - leader, 2, cards[4 - leader]))
    assert (public.returns, public.turn) == (gifts((0, leader, "3s"), (2, 4 - leader, "4s")), leader)


@pytest.mark.parametrize(
    ("second", "fourth", "order", "refused"),
    [("R", "R", "20", True), ("R R", "", "20", True), ("", "R R", "210", True), ("R", "R", "210", False)],
)
def test_both_big_jokers_refuse_tribute_and_the_first_leads(second, fourth, order, refused):
    public = deal("", second, "", fourth, order=order).public
    assert (public.refused, public.turn) == (refused, 2 if refused else None)


@pytest.mark.parametrize(
    ("length", "before", "order", "winners"),
    [
        ("one", Standing("AA"), (1, 0, 2), 1),
        ("four", Standing("82", (0, 2), 2), (0, 2), None),
        ("four", Standing("J2", (0, 2), 3), (1, 3), 0),
        ("four", Standing("54", (0, 2), 3), (1, 0, 2), 1),
        ("ace", Standing("K2", (0, 2), 9), (0, 2), None),
        ("ace", Standing("A2", (0, 2), 9), (0, 1, 2), 0),
        ("ace", Standing("A2", (0, 2), 9), (0, 1, 3), None),
        ("ace", Standing("A5", (1, 3), 9), (0, 2), None),
        ("ace", Standing("AA", (1, 3), 9), (0, 2), None),
    ],
)
def test_who_wins_a_match(length, before, order, winners):
    assert match_winners(length, before, order) == winners


def match(length, rng):
    """Each hand of it, dealt as a table deals them."""
    carry, rules = [None] * 4, {"length": length}
    while True:
        setup = GAME.prepare(Chance("seed", rng.getrandbits(32)), rules, carry)
        hand = random_hand(GAME, rng, Deal(setup.decks, rules | setup.given, 10, (30,) * 4, setup.opener))
        yield hand
        outcome = GAME.outcome(hand.states[-1])
        if outcome.match_winners:
            return
        carry = [seat.carry for seat in outcome.seats]


def test_a_match_starts_at_two_and_goes_on_at_the_winners_level():
    assert len([*match("four", Random(1))]) == 4
    ends = [hand.states[-1].public for hand in match("ace", Random(1))]
    assert [end.level for end in ends] == ["2"] + [
        end.score.standing.levels[end.score.winners] for end in ends[:-1]
    ]
    assert ends[-1].level == "A"
    assert all(end.payers for end in ends[1:]) and not ends[0].payers


def test_one_hand_is_played_at_any_level_with_no_tribute():
    carried = [Standing("55", (0, 2), 1).written()] * 4
    standings = {
        Standing.read(GAME.prepare(Chance("seed", salt), GAME.lone_hand, carried).given) for salt in range(80)
    }
    assert standings == {Standing(level * 2) for level in LEVELS}


def test_no_view_changes_when_the_cards_that_it_may_not_see_do():
    """Partners included, those who are out, and a gift that waits for the other."""
    rng, sealed = Random(2), 0
    for state in (
        state for hand in match("ace", rng) for state in hand.states[:-1][:5] + hand.states[5:-1:30]
    ):
        for seat in SEATS:
            hidden = [card for other in SEATS if other != seat for card in state.hands[other]]
            rng.shuffle(hidden)
            hands = tuple(
                hand if other == seat else in_hand_order([hidden.pop() for _ in hand], state.public.level)
                for other, hand in enumerate(state.hands)
            )
            chosen = tuple(
                card and (card if at == seat else hands[at][0]) for at, card in enumerate(state.chosen)
            )
            twin, sealed = state._replace(hands=hands, chosen=chosen), sealed + (chosen != state.chosen)
            assert pickle.dumps(GAME.seat_view(twin, seat)) == pickle.dumps(GAME.seat_view(state, seat))
            for level in GAME.computers.levels:
                assert GAME.computers.view_for(twin, seat, level) == GAME.seat_view(state, seat)
    assert sealed


def test_the_public_view_tells_nothing_of_cards_that_were_neither_played_nor_given():
    """It is all that a watcher gets, and all that a player gets beside their own hand."""

    def seen(*kept):
        state = deal(f"3s B {kept[0]}", f"R {kept[1]}", f"4s R {kept[2]}", f"B {kept[3]}", order="02")
        views = [state.public]
        for seat, card in (3, "B"), (1, "R"), (0, "3s"), (2, "4s"):
            views.append((state := give(state, seat, card)).public)
        return [*views, play(state, "3s", "R", "p", "p", "p").public]

    assert seen("As", "Ac", "Ad", "Ah") == seen("Ad", "Ah", "As", "Ac")


def test_a_card_that_waits_for_the_other_givers_is_known_only_to_its_own():
    state = deal("B B R R", "As Ad", "", "Ac", order="02")
    one, other = give(state, 1, "As"), give(state, 1, "Ad")
    assert [GAME.seat_view(one, seat) == GAME.seat_view(other, seat) for seat in SEATS] == [
        True,
        False,
        True,
        True,
    ]
