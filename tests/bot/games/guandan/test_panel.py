"""The panel by itself: every play can be reached, and it keeps to Discord's limits and a phone's screen."""

import re
from collections import Counter
from itertools import chain
from random import Random

import pytest

from bot.games.guandan.panel import BY_PLAN
from bot.games.guandan.result import summary
from bot.games.guandan.table import trick
from bot.games.guandan.words import as_held
from bot.messages.images.wild import WILD_FACES
from engine.cards import read_cards
from engine.guandan.actions import Give, Pass, givable, judge, legal_actions
from engine.guandan.advice.hints import plays_by_shape
from engine.guandan.cards import RANK_OF, WILD_CARD
from engine.guandan.plays import Play
from engine.refusal import Refusal
from tests.engine.guandan.staging import GAME, deal, give, play, table
from tools.testing.deals import random_hand
from tools.testing.guandan_panels import NAMES, Panel, leading_with, rich_hand

# What the table adds: a container, four texts, a divider, and a row of three buttons.
ROOM = 40 - 10


@pytest.fixture(scope="module")
def turns():
    rng = Random(5)
    states = [state for _ in range(2) for state in random_hand(GAME, rng).states[:-1:4]]
    views = [GAME.seat_view(state, state.public.turn) for state in states]
    return [*views, *(rich_hand(rng) for _ in range(8))]


def pick(panel, cards):
    """As a thumb would: by the options' faces, a menu at a time."""
    wanted = Counter(NAMES.faces.emoji(face).name for face in as_held(cards, panel.view.public.level))
    panel = panel.use(panel.buttons["Pick cards"])
    for at in range(len(panel.menus)):
        values = []
        for option in reversed(panel.menus[at]["options"]):
            if wanted[name := option["emoji"]["name"]]:
                wanted[name] -= 1
                values.append(option["value"])
        panel = panel.use(panel.menus[at], *values)
    return panel


def in_other_suits(play, view, rng):
    wild = WILD_CARD[view.public.level]
    pool = [card for card in rng.sample(view.hand, len(view.hand)) if card != wild]
    same_rank = lambda card: next(other for other in pool if RANK_OF[other] == RANK_OF[card])  # noqa: E731
    return tuple(card if card == wild else pool.pop(pool.index(same_rank(card))) for card in play.cards)


def test_any_legal_play_in_any_suits_can_be_picked_card_by_card(turns):
    rng, made = Random(1), 0
    for view in turns:
        plays = [action for action in legal_actions(view) if isinstance(action, Play)]
        for legal in rng.sample(plays, min(len(plays), 4)):
            cards = rng.choice([legal.cards, in_other_suits(legal, view, rng)])
            panel = pick(Panel(view), cards)
            try:
                ways = judge(view.public, cards)
            except Refusal:
                assert "⚠️" in panel.sections.prompt and not any(map(re.compile("Play").match, panel.buttons))
                continue
            assert [move for move in panel.moves if move != Pass()] == ways
            made += 1
    assert made > 80


def test_every_play_that_wastes_no_wild_card_is_found_by_its_shape_within_the_limits(turns):
    for view in turns[::2]:
        first = Panel(view)
        panels = [first, *first.by_shape()]
        listed = {play for plays in plays_by_shape(view).values() for play in plays}
        found = {move for panel in panels for move in panel.moves}

        assert len(found - {Pass()}) >= len(listed) if len(panels) == 1 else listed <= found
        for panel in [*panels, first.use(first.buttons["Pick cards"])]:
            ids = [part["custom_id"] for part in panel.parts if "custom_id" in part]
            assert len(panel.parts) <= ROOM and len(panel.sections.choices) <= 7
            assert len(set(ids)) == len(ids) and max(map(len, ids)) <= 100
            assert all(1 <= len(menu["options"]) <= 25 for menu in panel.menus)


@pytest.mark.parametrize("layout", ["", BY_PLAN])
def test_the_hand_shows_every_card_once_in_lines_that_fit_a_phone(turns, layout):
    for view in turns:
        rows = re.findall("### (.*)", Panel(view, layout=layout).sections.hand[0])
        shown = [re.findall("<:.*?>", row) for row in rows]

        assert Counter(chain(*shown)) == Counter(map(NAMES.faces.card, as_held(view.hand, view.public.level)))
        assert len(rows) <= 5 and max(map(len, shown)) <= 11


def test_arrange_sets_a_straight_flush_apart_and_a_picked_wild_card_shows_what_it_stands_for():
    view = leading_with(read_cards("5h 7s 8s Ts Js 7d Jd Kc"), "5")
    flush = NAMES.faces.cards([*read_cards("7s 8s"), WILD_FACES["5"], *read_cards("Ts Js")])

    assert flush in Panel(view, layout=BY_PLAN).sections.hand[0] and flush not in Panel(view).sections.hand[0]
    picked = pick(Panel(view), read_cards("5h Kc"))
    assert f"⬆️ {NAMES.faces.cards([*read_cards('Kc'), WILD_FACES['K']])}" in picked.sections.hand[0]


def test_all_27_cards_can_be_picked_and_any_draft_is_harmless():
    view = rich_hand(Random(0))
    panel = pick(Panel(view), view.hand)

    assert sum(option["default"] for menu in panel.menus for option in menu["options"]) == 27
    for draft in (
        "shape",
        "shape x",
        "shape pair x",
        "shape full_house -3 Z",
        "hint x",
        "typed ?",
        "gift 0 3s",
    ):
        assert all(GAME.read_action(GAME.write_action(move)) for move in Panel(view, draft).moves)
        assert Panel(view, draft).moves


def test_any_card_that_may_be_given_back_can_be_even_if_they_overflow_a_menu():
    low = " ".join(rank + suit for rank in "2346789" for suit in "hscd")[:-3]
    state = give(deal(low, "R", "", "R", order="012"), 3, "R")
    view = GAME.seat_view(state, 0)
    panel = Panel(view)

    picked = [panel.use(menu, option["value"]).moves for menu in panel.menus for option in menu["options"]]
    assert len(panel.menus) == 2 and picked == [[Give(card)] for card in reversed(givable(view))]


def test_a_trick_keeps_each_seats_last_move_and_once_won_only_the_winning_play():
    state = play(table("3s 9s", "4s", "6s Ks", "7s As"), "3s", "4s", "p", "7s")
    assert {seat: bool(move.play) for seat, move in trick(state.public).items()} == {
        0: True,
        1: True,
        2: False,
        3: True,
    }
    won = play(state, "p", "p")
    assert list(trick(won.public)) == [3]
    state = play(table("3s 9s", "As", "6s Ks", "7s 8s"), "3s", "As", "p", "p", "p")
    assert list(trick(state.public)) == [1] and list(trick(play(state, "7s").public)) == [3]


@pytest.mark.parametrize(("order", "says_why"), [("13", True), ("013", False)])
def test_a_win_at_the_ace_that_does_not_end_the_match_says_what_would(order, says_why):
    state = table("3s", "4s 6s", "Ks", "7s", level="A", length="ace")
    standing = state.public.standing._replace(order=tuple(map(int, order)), played=9)
    state = state._replace(public=state.public._replace(standing=standing))
    moves = ["3s", "p", "Ks"] if says_why else ["3s", "4s", "p", "7s", "p", "p", "6s"]
    public = play(state, *moves).public
    words = summary(NAMES, public, public.score)

    assert "Red team takes the match by winning it" in words and ("other team's ace" in words) == says_why
