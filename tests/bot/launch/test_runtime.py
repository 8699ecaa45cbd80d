import gc
import weakref

import pytest

from bot.launch import runtime
from bot.launch.runtime import SECONDS_BETWEEN_FULL_COLLECTIONS, Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    yield Collector()
    gc.unfreeze()
    gc.enable()


def test_a_new_cycle_goes_at_once_and_an_old_one_at_a_full_collection(collector):
    old = Cycle()
    new_left, old_left = weakref.ref(Cycle()), weakref.ref(old)
    collector.tidy(1)
    assert not new_left()

    del old
    collector.tidy(2)
    assert old_left()
    collector.tidy(SECONDS_BETWEEN_FULL_COLLECTIONS)
    assert not old_left()


def test_a_full_collection_waits_for_memory_to_grow(collector, monkeypatch):
    blocks, old = 1000, Cycle()
    monkeypatch.setattr(runtime.sys, "getallocatedblocks", lambda: blocks)
    left = weakref.ref(old)
    collector.tidy(SECONDS_BETWEEN_FULL_COLLECTIONS)
    del old
    collector.tidy(2 * SECONDS_BETWEEN_FULL_COLLECTIONS)
    assert left()

    blocks = 1100
    collector.tidy(3 * SECONDS_BETWEEN_FULL_COLLECTIONS)
    assert not left()
