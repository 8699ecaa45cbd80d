"""A game's computers take no memory until somebody plays it, and then no move of theirs is the worse."""

import asyncio
import threading

from bot.tables.computers import Computers
from bot.tables.load import LoadMonitor
from engine.game import Deal
from engine.games import GAMES


async def test_only_a_game_with_a_table_is_warmed_up(club):
    computers = club.app.tables.computers
    assert not any(map(computers.is_warm, GAMES.values()))
    await club.mei.slash("zhajinhua")
    await club.restart()
    assert list(club.app.tables.computers._warm_ups) == ["zhajinhua"]


async def test_a_computer_waits_for_its_own_level_while_the_event_loop_runs_on(monkeypatch):
    game, loaded, played = GAMES["zhajinhua"], threading.Event(), []

    def choose(view, level, *_rest):
        played.append(level)
        return game.timeout_action(view)

    monkeypatch.setattr(game.computers, "warm_up", loaded.wait)
    monkeypatch.setattr(game.computers, "choose", choose)
    computers, state = Computers(LoadMonitor()), game.deal(Deal((game.deck,), {}, 1, (99, 99), 0))
    computers.warm_up(game)
    move = asyncio.create_task(computers.choose(game, state, 1, "hard"))
    await asyncio.sleep(0.02)
    loaded.set()
    await move
    computers.close()

    assert played == ["hard"]
