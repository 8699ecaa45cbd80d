"""Races and failures, on tables with no Discord around them."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest

from bot.scores.standings import Scorer
from bot.services.accounts import Accounts
from bot.tables import computers, schedule
from bot.tables.formats import Casual
from bot.tables.manager import TableManager
from bot.tables.people import Member, Seat
from bot.tables.table import Stage, Venue
from bot.tasks import Tasks
from engine.doudizhu.actions import Bid
from engine.games import GAMES
from engine.refusal import Refusal
from engine.zhajinhua.actions import Call, Fold, Look
from storage import hands
from storage.audit import Action, AuditEntry, Party
from storage.db.database import Database
from storage.db.errors import Unavailable
from storage.servers import ServerSettings

GAME = GAMES["doudizhu"]
VENUE = Venue(1, 1, None, "en-US")


def member(user_id):
    return Member(VENUE.guild_id, user_id, f"P{user_id}", "en-US")


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(f"sqlite:///{tmp_path / 'hall.sqlite3'}")
    yield database
    await database.close()


@pytest.fixture
async def tables(database):
    tasks = Tasks()
    registry = Accounts(database, lambda _: ServerSettings(), time.time)

    async def reachable(guild_id):
        return True

    hooks = {"settings": lambda _: ServerSettings(), "admit": registry.admit, "reachable": reachable}
    tables = TableManager(database, tasks, Casual(Scorer(lambda _: 1)), now=time.time, pause=0, **hooks)
    yield tables
    await tasks.stop()
    tables.computers.close()


@pytest.fixture
async def runner(tables):
    """Three people, whose user ids are their seats, about to bid."""
    runner = await tables.open(100, VENUE, GAME, member(0), {})
    for user_id in (1, 2):
        await tables.join(runner, member(user_id), salt=0)
    await runner.ask_for_deal(0, 0, runner.table.terms, salt=0)
    return runner


def turn(table):
    (seat,) = table.waiting
    return seat


def bid(runner, seen, value):
    return runner.move(turn(seen), seen.decision(turn(seen)), Bid(value))


async def logged(database):
    async with database.read() as db:
        return (await hands.load(db, [1]))[1].moves


async def race(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    return sorted(str(result) if isinstance(result, Refusal) else repr(result)[:4] for result in results)


async def test_a_double_click_makes_one_move(runner, database):
    table = runner.table
    assert await race(*(bid(runner, table, 1) for _ in range(2))) == [
        "None",
        "stale",
    ]
    assert len(await logged(database)) == 1


@pytest.mark.parametrize("click_first", [True, False])
async def test_a_click_at_the_instant_of_the_time_out_makes_one_move(runner, database, click_first):
    runner._swap(runner.table.with_clock(nudged=True))
    table, due = runner.table, runner._timer.due
    both = [bid(runner, table, 1), runner._on_time(due, 0)]
    await race(*(both if click_first else both[::-1]))

    assert [move.actor for move in await logged(database)] == ["person" if click_first else "clock"]
    assert turn(runner.table) == (turn(table) + 1) % 3
    assert runner.table.clock.since + schedule.seconds_allowed(runner.table) > due.at


async def test_racing_joins_give_a_player_one_seat_and_one_account(tables, database):
    opened = [await tables.open(100 + host, VENUE, GAME, member(host), {}) for host in (0, 1)]
    results = await race(*(tables.join(table, member(9), salt=0) for table in opened))

    assert results == ["None", "seated_elsewhere"]
    assert (await Accounts(database, lambda _: ServerSettings(), time.time).open(member(9))).chips == 2000


async def test_a_locked_database_refuses_the_move_and_play_goes_on_once_it_clears(runner, database, tmp_path):
    table = runner.table
    with closing(sqlite3.connect(tmp_path / "hall.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            await bid(runner, table, 1)
    assert runner.table.hand == table.hand and runner.table.clock.since > table.clock.since

    await bid(runner, table, 2)
    assert [move.action for move in await logged(database)] == ["bid 2"]


async def test_nobody_is_told_of_a_move_before_it_is_on_disk(tables, runner, tmp_path):
    def count_moves(*_):
        with closing(sqlite3.connect(tmp_path / "hall.sqlite3")) as other:
            seen.append(other.execute("SELECT count(*) FROM moves").fetchone())

    seen = []
    tables.watchers.append(count_moves)
    await bid(runner, runner.table, 1)
    assert seen == [(1,)]


async def test_a_moderator_cannot_void_their_own_hand_even_after_leaving(runner):
    def by(user_id):
        return AuditEntry(Party(1, user_id, "Wen"), Action.VOID, None, {}, at=0)

    await runner.leave(0, salt=0)
    with pytest.raises(Refusal, match="own_hand"):
        await runner.void(runner.table.hand.id, by(0))
    await runner.void(runner.table.hand.id, by(99))
    assert runner.table.stage is Stage.CLOSED


@pytest.mark.parametrize("fault", ["raises", "overruns", "cheats"])
@pytest.mark.parametrize("faulty", ["the dearest", "all"])
async def test_a_faulty_computer_is_logged_and_a_legal_move_is_made(
    tables, runner, monkeypatch, caplog, fault, faulty
):
    release, levels = threading.Event(), list(GAME.computers.levels)

    def choose(view, level, rng, effort):
        if faulty != "all" and level == levels[0]:
            return Bid(2)
        if fault == "overruns":
            release.wait(5)
        return Bid(7) if fault == "cheats" else 1 / 0

    monkeypatch.setattr(GAME.computers, "choose", choose)
    monkeypatch.setattr(computers, "SECONDS_TO_THINK", 0.3)
    monkeypatch.setattr(tables.computers, "is_warm", lambda game: True)
    action = await tables.computers.choose(GAME, runner.table.hand.state, turn(runner.table), levels[1])
    release.set()

    assert action == (Bid(0) if faulty == "all" else Bid(2))
    assert f"The {levels[1]} computer" in caplog.text


async def test_past_capacity_computers_think_less_and_new_tables_are_refused(tables, runner):
    assert tables.load.effort == 1
    for _ in range(50):
        tables.load.note(0.5)

    assert tables.load.effort == 0
    with pytest.raises(Refusal, match="bot_full"):
        await tables.open(200, VENUE, GAME, member(7), {})
    await bid(runner, runner.table, 1)
    assert runner.table.hand.moves == 1


async def test_a_timer_that_fires_late_restarts_the_clock_since_nobody_could_have_been_answered(
    runner, database
):
    runner._swap(runner.table.with_clock(nudged=True))
    since = runner.table.clock.since
    await runner._on_time(runner._timer.due, 3600)

    assert await logged(database) == [] and runner.table.clock.since > since


async def test_a_computers_answer_to_a_position_that_has_changed_is_dropped(tables, monkeypatch):
    async def choose(game, state, seat, level):
        asked.append(state)
        if len(asked) == 1:
            await runner.move(0, runner.table.decision(0), Look())
        return Call() if state.public.seats[0].looked else Fold()

    asked = []
    monkeypatch.setattr(tables.computers, "choose", choose)
    runner = await tables.open(100, VENUE, GAMES["zhajinhua"], member(0), {})
    await runner.change_computers(
        0, lambda table: replace(table, seats=(replace(table.seats[0], carry=True), Seat()))
    )
    await runner.ask_for_deal(0, 0, runner.table.terms, salt=0)
    for _ in range(500):
        await asyncio.sleep(0.01 * (runner.table.hand.moves < 2))

    assert [event.action for event in runner.table.hand.state.public.events] == [Look(), Call()]


async def test_no_clock_runs_out_while_its_table_waits_its_turn_to_resume(runner, database):
    runner._swap(runner.table.with_clock(nudged=True))
    runner.resume_in(60)
    await runner._on_time(runner._timer.due, 0)

    assert await logged(database) == []
