import asyncio
import time
from contextlib import ExitStack

from bot.delivery.rate_limiter import MOST_UNDER_WAY, RateLimiter, Urgency


async def order_through(limiter, calls):
    order = []

    async def call(name, how):
        await limiter.wait(**how)
        order.append(name)

    await asyncio.gather(*(call(name, how) for name, how in calls))
    return order


async def test_what_a_player_waits_for_goes_ahead_of_old_tables():
    tables = [(number, {"urgency": Urgency.LATER}) for number in range(3)]
    order = await order_through(
        RateLimiter(10, burst=0), [*tables, ("old turn", {"urgency": Urgency.SOON}), ("nudge", {})]
    )
    assert order[:3] == [0, "nudge", "old turn"]


async def test_calls_keep_to_the_pace_after_the_burst():
    start = time.monotonic()
    await order_through(RateLimiter(100, burst=5), [(number, {}) for number in range(16)])
    assert time.monotonic() - start >= 0.099


async def test_calls_that_were_withdrawn_take_no_turn():
    limiter = RateLimiter(20, burst=0)
    await limiter.wait()
    cancelled = [asyncio.create_task(limiter.wait()) for _ in range(1000)]
    await asyncio.sleep(0)
    for task in cancelled:
        task.cancel()
    unwanted = [(number, {"wanted": lambda: False}) for number in range(1000)]
    async with asyncio.timeout(20):  # with a turn each, they would take 100 s
        assert len(await order_through(limiter, unwanted)) == 1000


async def test_calls_that_have_not_come_back_hold_up_the_next():
    limiter = RateLimiter(1000, burst=100)
    with ExitStack() as calls:
        for _ in range(MOST_UNDER_WAY):
            calls.enter_context(limiter.under_way())
        next_call = asyncio.create_task(limiter.wait())
        await asyncio.sleep(0.05)
        assert not next_call.done()
    await next_call
