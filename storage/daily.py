"""The chips that each account may collect once in a UTC day."""

from sqlalchemy import func, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import ledger
from storage.schema import accounts

SECONDS_A_DAY = 24 * 60 * 60


async def collect(db: AsyncConnection, guild_id: int, account_id: int, chips: int, at: int) -> bool:
    """Pay the chips unless today's are taken. Asking and marking are one statement, so nothing can race."""
    today = at // SECONDS_A_DAY
    not_yet = func.coalesce(accounts.c.daily_on, -1) < today
    marked = await db.execute(
        update(accounts).where(accounts.c.id == account_id, not_yet).values(daily_on=today)
    )
    if marked.rowcount:
        await ledger.post(db, guild_id, ledger.Kind.DAILY, f"{account_id}:{today}", {account_id: chips}, at)
    return bool(marked.rowcount)


def next_day(at: int) -> int:
    return (at // SECONDS_A_DAY + 1) * SECONDS_A_DAY
