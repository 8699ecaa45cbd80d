"""A mode sets several rules at once, wherever a table's terms are chosen."""

from itertools import product

import pytest

from bot.tables.rules import mode_of, rules_of_mode
from engine.games import GAMES
from tests.support.events import Night
from tests.support.moderation import admin, pick
from tools.testing.simulated_server import SELECT

GAME = GAMES["doudizhu"]


def rules_at(table, *names):
    return tuple(table.rules[name] for name in names)


async def choose(player, screen, name, value):
    (menu,) = (n for n, part in enumerate(screen.parts(SELECT)) if part["custom_id"].endswith(f":{name}"))
    await player.choose(value, on=screen, menu=menu)


def selected(screen):
    return [option["value"] for option in screen.parts(SELECT)[0]["options"] if option["default"]]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_rules_are_never_named_after_a_mode_that_is_rated_apart_from_them(game):
    assert [mode_of(game, rules) for rules in game.modes.values()] == list(game.modes)
    named = [rule for rule in game.house_rules if rule.name in rules_of_mode(game, "")]
    for values in product(*(rule.allowed for rule in named)):
        rules = {rule.name: value for rule, value in zip(named, values, strict=True)}
        assert game.rating_pool(rules_of_mode(game, mode_of(game, rules))) == game.rating_pool(rules)


async def test_the_lobbys_menu_sets_a_mode_and_one_rule_can_then_be_changed(club):
    await club.mei.slash("doudizhu", cap=8)
    await choose(club.mei, club.table, "mode", "wild")
    assert rules_at(club.state, "bidding", "doubling", "wild_cards", "cap") == ("grab", "secret", True, 8)
    assert selected(club.table) == ["wild"] and "Bidding" not in club.table.text

    await club.mei.press("House rules")
    await club.mei.press("More rules")
    await choose(club.mei, club.mei.panel, "bidding", "points")
    await club.restart()
    await club.wait(1)
    assert "Mode: Wild cards" in club.table.text and "Bidding: points" in club.table.text
    assert selected(club.table) == []

    await choose(club.jun, club.table, "mode", "happy")
    assert "not seated" in club.jun.last.text
    await choose(club.mei, club.table, "mode", "tournament")
    assert rules_at(club.state, "kickers", "doubling", "wild_cards") == ("tournament", True, False)
    await club.jun.press("Join", club.table)
    assert not club.table.parts(SELECT)


async def test_a_new_mode_between_hands_needs_everyones_consent(club):
    await club.deal_to_three("33344455566677789", bottom="AAA")
    assert "Mode: Classic" in club.table.text
    await club.type_plays("33344455566677789AAA")
    await club.jun.press("Play again")
    stale = club.lan.panel.control("Play again")
    await club.mei.press("House rules")
    await choose(club.mei, club.mei.panel, "mode", "no_shuffle")
    await club.lan.send_control(stale, club.lan.panel)

    assert not any(seat.ready for seat in club.state.seats)
    assert "terms have changed" in club.table.text and "Mode: No shuffle" in club.table.text


async def test_a_servers_mode_holds_for_tables_and_events_unless_another_is_asked_for(club):
    mod = club.member("Wen", moderator=True)
    await mod.send_control("admin-settings:doudizhu", await admin(mod, "settings"))
    assert selected(await pick(mod, "admin-rule:doudizhu:mode", "wild")) == ["wild"]
    await club.restart()
    await club.mei.slash("doudizhu", hands=3)
    await club.jun.slash("doudizhu", bidding="call", mode="classic")
    assert [rules_at(each.table, "bidding", "doubling", "wild_cards") for each in club.app.tables] == [
        ("grab", "secret", True),
        ("call", False, False),
    ]

    night = Night(club, 2)
    await night.create("zhajinhua", mode="happy")
    assert "no such mode" in night.organiser.last.text
    await night.begin("doudizhu", mode="no_shuffle")
    assert "Mode: No shuffle" in night.message.text
    assert rules_at(night.tables[-1], "no_shuffle", "wild_cards") == (True, False)


async def test_quick_seat_keeps_to_a_mode_if_it_is_given_one(club):
    await club.mei.slash("doudizhu", mode="wild")
    await club.mei.slash("leave")
    closed = club.table
    await club.mei.slash("doudizhu")
    await club.at_once((club.jun, "Quick seat", closed), (club.lan, "Quick seat", closed))
    await club.member("Bo").slash("quickseat", game="doudizhu")
    await club.member("Di").slash("quickseat", game="doudizhu", mode="happy")

    seated = [(mode_of(GAME, each.table.rules), len(each.table.people)) for each in club.app.tables]
    assert seated == [("classic", 1), ("wild", 3), ("happy", 1)]
