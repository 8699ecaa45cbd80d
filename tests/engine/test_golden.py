"""Hands that a release played. Every version of every game must go on dealing and scoring them alike.

Each line of `golden/<game>-v<version>.jsonl` is one hand, and its `shows` says why it is there. Never change
a line: a rule that would is a new version, with a file of its own.
"""

import json
from pathlib import Path

import pytest

from engine.game import Deal, replay
from engine.games import RULES
from engine.shuffle import Chance

GOLDEN = Path(__file__).parent / "golden"

every_version = pytest.mark.parametrize("game", RULES.values(), ids=lambda game: file_of(game).stem)


def file_of(game):
    return GOLDEN / f"{game.name}-v{game.version}.jsonl"


def hands_of(game):
    return [json.loads(line) for line in file_of(game).read_text(encoding="utf-8").splitlines()]


def test_every_version_has_golden_hands_and_none_has_been_dropped():
    assert set(map(file_of, RULES.values())) == set(GOLDEN.iterdir())


@every_version
def test_the_hands_cover_every_house_rule_and_number_of_seats(game):
    hands = hands_of(game)
    assert {len(hand["stacks"]) for hand in hands} == set(game.seats)
    for rule in game.house_rules:
        wanted = {rule.allowed[0], rule.allowed[-1]} if isinstance(rule.allowed, range) else {*rule.allowed}
        assert wanted <= {hand["rules"].get(rule.name) for hand in hands}


@every_version
def test_each_hand_replays_from_its_seed_to_the_recorded_result(game):
    for hand in hands_of(game):
        rules, stacks = hand["rules"], tuple(hand["stacks"])
        setup = game.prepare(Chance(hand["seed"], hand["salt"]), rules, [hand.get("carried")] * len(stacks))
        deal = Deal(setup.decks, rules | setup.given, hand["stake"], stacks, hand["opener"])
        moves = [(int(seat), action) for seat, action in (move.split(" ", 1) for move in hand["moves"])]

        outcome = game.outcome(replay(game, deal, moves)[-1])

        seats = outcome.seats
        if game.ends_matches:
            assert [hand["opener"], hand["carries"], hand["match_winners"]] == [
                setup.opener,
                seats[0].carry,
                [*outcome.match_winners],
            ]
        assert hand == hand | {
            "chips": [seat.chips for seat in seats],
            "won": [seat.won for seat in seats],
            "roles": [seat.role for seat in seats],
            "stats": [seat.stats for seat in seats],
            "next_opener": game.prepare(Chance("", 0), rules, [seat.carry for seat in seats]).opener,
        }
