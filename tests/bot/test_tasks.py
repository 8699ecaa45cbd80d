import asyncio
from contextlib import suppress

from bot import tasks


async def test_a_stop_ends_work_that_swallows_its_first_cancellation(monkeypatch):
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(100)
        await asyncio.sleep(100)

    monkeypatch.setattr(tasks, "SECONDS_TO_CLEAN_UP", 0.01)
    background = tasks.Tasks()
    task = background.run(stubborn())
    await background.finish(0.01)
    await asyncio.wait_for(background.stop(), 5)
    assert task.cancelled()


async def test_work_that_is_finishing_may_lead_to_more_but_no_timer_or_outsider_starts_any():
    background, done = tasks.Tasks(), []

    async def note(name):
        await asyncio.sleep(0.01)
        done.append(name)

    async def deal():
        await note("deal")
        background.run(note("panels"))
        background.later(0, lambda: note("next turn"))

    background.run(deal())
    finishing = asyncio.create_task(background.finish(5))
    await asyncio.sleep(0)
    background.run(note("press"))
    await finishing
    assert done == ["deal", "panels"]
