import json
from random import Random

import pytest

from engine.cards import write_cards
from engine.game import Deal
from engine.guandan import computer
from engine.guandan.actions import Pass
from engine.stdio.server import answer
from tests.engine.guandan.staging import GAME
from tools.testing.deals import random_decks, random_hand

HAND = "2s 2c 3s 3c 4s 4c 6s 6c 7s 7c 8s 8c 9s 9c Ts Tc Js Jc Qs Qc Ks Kc As Ac B R 5h"
PAIR = {"cards": "3s 3h", "shape": "pair", "rank": "3"}
READ = {"op": "read", "text": "5h 9c"}
MOVES = {"op": "moves", "hand": HAND, "over": PAIR}
CHOOSE = {"op": "choose", "level": "easy", "hand": HAND, "history": [PAIR, None]}


def ask(request, **changes):
    return answer(json.dumps({"game": "guandan", "level_rank": "5"} | request | changes).encode())


def written(play):
    return play and {"cards": write_cards(play.cards), "shape": play.shape, "rank": play.rank}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("5s", ["single 5"]),
        ("5h 9c", ["pair 9"]),
        ("As 2s 3s 4s 5s", ["straight_flush A"]),
        ("As 2s 3s 4s 5h", ["straight A", "straight_flush A"]),
        ("B B R R", ["jokers R"]),
        ("3到7", ["straight 3"]),
        ("同花顺3到7", ["straight_flush 3"]),
        ("888配配", ["full_house 8", "bomb 8"]),
        ("pass", []),
    ],
)
def test_read(text, readings):
    assert [f"{each['shape']} {each['rank']}" for each in ask(READ, text=text)["readings"]] == readings


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (READ | {"text": "5h B"}, "is not a play"),
        (READ | {"text": "3s 4s"}, "3s 4s is not a play"),
        (READ | {"text": "3s 3s 3s"}, "3s more than two decks"),
        (READ | {"text": "WWW"}, "W more than two decks"),
        (READ | {"text": "同花顺 3s 4s 5s 6s 7d"}, "only as: straight of rank 3"),
        (READ | {"text": "同花顺 ♠3 ♦4 567"}, "not of one suit"),
        (READ | {"level_rank": "B"}, "'level_rank' must be one of"),
        (READ | {"game": None}, "'game' must be one of"),
        (READ | {"op": "solve"}, "one of read, moves, choose"),
        (MOVES | {"hand": "33"}, "such as '3s Th B R'"),
        (MOVES | {"hand": HAND + " 2d 2h"}, "at most 28"),
        (MOVES | {"over": "3s 3h"}, "must be a play"),
        (MOVES | {"over": PAIR | {"rank": "K"}}, "only as: pair of rank 3"),
        (MOVES | {"over": {"cards": "8s 8d 8c 5h 5h"}}, "full_house of rank 8 or bomb of rank 8"),
        (CHOOSE | {"history": [None]}, "history[0] is illegal: the leader may not pass"),
        (CHOOSE | {"history": [PAIR, PAIR]}, "history[1] is illegal: 3h 3s does not beat 3h 3s"),
        (CHOOSE | {"history": [PAIR, None, None, None]}, "has 25 cards left, not 27"),
        (CHOOSE | {"history": [{"cards": "R R"}]}, "R more than two decks"),
    ],
)
def test_an_error_names_its_cause(request_, words):
    assert words in ask(request_)["error"]


def test_a_computer_is_asked_with_the_view_that_it_would_have_at_a_table(monkeypatch):
    rng, asked = Random(1), []
    monkeypatch.setattr(computer, "choose", lambda view, *_, **__: asked.append(view) or Pass())
    for _ in range(3):
        deal = Deal(random_decks(GAME, rng), {"length": "one", "levels": "55"}, 1, (1,) * 4, 0)
        *states, end = random_hand(GAME, rng, deal).states
        for state in states[:2] + states[-24::2]:
            view = GAME.seat_view(state, state.public.turn)
            history = [written(move.play) for move in state.public.history]
            assert ask(CHOOSE, hand=write_cards(view.hand), history=history) == {"play": None}
            assert asked[-1] == view
        assert (
            ask(CHOOSE, history=[written(move.play) for move in end.public.history])["reason"] == "hand_over"
        )


def test_the_play_chosen_is_one_of_the_moves():
    def kind(play):
        return play["shape"], play["rank"]

    assert kind(ask(CHOOSE, history=[])["play"]) in map(kind, ask(MOVES, over=None)["moves"])


def test_mangled_requests_are_answered_or_refused_for_a_reason():
    rng, reasons = Random(0), set()
    odd = [None, True, 3, "", "{0}", [], [[]], {}, {"cards": ""}, {"cards": 3}, PAIR | {"shape": []}]
    talk = [*"23579TJABRW王配对个炸到带", " ", "♠", "s", "h", "钢板", "同花顺", "a ", "three "]

    def cards():
        return " ".join(rng.choices(HAND.split(), k=rng.choice([1, 1, 2, 5, 27])))

    for _ in range(1500):
        request = dict(rng.choice([READ, READ, MOVES, CHOOSE]))
        history = [rng.choice([None, {"cards": cards()}, rng.choice(odd)]) for _ in range(rng.randrange(4))]
        text = "".join(rng.choices(talk, k=rng.randrange(6)))
        request[rng.choice(sorted(request.keys() - {"op", "level"}))] = rng.choice(
            [rng.choice(odd), cards(), history, text, text]
        )
        reasons.add(ask(request).get("reason"))
    assert "internal_error" not in reasons
    assert len(reasons) > 15
