from random import Random

import pytest

from engine.cards import read_cards, write_cards
from engine.guandan.actions import Give, Pass, legal_actions
from engine.guandan.cards import ranks_of
from engine.guandan.notation.moves import Question, typed_play
from engine.guandan.notation.plays import read_play
from engine.guandan.plays import Play
from engine.refusal import Refusal
from tests.engine.guandan.staging import GAME, deal, play, table, written
from tools.testing.deals import random_hand

# The ranks meant at level 5, and what players type for them.
TALK = """
33       对3|33|pair of 3s|3s 3s|3h3d|３，３
9W       9W|9配|9 5h|♣9 ♥5|9 红桃5|9 wild|nine and a wild card|9★|9逢人配
WW       对配|two wilds|ww|5h 5h
BB       对小王|小王小王|pair of small jokers|b b|小王 王
BBRR     天王炸|四王|王炸|four jokers|BBRR|四个王|四大天王|RBRB|王王王王
88899    三个8带对9|888带99|三带二 88899|full house 888 99|three 8s with a pair of 9s|葫蘆88899
A2345    A到5|a 2 3 4 5|顺子A2345|ace to five|5 to A|straight A-5
23456    2到6|2-3-4-5-6|2s 3s 4s 5s 6s
TJQKA    10到A|A to 10|同花顺 10JQKA|straight flush T to A
AA2233   木板A到3|AA2233|三连对 AA2233|tube A to 3|AA到33
KKKAAA   鋼板K到A|plate KKK AAA|KKK到AAA
9999     9炸|bomb of 9s|四个9|炸弹9999
999999   六个9|6张9|six 9s|6 9s
99999W   五个9加配|99999w bomb
"""


@pytest.mark.parametrize("line", TALK.strip().splitlines())
def test_table_talk_names_the_ranks(line):
    ranks, texts = line.split(maxsplit=1)
    for text in texts.split("|"):
        assert sorted(read_play(text, "5").ranks) == sorted(ranks), text


def answer(hand, text, over=None):
    state = play(table(over, hand), over) if over else table(hand)
    try:
        found = typed_play(GAME.seat_view(state, state.public.turn), text)
    except Refusal as refusal:
        return refusal.reason.value
    if isinstance(found, Question):
        return ["wild"] * found.unnamed_wild + [*map(written, found.plays)]
    return written(found)


FLUSH = "3s 4s 5s 6s 7s"


@pytest.mark.parametrize(
    ("hand", "text", "expected"),
    [
        # Suits that spoil no straight flush, unless one is typed
        (f"{FLUSH} 6d", "6", "6d single"),
        ("3d 4d 5d 6d 7d 6h", "6", "6h single"),
        ("3h 4h 6h 5h 7h 6d", "6", "6d single"),
        (f"{FLUSH} 6s 6c 6d", "666", "6s 6c 6d trio"),
        (f"{FLUSH} 6d", "♠6", "6s single"),
        ("9s 9s 9c 9d", "♠9♠9", "9s 9s pair"),
        ("9s 9c 9d", "♦9 9", "9s 9d pair"),
        # A straight, or a straight flush
        (FLUSH, "3到7", f"{FLUSH} straight_flush"),
        (f"{FLUSH} 3d 4c 5c 6d 7h", "34567", "3d 4c 5c 6d 7h straight"),
        (f"{FLUSH} 3d 4c 5c 6d 7h", "同花顺3到7", f"{FLUSH} straight_flush"),
        (f"{FLUSH} 3d", FLUSH, f"{FLUSH} straight_flush"),
        (f"{FLUSH} 3d", "34567", ["3d 4s 5s 6s 7s straight", f"{FLUSH} straight_flush"]),
        ("3s 4s 5s 6s 7d", "同花顺34567", "no_such_flush"),
        # Wild cards
        ("9s 9c 5h", "99", "9s 9c pair"),
        ("5s 5h", "5", "5s single"),
        ("9s 9c 5h", "9W", "9s 5h pair"),
        ("9s 9c 5h", "9 5h", "9s 5h pair"),
        ("9s 9c 5h", "999", ["wild", "9s 9c 5h trio"]),
        ("9s 5h", "5", ["wild", "5h single"]),
        ("9s 5h", "K", "ranks_not_held"),
        ("B 5h", "BB", "ranks_not_held"),
        ("8s 8c 8d 5h 5h", "888BB", "ranks_not_held"),
        ("3s 4s 5s 6s 7d 5h", "34567", "3s 4s 5s 6s 7d straight"),
        ("3s 4s 5s 6s 7d 5h", "同花顺34567", ["wild", "3s 4s 5s 6s 5h straight_flush"]),
        ("8s 8d 9s 9d 5h 5h", "8899WW", ["8s 8d 9s 9d 5h 5h tube", "8s 8d 5h 9s 9d 5h plate"]),
        ("8s 8d 9s 9d 5h 5h", "钢板8899配配", "8s 8d 5h 9s 9d 5h plate"),
        ("9s 9c", "9W", "cards_not_held"),
        # Nothing is guessed
        ("B R R", "对王", "R R pair"),
        ("B R", "对王", "ranks_make_no_play"),
        ("B R", "王", "which_joker"),
        ("9s 9c 9d 9h 9h", "9炸", "unclear_count"),
        ("5s 5c 5d 5d 9s 9c 9d 9h 9h", "5炸", "unclear_count"),
        ("9s 9c", "9s", "unclear_plural"),
        ("9s 9c", "9 banana", "not_understood"),
        ("9s 9c 9d 3s", "9993", "ranks_make_no_play"),
        ("9s 9c", "钢板", "shape_without_cards"),
        ("9s 9c", "钢板99", "wrong_name"),
        ("9s 9c", "9到大王", "bad_range"),
        ("9s 9c", "", "no_cards"),
    ],
)
def test_a_typed_lead(hand, text, expected):
    assert answer(hand, text) == expected


def test_a_bomb_that_was_not_asked_for_is_not_spent_without_a_question():
    over = "9h Tc Jc Qc Kc"
    assert answer(f"{FLUSH} 3d 4c 5c 6d 7h", "34567", over) == [f"{FLUSH} straight_flush"]
    assert answer("3s 4s 5s 6s 7d 5h", "34567", over) == ["wild", "3s 4s 5s 6s 5h straight_flush"]
    assert answer("3s 4s 5s 6s 7d", "34567", over) == "too_low"


def test_a_pass_and_a_gift_can_be_typed():
    assert typed_play(GAME.seat_view(table("3s"), 0), "要不起") == Pass()
    view = GAME.seat_view(deal("", "Ks Kd", "", "", order="032"), 1)
    assert typed_play(view, "♦K") == Give(*read_cards("Kd"))
    assert typed_play(view, "K") in legal_actions(view)


def test_any_legal_play_can_be_typed_by_its_cards_or_by_its_ranks():
    rng = Random(1)
    for state in (state for _ in range(3) for state in random_hand(GAME, rng).states[:-1]):
        view = GAME.seat_view(state, min(state.waiting))
        plays = [action for action in legal_actions(view) if isinstance(action, Play)]
        for wanted in rng.sample(plays, min(len(plays), 3)):
            ranks = ranks_of(wanted.cards, view.public.level)
            exact = typed_play(view, write_cards(wanted.cards).replace("s", "♠"))
            assert wanted in (exact.plays if isinstance(exact, Question) else [exact])
            loose = typed_play(view, ranks)
            for found in loose.plays if isinstance(loose, Question) else [loose]:
                assert sorted(ranks_of(found.cards, view.public.level)) == sorted(ranks)
                GAME.apply(state, view.seat, found)
