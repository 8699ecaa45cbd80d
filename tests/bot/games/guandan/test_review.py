from random import Random

import pytest

from bot.games.guandan.review import GuandanCoach
from engine.cards import read_cards
from engine.game import Deal
from engine.guandan.actions import Pass, judge
from engine.guandan.review import Fault, Mistake, review, why
from tests.engine.guandan.staging import GAME, play, table
from tools.testing.deals import play_hand, random_decks
from tools.testing.guandan_panels import NAMES


def turns_of(choose, seed):
    """Those of seat 0, among `hard` computers, and its view of the end."""
    rng, turns = Random(seed), []

    def pick(state):
        view = state.seen_from(seat := state.public.turn)
        action = GAME.computers.choose(view, "hard", rng) if seat else choose(view, rng)
        turns.extend([] if seat else [(view, action)])
        return seat, action

    hand = play_hand(GAME, Deal(random_decks(GAME, rng), {}, 10, (30,) * 4, 0), pick)
    return turns, hand.states[-1].seen_from(0)


def test_reckless_play_is_faulted_far_more_than_good_play_and_autopilots_never():
    reckless = [turns_of(lambda view, rng: rng.choice(GAME.legal_actions(view)), seed) for seed in range(3)]
    good = [turns_of(lambda view, rng: GAME.computers.choose(view, "hard", rng), seed) for seed in range(3)]
    found = [review(*hand) for hand in reckless]

    assert sum(len(each.mistakes) for each in found) >= 3 + 2 * sum(len(review(*h).mistakes) for h in good)
    worst = max(found, key=lambda each: len(each.mistakes))
    verdict, *told = GuandanCoach().sections(NAMES, worst)
    assert "cost you most" in verdict and all("❌" in words and "💡" in words for words in told)
    assert GuandanCoach().describe(worst).count("❌") == len(told)

    turns, end = reckless[found.index(worst)]
    unattended = review([(view, None) for view, _action in turns], end)
    assert (unattended.mistakes, unattended.chances) == ([], worst.chances) and unattended.not_their_own


HAND = "3s 4d 5c 6s 7d 9s 9h 9c 9d Ks As 5h"


@pytest.mark.parametrize(
    ("before", "played", "better", "fault"),
    [
        (["p", "8c", "p"], "As", "p", Fault.OVERTOOK_PARTNER),
        (["p", "8c", "p"], "p", "Ks", Fault.LEFT_IT_TO_PARTNER),
        (["p", "p", "8d"], "9s 9h 9c 9d", "Ks", Fault.WASTED_BOMB),
        (["p", "p", "8d"], "p", "9s 9h 9c 9d", Fault.SAT_ON_BOMB),
        (["p", "p", "8d"], "p", "Ks", Fault.GAVE_UP_LEAD),
        (["p", "p", "8d"], "As", "Ks", Fault.SPENT_HIGH_CARDS),
        (["p", "p", "8d"], "5h", "Ks", Fault.SPENT_WILD_CARD),
        (["p", "p", "8d"], "As", "p", Fault.SHOULD_HAVE_WAITED),
        (["p", "p", "p"], "9s 9h", "Ks", Fault.LET_ENEMY_OUT),
        (["p", "p", "p"], "Ks", "3s 4d 5c 6s 7d", Fault.DID_NOT_FEED_PARTNER),
        (["p", "p", "p"], "9s 9h 9c", "Ks", Fault.BROKE_UP),
    ],
)
def test_a_mistake_is_put_down_to_the_rule_of_thumb_that_it_broke(before, played, better, fault):
    state = play(table(f"2s {HAND}", "Qs Qh", "8c Js Jh Jd 2c", "8d Ts Th Tc Td 2h 2d"), "2s", *before)
    view = state.seen_from(0)
    moves = [Pass() if text == "p" else judge(view.public, read_cards(text))[0] for text in (played, better)]

    assert why(Mistake(1, view, *moves, (0.6, 0.4))).fault is fault
