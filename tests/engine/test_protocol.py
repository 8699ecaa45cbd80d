import doctest
import io
import json
import re
from pathlib import Path
from random import Random

import pytest

from engine.computers import Level, by_name
from engine.doudizhu import computer
from engine.doudizhu.plays.ranks import ranks_of
from engine.stdio.from_history import view_after
from engine.stdio.server import LONGEST_LINE, answer, serve
from tests.engine.doudizhu.staging import GAME, bid, deal, view

MANUAL = Path(__file__).parents[2] / "docs" / "engine.md"

CHOOSE = {"op": "choose", "level": "easy", "hand": "334455667899TJQKA", "bottom": "2BR", "history": ["22"]}
COMPARE = {"op": "compare", "challenger": "2s 3h 5s", "defender": "4h 4c 4d"}
SOLVE = {"op": "solve", "hands": ["79K2", "4478922", "478KK"], "turn": 0, "over": "4", "by": 2}
READ = {"op": "read", "text": "三个4带5"}
MOVES = {"op": "moves", "hand": "3344BR", "over": "33"}


def ask(request, **changes):
    return answer(json.dumps(request | changes).encode())


def served(data):
    out = io.StringIO()
    serve(io.BytesIO(data), out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_read():
    assert ask(READ) == {"cards": "4445", "readings": [{"shape": "trio_singles", "length": 1, "rank": "4"}]}
    assert ask(READ, text="不要") == {"cards": "", "readings": []}
    assert ask(READ, text="王", hand="3R")["cards"] == "R"
    assert len(ask(READ, text="333444555666")["readings"]) == 3
    assert len(ask(READ, text="333444555666", kickers="tournament")["readings"]) == 1


@pytest.mark.parametrize(
    ("hand", "over", "moves"),
    [
        ("3344BR", "33", {"44", "BR"}),
        ("rb4433", "33", {"44", "BR"}),
        ("334", None, {"3", "4", "33"}),
        ("334", "", {"3", "4", "33"}),
        ("3333", "BR", set()),
        ("777888999JQK", "333444555666", set()),
        ("55557788", "44446666", {"5555"}),
    ],
)
def test_moves(hand, over, moves):
    assert sorted(ask(MOVES, hand=hand, over=over)["moves"]) == sorted(moves)


def test_wild_cards_are_read_answered_and_played():
    assert ask(READ, text="45677", wild="7")["readings"] == [{"shape": "single", "length": 5, "rank": "4"}]
    assert ask(READ, text="炸弹999癞子", wild="7")["cards"] == "7999"
    assert "with the field 'wild'" in ask(READ, text="9 wild")["error"]
    assert "write a wild card as 7" in ask(READ, text="99", hand="79", wild="7")["error"]
    assert ask(READ, text="7B", wild="7")["reason"] == "not_a_play"
    assert sorted(ask(MOVES, hand="37KB", over="99", wild="7")["moves"]) == ["7K"]
    assert ask(MOVES, hand="3333AAA5", over="9997", wild="7")["moves"] == ["3333"]
    assert ask(CHOOSE, history=["22", "", "", "7A"])["reason"] in ("illegal_move", "wrong_card_count")
    assert ask(CHOOSE, history=["72"], wild="7") == {"play": ""}
    assert ask(READ, wild="B")["reason"] == ask(SOLVE, wild="7")["reason"] == "bad_field"


def test_moves_lists_a_set_with_two_shapes_once():
    assert ask(MOVES, hand="333444555666", over=None)["moves"].count("333444555666") == 1


def test_solve():
    assert ask(SOLVE) == {"landlord_wins": True, "moves": ["9"]}
    assert ask(SOLVE, hands=["35", "A", "2"], over=None, by=None) == {"landlord_wins": False, "moves": []}
    assert ask(SOLVE, hands=["35", "A", "6"], turn=1, over="2") == {"landlord_wins": False, "moves": [""]}
    assert ask(SOLVE, hands=["A", "35", "4"], turn=1, over="", by=None)["moves"] == ["3"]
    both_jokers = {"op": "solve", "hands": ["3333BR", "4", "5"], "turn": 0}
    assert "3333BR" in ask(both_jokers)["moves"]
    assert "3333BR" not in ask(both_jokers, kickers="tournament")["moves"]


def test_solve_stops_at_its_work_limit(monkeypatch):
    monkeypatch.setattr(computer, "SOLVER_WORK", 3)
    assert ask(SOLVE)["reason"] == "too_much_work"


def test_compare():
    assert ask(COMPARE) == {"winner": "challenger", "categories": ["high", "trips"]}
    assert ask(COMPARE, two_three_five="off")["winner"] == "defender"
    assert ask(COMPARE, challenger="10h, 9h, 2s", defender="tc 9c 2d")["winner"] == "defender"


@pytest.mark.parametrize("kickers", ["classic", "tournament"])
def test_choose_plays_whole_hands_as_the_computer_does_at_a_table(kickers):
    for seed in range(8):
        state = bid(GAME.deal(deal(seed, kickers=kickers)), 1, 0, 0)
        while state.turn is not None:
            seen, action = view(state), GAME.computers.choose(view(state), "easy", Random(0))
            history = [ranks_of(move.cards) for move in state.public.history]
            position = {
                "hand": ranks_of(seen.hand),
                "bottom": ranks_of(seen.public.bottom),
                "history": history,
            }
            assert ask(CHOOSE | position, kickers=kickers)["play"] == ranks_of(getattr(action, "cards", ()))
            rebuilt = view_after(history, position["hand"], position["bottom"], kickers)
            assert (rebuilt.unseen, rebuilt.public.counts) == (seen.unseen, seen.public.counts)
            state = GAME.apply(state, state.turn, action)


def test_a_lead_of_two_shapes_is_taken_as_its_answer_shows():
    hand = "789TTJJJQQQKKKAAA"
    assert view_after(["333444555666"], hand, "2BR", "classic").public.over.shape == "trio"
    answered = view_after(["333444555666", "7778889993TJ"], "456789TTJJQQKKAAA", "2BR", "classic")
    assert answered.public.history[0].play.shape == "trio_singles"


def test_choose_passes_on_the_level_and_the_goal_but_cannot_serve_one_that_peeks(monkeypatch):
    asked = []
    monkeypatch.setattr(computer, "LEVELS", by_name(Level("fair", 1500), Level("peeking", 1500)))
    monkeypatch.setattr(computer, "PEEKING", {"peeking"})
    monkeypatch.setattr(computer, "choose", lambda view, level, rng, goal: asked.append((level, goal)))
    ask(CHOOSE, level="fair")
    ask(CHOOSE, level="fair", goal="win")
    assert "every hand" in ask(CHOOSE, level="peeking")["error"]
    assert asked == [("fair", "points"), ("fair", "win")]


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({}, "'op' must be one of read"),
        (READ | {"text": "33猫"}, "'猫' was not understood"),
        (READ | {"text": "34"}, "34 is not a play"),
        (READ | {"text": 33}, "'text' must be a string"),
        (READ | {"text": "3333BR", "kickers": "tournament"}, "tournament kickers"),
        (READ | {"kickers": "loose"}, "classic, tournament"),
        (READ | {"kicker": "tournament"}, "did you mean 'kickers'"),
        (MOVES | {"hand": "33333"}, "does not hold 33333"),
        (MOVES | {"hand": "3X"}, "either joker"),
        (MOVES | {"over": "34"}, "not a play"),
        (CHOOSE | {"level": "grandmaster"}, "one of easy"),
        (CHOOSE | {"goal": "fun"}, "points, win"),
        (CHOOSE | {"hand": "33"}, "2 cards, not 17"),
        (CHOOSE | {"bottom": "2B"}, "3 cards, not 2"),
        (CHOOSE | {"bottom": "333"}, "cannot have held"),
        (CHOOSE | {"history": ["333"]}, "more than a deck"),
        (CHOOSE | {"history": [""]}, "history[0] is illegal: the leader may not pass"),
        (CHOOSE | {"history": ["22", "", "KK", ""]}, "history[2] is illegal: KK does not beat 22"),
        (CHOOSE | {"history": ["2B"]}, "history[0] is illegal: 2B is not a play"),
        (CHOOSE | {"history": ["3456TTTJJJQQQKKKAAAB"], "bottom": "AAA"}, "already over"),
        (CHOOSE | {"history": [""] * 1000}, "at most 162"),
        (SOLVE | {"hands": ["3", "4"]}, "three strings"),
        (SOLVE | {"hands": ["3", "", "4"]}, "already over"),
        (SOLVE | {"hands": ["333", "33", "4"]}, "hold 3 more than a deck"),
        (SOLVE | {"hands": ["33445566778899TTJJQQK", "3", "4"]}, "at most 20"),
        (SOLVE | {"hands": ["3456789TJQKA2B", "3456789TJQKA2R", "3456789TJQKA234"]}, "42 in all"),
        (SOLVE | {"turn": True}, "'turn' must be 0"),
        (SOLVE | {"by": None}, "'by' must be 0"),
        (SOLVE | {"by": 0}, "another seat"),
        (SOLVE | {"over": None}, "left out on a lead"),
        (COMPARE | {"defender": "4h 4h 4d"}, "three different cards"),
        (COMPARE | {"defender": "4h R 4d"}, "no joker"),
        (COMPARE | {"defender": "2s 4c 4d"}, "share a card"),
    ],
)
def test_an_error_names_its_cause(message, words):
    assert words in ask(message)["error"]


def test_every_line_gets_one_reply_in_order():
    good = json.dumps(READ, ensure_ascii=False).encode()
    bad = [b"", b"[]", b"{", b"\xff\xfe", b"[" * 60_000, b"9" * 9000, good + b" " * LONGEST_LINE * 3]
    at_the_limit = good.ljust(LONGEST_LINE)
    replies = served(b"\n".join([b"\xef\xbb\xbf" + good + b"\r", *bad, at_the_limit, good]))
    assert ["error" in reply for reply in replies] == [False, *[True] * len(bad), False, False]
    assert "internal_error" not in {reply.get("reason") for reply in replies}


def test_a_fault_in_a_computer_is_an_error_and_the_next_line_is_answered(monkeypatch):
    monkeypatch.setattr(computer, "choose", lambda *_, **__: 1 / 0)
    first, second = served(f"{json.dumps(CHOOSE)}\n{json.dumps(READ)}\n".encode())
    assert (first["reason"], second["cards"]) == ("internal_error", "4445")


def test_mangled_requests_are_answered_or_refused_for_a_reason():
    rng, reasons = Random(0), set()
    odd = [
        None,
        True,
        3,
        1.5,
        "",
        " ",
        "\ud800",
        "{0}",
        [],
        [[]],
        [None],
        {},
        "3" * 300,
        "p",
        "王",
        "1",
        "3-7",
    ]

    def ranks():
        return "".join(rng.choices("3456789TJQKA2BR", k=rng.choice([0, 0, 1, 1, 1, 2, 3, 17, 20])))

    for _ in range(4000):
        request = dict(rng.choice([READ, MOVES, CHOOSE, CHOOSE, SOLVE, COMPARE]))
        field = rng.choice([*sorted(request.keys() - {"level"}), "kickers", "goal", "wild", "game"])
        request[field] = rng.choice([rng.choice(odd), ranks(), [ranks() for _ in range(rng.randint(0, 7))]])
        line = bytearray(json.dumps(request).encode())
        if rng.random() < 0.2:
            line[rng.randrange(len(line))] = rng.randrange(256)
        reasons.add(answer(bytes(line)).get("reason"))
    assert "internal_error" not in reasons
    assert len(reasons) > 15


def test_the_examples_in_the_manual():
    examples = re.findall(r"```json\n(.*)\n(.*)\n```", MANUAL.read_text(encoding="utf-8"))
    assert len(examples) == 9
    assert [answer(request.encode()) for request, _ in examples] == [
        json.loads(reply) for _, reply in examples
    ]
    assert doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8") == (0, 5)
