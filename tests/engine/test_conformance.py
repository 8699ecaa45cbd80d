"""What every game owes to the tables, checked through the protocol alone."""

import json
import pickle
import re
from copy import deepcopy
from dataclasses import replace
from itertools import islice, pairwise, product
from random import Random

import pytest

from engine.game import replay
from engine.games import GAMES
from engine.refusal import Refusal
from engine.shuffle import Chance
from tools.testing.deals import play_hand, random_deal, random_hand

# What the protocol cannot say of a game: what a move costs, and which moves cost nothing.
PRICE = {
    "doudizhu": lambda before, after: (
        after.bid,
        after.bomb_doublings,
        () if before.doubling_in_secret else after.doubles,
    ),
    "zhajinhua": lambda before, after: after.pot - before.pot,
    "guandan": lambda before, after: after.score and after.score.chips,
}
STAKES_NOTHING = {
    "doudizhu": "bid 0|no double|pass|play .+",
    "zhajinhua": "fold",
    "guandan": "give .+|pass|play .+",
}


def legal(game, state, seat):
    return game.legal_actions(game.seat_view(state, seat))


def steps(hands):
    """Every `(hand, seat that moved, state before, state after)`."""
    for hand in hands:
        for (seat, _), (before, after) in zip(hand.log, pairwise(hand.states), strict=True):
            yield hand, seat, before, after


def moments(hands, count):
    """A sample of `(state, seat)`, in and out of turn."""
    everything = [(state, seat) for hand in hands for state in hand.states for seat in hand.seats]
    return Random(0).sample(everything, count)


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="module")
def hands(game):
    rng = Random(game.name)
    if not game.ends_matches:
        return [random_hand(game, rng) for _ in range(60)]
    # Those are long hands, and each starts from what the one before left.
    hands, carry = [], [None] * min(game.seats)
    for salt in range(12):
        deal = random_deal(game, rng)
        given = game.prepare(Chance("seed", salt), deal.rules, carry).given
        hands.append(random_hand(game, rng, replace(deal, rules=deal.rules | given)))
        carry = [result.carry for result in game.outcome(hands[-1].states[-1]).seats]
    return hands


def first_of_a_match(game, deal):
    """Later hands can start with something that the rules show of the cards."""
    return replace(deal, rules={rule.name: deal.rules[rule.name] for rule in game.house_rules})


def test_a_game_describes_itself_consistently(game):
    assert GAMES[game.name] is game
    assert len({game.deck.count(card) for card in game.deck}) == 1
    assert min(game.seats) >= 2
    assert game.computers.default_level in game.computers.levels
    assert all(rule.default in rule.allowed for rule in game.house_rules)


def test_house_rules_mean_one_thing_across_games():
    names = [rule.name for game in GAMES.values() for rule in game.house_rules]
    assert len(set(names)) == len(names)


def test_missing_rules_take_their_defaults_and_foreign_ones_are_ignored(game, hands):
    defaults = {rule.name: rule.default for rule in game.house_rules}
    bare, full = (game.deal(replace(hands[0].deal, rules=rules)) for rules in ({"foreign": 1}, defaults))
    assert game.public_view(bare) == game.public_view(full)
    assert game.most_at_risk({"foreign": 1}, 10) == game.most_at_risk(defaults, 10)


def test_there_is_an_outcome_exactly_when_nobody_is_waited_for(game, hands):
    for hand in hands:
        assert not game.stalled(hand.states[0])
        assert all((game.outcome(state) is None) == bool(state.waiting) for state in hand.states)
        assert all(legal(game, state, seat) for state in hand.states for seat in state.waiting)


def test_chips_are_conserved_and_nobody_loses_more_than_was_held(game, hands):
    for hand in hands:
        outcome = game.outcome(hand.states[-1])
        assert sum(result.chips for result in outcome.seats) == 0
        for result, held in zip(outcome.seats, hand.deal.stacks, strict=True):
            assert type(result.chips) is int
            assert result.chips >= (0 if result.won else -held)
        assert any(result.won for result in outcome.seats)


def test_a_deal_is_prepared_from_the_seed_and_whatever_was_carried_over(game, hands):
    for salt, hand in enumerate(hands):
        carried = json.loads(json.dumps([result.carry for result in game.outcome(hand.states[-1]).seats]))
        for carry in (carried, carried[::-1], [None] * len(carried)):
            setup, again, other = (
                game.prepare(Chance(seed, salt), hand.deal.rules, carry) for seed in ("one", "one", "two")
            )
            assert setup == again and setup.decks != other.decks
            assert setup.opener in hand.seats
            assert all(sorted(deck) == sorted(game.deck) for deck in setup.decks)


def test_teams_win_together_and_a_lone_hand_ends_its_match(game, hands):
    for hand in hands:
        outcome = game.outcome(hand.states[-1])
        assert all(len({outcome.seats[seat].won for seat in team}) == 1 for team in game.teams)
        assert outcome.match_winners in ((), *game.teams)
        if game.ends_matches and game.lone_hand.items() <= hand.deal.rules.items():
            assert outcome.match_winners


def test_at_a_new_table_anybody_may_open(game):
    for players in game.seats:
        openers = {game.prepare(Chance("seed", salt), {}, [None] * players).opener for salt in range(40)}
        assert openers == set(range(players))


def test_a_log_replays_to_the_same_states(game, hands):
    for hand in hands:
        assert replay(game, hand.deal, hand.log) == hand.states


def test_the_turn_number_rises_when_somebody_new_is_waited_for_and_never_out_of_turn(game, hands):
    for _, seat, before, after in steps(hands):
        assert after.turn_number >= before.turn_number
        if after.waiting - before.waiting:
            assert after.turn_number > before.turn_number
        elif after.waiting and seat not in before.waiting:
            assert after.turn_number == before.turn_number


def test_another_seats_move_never_changes_a_decision(game, hands):
    for hand, mover, before, after in steps(hands):
        assert all(after.decision(seat) == before.decision(seat) for seat in hand.seats if seat != mover)


def test_a_decision_is_never_reused_for_another_turn(game, hands):
    for hand in hands:
        for seat in hand.seats:
            decisions = [state.decision(seat) for state in hand.states]
            assert decisions == sorted(decisions)
            turns = {}
            for state, decision in zip(hand.states, decisions, strict=True):
                if seat in state.waiting:
                    assert turns.setdefault(decision, state.turn_number) == state.turn_number


def test_a_move_keeps_its_price_for_as_long_as_its_decision_stands(game, hands):
    for hand in hands:
        prices = {}
        for state, seat in product(hand.states, hand.seats):
            for action in islice(legal(game, state, seat), 12):
                price = PRICE[game.name](
                    game.public_view(state), game.public_view(game.apply(state, seat, action))
                )
                offer = seat, state.decision(seat), game.write_action(action)
                assert prices.setdefault(offer, price) == price


def test_every_offered_action_is_accepted_and_leaves_the_old_state_alone(game, hands):
    for state, seat in moments(hands, 400):
        before = deepcopy(state)
        for action in legal(game, state, seat):
            assert game.apply(state, seat, action) != state
        assert state == before


def test_an_action_from_another_moment_is_refused_or_does_what_an_offered_one_does(game, hands):
    rng, refused = Random(0), 0
    texts = sorted({text for hand in hands for _, text in hand.log})
    common = [text for hand in hands for _, text in hand.log]
    for state, seat in moments(hands, 400):
        offered = legal(game, state, seat)
        for text in (*rng.sample(texts, 5), *rng.sample(common, 10)):
            try:
                after = game.apply(state, seat, game.read_action(text))
            except Refusal as refusal:
                assert game.read_action(text) not in offered
                assert refusal.reason.isidentifier()
                refused += 1
            else:
                # The offer may have picked other suits, so match it by its effect on the turn.
                effects = {game.apply(state, seat, action).waiting for action in offered}
                assert after.waiting in effects
    assert refused > 1000


def test_a_seat_that_is_out_stays_out_and_cannot_act(game, hands):
    for hand in hands:
        for seat in hand.seats:
            part = [game.still_in(state, seat) for state in hand.states]
            assert part[0]
            assert part == sorted(part, reverse=True)
    for state, seat in moments(hands, 400):
        assert game.still_in(state, seat) or (seat not in state.waiting and not legal(game, state, seat))


def test_a_finished_hand_takes_no_action(game, hands):
    for hand in hands:
        end = hand.states[-1]
        for seat in hand.seats:
            view = game.seat_view(end, seat)
            assert not game.legal_actions(view)
            assert game.forced_pass(view) is None
            with pytest.raises(Refusal, match="hand_over"):
                game.apply(end, seat, game.read_action(hand.log[-1][1]))


def test_actions_fit_in_a_button_and_read_back(game, hands):
    for state, seat in moments(hands, 400):
        for action in legal(game, state, seat):
            text = game.write_action(action)
            assert 0 < len(text) <= 60
            assert text.isascii()
            assert ":" not in text
            assert game.read_action(text) == action


def test_other_text_is_an_unknown_action(game, hands):
    damaged = [form for _, text in hands[0].log for form in (text + "!", "?" + text, text + "\0")]
    for text in ("", " ", "nonsense", "对3", "9" * 5000, *damaged):
        with pytest.raises(Refusal, match="unknown_action"):
            game.read_action(text)


def test_the_clock_can_always_end_a_turn(game, hands):
    for _, _, state, _ in steps(hands):
        for seat in state.waiting:
            after = game.apply(state, seat, game.timeout_action(game.seat_view(state, seat)))
            assert seat not in after.waiting or after.turn_number > state.turn_number


def test_nothing_is_staked_for_somebody_who_is_absent(game, hands):
    """Neither the clock nor autopilot bids, doubles, opens a hand or bets."""
    for _, _, state, _ in steps(hands[: len(hands) // 3]):
        for seat in state.waiting:
            view = game.seat_view(state, seat)
            for stand_in in filter(None, (game.timeout_action, game.autopilot)):
                action = stand_in(view)
                game.apply(state, seat, action)
                assert re.fullmatch(STAKES_NOTHING[game.name], game.write_action(action))


def test_time_outs_alone_finish_a_hand(game, hands):
    def time_out(state):
        seat = min(state.waiting)
        return seat, game.timeout_action(game.seat_view(state, seat))

    for hand in hands[: len(hands) // 6]:
        assert game.outcome(play_hand(game, hand.deal, time_out).states[-1])


def test_forced_passes_and_leaving_are_legal(game, hands):
    for state, seat in moments(hands, 400):
        view, offered = game.seat_view(state, seat), list(legal(game, state, seat))
        if (forced := game.forced_pass(view)) is not None:
            assert seat in state.waiting and offered == [forced]
        if seat in state.waiting or (not game.autopilot and offered):
            game.apply(state, seat, (game.autopilot or game.timeout_action)(view))


def test_a_fresh_deal_shows_the_table_nothing_of_the_cards(game, hands):
    for hand, other in zip(hands, reversed(hands), strict=True):
        deal = first_of_a_match(game, hand.deal)
        state, twin = game.deal(deal), game.deal(replace(deal, decks=other.deal.decks))
        assert pickle.dumps(game.public_view(twin)) == pickle.dumps(game.public_view(state))


def test_a_card_changes_the_first_view_of_one_seat_at_most(game, hands):
    """Swapping two cards touches two hands, so with three seats or more somebody notices nothing."""
    rng = Random(0)
    for hand in hands:
        deck = list(hand.deal.decks[0])
        first, second = rng.sample(range(len(deck)), 2)
        deck[first], deck[second] = deck[second], deck[first]
        deal = first_of_a_match(game, hand.deal)
        state, twin = game.deal(deal), game.deal(replace(deal, decks=(tuple(deck), *deal.decks[1:])))
        assert sum(game.seat_view(twin, n) != game.seat_view(state, n) for n in hand.seats) <= 2


def test_views_are_values_with_no_path_to_the_state(game, hands):
    for state, seat in moments(hands, 50):
        for view in (game.public_view(state), game.seat_view(state, seat)):
            assert hash(deepcopy(view)) == hash(view)
            assert not reaches(view, type(state))


def reaches(value, kind):
    if isinstance(value, kind):
        return True
    parts = value if isinstance(value, tuple) else ()
    fields = (getattr(value, name) for name in getattr(value, "__dataclass_fields__", ()))
    return any(reaches(part, kind) for part in (*parts, *fields))


def test_only_practice_levels_see_more_than_the_seat(game, hands):
    for state, seat in moments(hands, 50):
        for cost, level in enumerate(game.computers.levels.values()):
            if not level.practice or cost == 0:
                given, own = game.computers.view_for(state, seat, level.name), game.seat_view(state, seat)
                assert (type(given), given) == (type(own), own)


def test_the_cheapest_and_the_default_computer_play_legally_and_repeatably(game, hands):
    def computers(deal, level):
        rng = Random(0)

        def choose(state):
            seat = min(state.waiting)
            return seat, game.computers.choose(game.computers.view_for(state, seat, level), level, rng, 0.01)

        return play_hand(game, deal, choose).log

    for level in {next(iter(game.computers.levels)), game.computers.default_level}:
        for hand in hands[: len(hands) // 6]:
            assert computers(hand.deal, level) == computers(hand.deal, level)
