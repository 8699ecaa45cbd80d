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
    await asyncio.wait_for(background.stop(grace=0.01), 5)
    assert task.cancelled()
