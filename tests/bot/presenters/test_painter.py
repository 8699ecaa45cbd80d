import asyncio
import threading

import pytest

from bot.presenters.pictures import BURST, FRAMES_A_SECOND, MOST_WAITING, Painter


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def painter(clock):
    painter = Painter(clock)
    yield painter
    painter.close()


async def ask(painter, clock, rate, seconds):
    """Whether each frame was drawn."""
    drawn = []
    for _ in range(rate * seconds):
        clock.now += 1 / rate
        drawn.append(await painter.paint(lambda: b"frame") is not None)
    return drawn


async def test_drawing_is_off_the_event_loop(painter):
    assert (await painter.paint(lambda: threading.current_thread().name.encode())).startswith(b"pictures")


async def test_a_failed_drawing_is_logged_and_the_next_is_drawn(painter, caplog):
    assert await painter.paint(lambda: 1 / 0) is None
    assert "ZeroDivisionError" in caplog.text
    assert await painter.paint(lambda: b"frame") == b"frame"


async def test_a_rush_turns_pictures_off_once_and_they_return_when_it_is_over(painter, clock):
    drawn = await ask(painter, clock, 4 * FRAMES_A_SECOND, 60)
    assert drawn == sorted(drawn, reverse=True)
    assert BURST <= sum(drawn) < 2 * BURST
    clock.now += 29
    assert painter.behind
    clock.now += 2
    assert all(await ask(painter, clock, FRAMES_A_SECOND, 1))


async def test_a_stuck_thread_holds_only_so_many_frames(painter):
    stuck = threading.Event()
    frames = [asyncio.create_task(painter.paint(stuck.wait)) for _ in range(MOST_WAITING + 5)]
    await asyncio.sleep(0)
    assert painter.behind
    stuck.set()
    assert (await asyncio.gather(*frames)).count(None) == 5


async def test_nothing_is_drawn_once_it_is_closed(painter):
    painter.close()
    assert await painter.paint(lambda: b"frame") is None


async def test_pictures_give_way_in_a_crowded_process_however_few_are_wanted(clock):
    crowded = False
    painter = Painter(clock, lambda: crowded)
    assert painter.accepts()
    crowded = True
    assert not painter.accepts()
    crowded, clock.now = False, 31
    assert painter.accepts()
