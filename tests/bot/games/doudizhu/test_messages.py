"""What Dou Dizhu's messages say of a position, with no server around them."""

import re
import unicodedata
from dataclasses import replace
from random import Random

import pytest

from bot.games.doudizhu.ui import DouDizhuUi
from bot.games.doudizhu.words import play_label, play_name
from bot.locales import LANGUAGES, speaking
from bot.messages.game_ui import Controls
from bot.messages.images.table import SeatLook, Setting
from bot.messages.kit.card_text import CardFaces
from bot.messages.kit.seat_names import seat_names
from bot.tables.table import DecisionId
from engine.cards import CARD_NAMES, DECK_WITH_JOKERS
from engine.doudizhu.actions import Bid, Double, OpenHand, Pass, PlayCards
from engine.doudizhu.game import MODES
from engine.doudizhu.plays.ranks import take, tally_of
from engine.doudizhu.plays.wild import wild_readings
from engine.game import Deal
from tools.testing.deals import random_deal, random_hand

UI = DouDizhuUi()
GAME = UI.game
SEATS = seat_names(["Mei", "Jun", "Lan"], CardFaces())
MEI, JUN, LAN = range(3)
# Mei's 17 and the bottom make one airplane with wings, which wins at once with a spring.
HANDS = "33344455566677789", "3458899TTJJQQKK22", "6789TTJJQQKKA22BR", "AAA"
SPRING = HANDS[0] + HANDS[3]


def after(*moves, stake=10, stacks=(2000,) * 3, **rules):
    """Text is a play, and empty text a pass."""
    deck = []
    for ranks in HANDS:
        deck += take(tuple(card for card in DECK_WITH_JOKERS if card not in deck), ranks)
    state = GAME.deal(Deal((tuple(deck),) * 4, rules, stake, stacks, MEI))
    for move in moves:
        if isinstance(move, str):
            move = PlayCards(take(state.hands[state.turn], move)) if move else Pass()
        state = GAME.apply(state, state.turn, move)
    return state


def panel(state, seat, draft="", seats=SEATS):
    return UI.panel(seats, GAME.seat_view(state, seat), Controls(GAME, 1, DecisionId(1, 1)), draft)


def text(*blocks):
    return "\n".join(block for block in blocks if isinstance(block, str))


def read(sections):
    return text(*sections.table, *sections.hand, sections.prompt)


def rows(sections):
    return [row["components"] for row in sections.choices if row]


def faces(state, number):
    return SEATS.faces.cards(state.public.history[number].cards)


def test_the_menu_pass_hint_and_clear_never_move_and_nothing_is_played_out_of_turn():
    for state in random_hand(GAME, Random(1)).states[:-1]:
        for seat in range(3):
            *plays, middle, last = rows(panel(state, seat))
            enabled = [part for row in (*plays, middle, last) for part in row if not part.get("disabled")]
            assert last[0]["label"].startswith("Pass")
            assert seat == state.turn or not any("label" in part for part in enabled)
            if state.public.phase == "playing":
                assert plays and "options" in middle[0]
                assert [part["label"] for part in last] == ["Pass", "Hint", "Clear"]
            else:
                assert not plays


def test_a_bid_that_is_too_low_keeps_its_place():
    bids, _no_bid = rows(panel(after(Bid(1)), JUN))

    assert [(bid["label"], "disabled" in bid) for bid in bids] == [
        ("Bid 1", True),
        ("Bid 2", False),
        ("Bid 3", False),
    ]


def test_opening_the_hand_moves_no_button():
    closed, opened = (rows(panel(state, MEI)) for state in (after(Bid(3)), after(Bid(3), OpenHand())))

    assert [list(map(len, closed)), closed[-3][-1]["label"]] == [list(map(len, opened)), "Open hand ×2"]
    assert opened[-3][-1]["disabled"]


def test_cards_picked_before_the_turn_are_named_and_then_judged_when_it_comes():
    draft = "pick " + " ".join(CARD_NAMES[card] for card in take(after().hands[LAN], "TT"))
    [waiting], *_rest = rows(panel(after(Bid(3), "AA"), LAN, draft))
    [ready], *_rest = rows(panel(after(Bid(3), "33", "88"), LAN, draft))

    assert waiting["label"] == ready["label"] == "Play pair of 10s"
    assert waiting["disabled"] and "disabled" not in ready
    assert "does not beat **pair of As**" in panel(after(Bid(3), "AA", ""), LAN, draft).prompt


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_count_stands_under_its_rank(language):
    def shape(line):
        return [unicodedata.east_asian_width(character) in "WF" for character in line]

    with speaking(language):
        first, later = (
            re.findall("`(.*)`", text(*panel(state, JUN).hand))[-2:]
            for state in (after(), after(Bid(3), "AAA8", "", "", "333444", "", "", "9", "2", "R"))
        )

    assert first[0] == later[0] and shape(first[0]) == shape(first[1]) == shape(later[1])
    assert unicodedata.normalize("NFKC", later[1]).split() == list("-121222211443--")


def test_a_trick_shows_own_play_and_passes_and_a_new_one_forgets_them():
    state = after(Bid(3), "3", "4", "")
    assert f"You played {faces(state, 0)}" in read(panel(state, MEI))
    assert f"▶️ {faces(state, 1)}" in read(panel(state, MEI)) and "passed" in read(panel(state, MEI))

    for state in after(Bid(3), "3", "", ""), after(Bid(3), "3", "", "", "4"):
        shown = text(*UI.table(SEATS, state.public), *(read(panel(state, seat)) for seat in range(3)))
        assert "passed" not in shown


def test_a_play_is_shown_body_first():
    assert re.search(r"▶️( `\D+3`){3} `\D+9`", text(*UI.table(SEATS, after(Bid(3), "3339").public)))


def test_an_open_hand_is_quoted_apart_from_the_play_to_beat():
    state = after(Bid(3), OpenHand(), "9")
    shown = read(panel(state, JUN))

    assert f"> -# Mei's open hand\n> {SEATS.faces.cards(state.hands[MEI])}\n" in shown
    assert f"\n▶️ {faces(state, 0)}" in shown


def test_each_reader_sees_the_multiplier_that_they_play_for():
    state = after(Bid(3), Double(True), Double(False), Double(True), doubling=True, cap=10)

    assert [re.search(r"score \*\*(.*)\*\*", read(panel(state, seat)))[1] for seat in range(3)] == [
        "×6 / ×10",
        "×10",
        "×6",
    ]


@pytest.mark.parametrize(
    ("doubles", "paid", "factors"),
    [
        ((False, False, True), ["Each peasant pays **120**"], " · landlord doubled ×2"),
        ((True, False, False), ["Jun pays **120** · doubled ×2", "Lan pays **60**"], ""),
    ],
)
def test_the_result_says_who_doubled(doubles, paid, factors):
    state = after(Bid(3), *map(Double, doubles), SPRING, doubling=True)

    assert UI.summary(SEATS, state.public).splitlines() == [
        "### The landlord, Mei, wins",
        *paid,
        f"-# Stake 10 · bidding ×3 · 🌸 spring ×2{factors}",
    ]


def test_only_what_is_paid_is_bold():
    summary = UI.summary(SEATS, after(Bid(3), SPRING, cap=4, stacks=(2000, 25, 2000)).public)

    assert "Jun pays **25** · capped at ×4 · limited by the chips held\nLan pays **40** · capped" in summary


def test_a_table_without_a_stake_counts_points():
    summary = UI.summary(SEATS._replace(practice=True), after(Bid(3), SPRING, stake=1).public)

    assert "**6** points" in summary and "Stake" not in summary


@pytest.mark.parametrize("moves", [[Bid(1), Bid(0)], [Bid(3), "3", ""]])
def test_a_time_out_is_not_shown_as_a_choice(moves):
    state, seats = after(*moves), SEATS._replace(timed_out=[False, True, False])
    panels = (read(panel(state, seat, seats=seats)) for seat in range(3))

    for shown in (UI.summary(seats, state.public), text(*UI.table(seats, state.public)), *panels):
        assert "out of time" in shown and "passed" not in shown and "no bid" not in shown


def test_a_landlord_who_did_not_bid_is_told_why():
    state = after(*[Bid(0)] * 9)

    for shown in (UI.summary(SEATS, state.public), read(panel(state, MEI))):
        assert "Nobody bid in three deals, so Mei has to be the landlord." in shown


def test_no_secret_double_or_time_out_reaches_another_seat_in_words_or_in_the_picture():
    start = after(Bid(1), Bid(0), Bid(0), bidding="grab", doubling="secret")
    setting = Setting(0x336699, 1, (SeatLook(None, None, False),) * 3)

    def shown(state, seats):
        public = state.public
        words = UI.table(seats, public), UI.summary(seats, public), UI.describe(seats.labels, public)
        return words, UI.callout(seats, public), panel(state, LAN, seats=seats), UI.draw(setting, public)

    before = shown(start, SEATS)
    for doubles in range(3):
        assert (
            shown(GAME.apply(start, JUN, Double(doubles)), SEATS._replace(timed_out=[0, not doubles, 0]))
            == before
        )


@pytest.mark.parametrize(
    ("cards", "label", "name"),
    [
        ("7", "★7", "single 7 (★7)"),
        ("7K", "K ★K", "pair of Ks (★K)"),
        ("45677", "4…8 (★7 ★8)", "straight 4 to 8 (★7 ★8)"),
        ("79993", "9 9 9 + 3 ★3", "three 9s with a pair (★3)"),
        ("3344457K", "3 3 ★3 4 4 4 + 5 K", "airplane 3 to 4 with singles (★3)"),
    ],
)
def test_a_wild_card_is_starred_with_the_rank_that_it_stands_for(cards, label, name):
    [play] = wild_readings(tally_of(cards), "classic", "7")
    assert (play_label(play), play_name(play)) == (label, name)


def test_a_panel_of_wild_cards_stays_within_what_discord_allows():
    rng = Random(0)
    for _ in range(6):
        deal = replace(random_deal(GAME, rng), rules=MODES["wild"])
        for state in random_hand(GAME, rng, deal).states[:-1]:
            parts = [part for row in rows(panel(state, state.turn)) for part in row]
            assert len({part["custom_id"] for part in parts}) == len(parts)
            assert all(len(part.get("label", "")) <= 80 for part in parts)
