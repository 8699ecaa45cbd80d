import asyncio
from types import SimpleNamespace

import pytest

from bot.tables import load


@pytest.fixture
def run(monkeypatch):
    """Lets seconds pass, in which timers are this late and writes take this long."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: clock.now))
    gauge = load.LoadMonitor()

    def run(seconds, timers, writes, each_second=100):
        for _ in range(round(seconds * each_second)):
            clock.now += 1 / each_second
            gauge.note_timer(timers)
            gauge.note(writes)
        return gauge

    return run


def test_a_process_that_stays_late_is_full_until_it_recovers(run):
    assert not run(20, timers=0.004, writes=0.015).full
    assert run(10, timers=0.015, writes=0.06).full
    assert not run(10, timers=0.004, writes=0.015).full


def test_one_pause_is_no_crowd(run):
    run(20, timers=0.004, writes=0.015)
    assert not run(0.2, timers=0.12, writes=0.12).full


def test_a_slow_database_is_no_crowd(run):
    assert not run(30, timers=0.001, writes=0.1).full


def test_one_late_move_on_a_quiet_bot_is_no_crowd(run):
    assert not run(1, timers=0.5, writes=0.5, each_second=1).full


def test_onlookers_wait_only_when_many_timers_run_late(run):
    assert not run(5, timers=0.02, writes=0, each_second=2).strained
    assert not run(20, timers=0.002, writes=0).strained
    assert run(10, timers=0.008, writes=0).strained


def test_strain_lasts_until_timers_are_well_on_time_and_comes_before_any_refusal(run):
    assert not run(20, timers=0.003, writes=0).strained
    gauge = run(20, timers=0.006, writes=0.06)
    assert gauge.crowded and not gauge.full
    assert run(20, timers=0.003, writes=0).strained
    assert not run(20, timers=0.001, writes=0).strained


def test_a_process_is_busy_by_the_number_of_its_timers(run):
    assert not run(20, timers=0, writes=0, each_second=50).busy
    assert run(20, timers=0, writes=0, each_second=100).busy


def test_crowding_rises_with_the_lag_as_far_as_one(run):
    assert 0.2 < run(30, timers=0.008, writes=0.008).crowding < 0.5
    assert run(30, timers=0.1, writes=0.1).crowding == 1


async def test_work_that_can_wait_lets_a_press_go_first():
    monitor, done = load.LoadMonitor(), []

    async def onlooker(number):
        await monitor.spare_moment()
        done.append(number)

    async def press():
        for _step in range(4):
            await asyncio.sleep(0)
        done.append("press")

    await asyncio.gather(*map(onlooker, range(50)), press())
    assert done.index("press") < 5 * load.SPARE_MOMENTS_AT_ONCE
    assert [each for each in done if each != "press"] == list(range(50))
    assert not monitor.full


async def test_a_process_that_never_gets_round_to_onlookers_is_full(monkeypatch):
    monkeypatch.setattr(load, "LONGEST_QUEUE", -1)
    monitor = load.LoadMonitor()
    await monitor.spare_moment()
    assert monitor.full
