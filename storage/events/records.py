"""Each event as a record that only the bot reads, and the people who have signed up for it."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, insert, inspect, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.events.schema import event_players, events, leagues
from storage.schema import accounts, servers
from storage.servers import PURGING


class Adjustment(NamedTuple):
    points: int
    reason: str


class Entrant(NamedTuple):
    account_id: int
    user_id: int | None  # None once their data is deleted
    name: str
    banned_until: int | None
    present: bool
    adjustments: list[Adjustment]
    place: int | None
    points: int | None
    partner_id: int | None = None  # whom they chose, who may not have chosen them


def partners(entrants: Mapping[int, Entrant]) -> dict[int, int]:
    """Of each account that is one of a pair."""
    chose = {who: each.partner_id for who, each in entrants.items() if each.partner_id}
    return {who: partner for who, partner in chose.items() if chose.get(partner) == who}


async def add(db: AsyncConnection, guild_id: int, name: str, league_id: int | None, record: str) -> int:
    row = {"guild_id": guild_id, "name": name, "league_id": league_id, "done": False, "record": record}
    event_id: int = (await db.execute(insert(events).returning(events.c.id), row)).scalar_one()
    return event_id


async def save(db: AsyncConnection, event_id: int, record: str, done: bool) -> None:
    await db.execute(update(events).where(events.c.id == event_id).values(record=record, done=done))


async def load(db: AsyncConnection, event_id: int) -> str | None:
    return (await db.scalars(select(events.c.record).where(events.c.id == event_id))).first()


async def not_done(db: AsyncConnection) -> dict[int, int]:
    """The server of each."""
    rows = await db.execute(select(events.c.id, events.c.guild_id).where(~events.c.done))
    return {row.id: row.guild_id for row in rows}


async def finished(db: AsyncConnection) -> list[int]:
    """Not those whose server's data is half removed. An old backup has none."""
    if not await db.run_sync(lambda connection: inspect(connection).has_table(events.name)):
        return []
    placed = select(events.c.id).join(event_players).where(event_players.c.place.is_not(None))
    placed = placed.where(events.c.guild_id.not_in(select(servers.c.guild_id).filter_by(left_at=PURGING)))
    return sorted(await db.scalars(placed.distinct()))


async def latest(db: AsyncConnection, guild_id: int, most: int) -> dict[int, str]:
    """Records by id: those that are not done, and then the newest."""
    theirs = select(events).where(events.c.guild_id == guild_id)
    rows = await db.execute(theirs.order_by(events.c.done, events.c.id.desc()).limit(most))
    return {row.id: row.record for row in rows}


async def last_to_give(db: AsyncConnection, guild_id: int, role_id: int) -> int | None:
    return (await db.scalars(select(events.c.id).filter_by(guild_id=guild_id, holds_role_id=role_id))).first()


async def note_prize(db: AsyncConnection, guild_id: int, event_id: int, role_id: int) -> None:
    holder = update(events).filter_by(guild_id=guild_id, holds_role_id=role_id)
    await db.execute(holder.values(holds_role_id=None))
    await db.execute(update(events).where(events.c.id == event_id).values(holds_role_id=role_id))


async def entrants(db: AsyncConnection, event_id: int) -> dict[int, Entrant]:
    rows = await db.execute(
        select(*accounts.c["id", "user_id", "name", "banned_until"])
        .add_columns(*event_players.c["present", "adjustments", "place", "points", "partner_id"])
        .join_from(event_players, accounts)
        .where(event_players.c.event_id == event_id)
        .order_by(accounts.c.id)
    )
    return {
        row.id: Entrant(*row)._replace(adjustments=[Adjustment(*each) for each in row.adjustments])
        for row in rows
    }


async def enter(db: AsyncConnection, event_id: int, account_id: int) -> None:
    if not await _set(db, event_id, [account_id], present=True):
        row = {"event_id": event_id, "account_id": account_id, "present": True, "adjustments": []}
        await db.execute(insert(event_players), row)


async def withdraw(db: AsyncConnection, event_id: int, account_id: int) -> None:
    await db.execute(delete(event_players).filter_by(event_id=event_id, account_id=account_id))
    await _unchoose(db, event_id, account_id)


async def set_partner(db: AsyncConnection, event_id: int, account_id: int, partner_id: int | None) -> None:
    await _set(db, event_id, [account_id], partner_id=partner_id)


async def mark_away(db: AsyncConnection, event_id: int, account_ids: Collection[int]) -> None:
    await _set(db, event_id, account_ids, present=False)


async def adjust(db: AsyncConnection, event_id: int, entrant: Entrant, adjustment: Adjustment) -> None:
    await _set(db, event_id, [entrant.account_id], adjustments=[*entrant.adjustments, adjustment])


async def set_results(db: AsyncConnection, event_id: int, results: Mapping[int, tuple[int, int]]) -> None:
    """A place and points for each account."""
    for account_id, (place, points) in results.items():
        await _set(db, event_id, [account_id], place=place, points=points)


def of_account(account_id: int) -> Select[*tuple[Any, ...]]:
    """As rows for `read_entry`."""
    return (
        select(events.c.id, events.c.name, leagues.c.name)
        .add_columns(*event_players.c["present", "adjustments", "place", "points"], accounts.c.name)
        .select_from(event_players.join(events).outerjoin(leagues))
        .outerjoin(accounts, accounts.c.id == event_players.c.partner_id)
        .where(event_players.c.account_id == account_id)
        .order_by(events.c.id.desc())
    )


def read_entry(*row: Any) -> dict[str, Any]:
    names = "event", "name", "league", "present", "adjustments", "place", "points", "partner"
    entry = dict(zip(names, row, strict=True))
    return entry | {"adjustments": [Adjustment(*each)._asdict() for each in entry["adjustments"]]}


async def erase(db: AsyncConnection, account_id: int) -> None:
    """Their points and their pairs stay, since others were placed by them."""
    for row in await db.execute(select(event_players).where(event_players.c.account_id == account_id)):
        unexplained = [Adjustment(points, "") for points, _reason in row.adjustments]
        await _set(db, row.event_id, [account_id], present=False, adjustments=unexplained)
        partner = partners(await entrants(db, row.event_id)).get(account_id)
        await _unchoose(db, row.event_id, account_id)
        await set_partner(db, row.event_id, account_id, partner)
        if partner:
            await set_partner(db, row.event_id, partner, account_id)


async def _unchoose(db: AsyncConnection, event_id: int, account_id: int) -> None:
    choosers = update(event_players).filter_by(event_id=event_id, partner_id=account_id)
    await db.execute(choosers.values(partner_id=None))


async def _set(db: AsyncConnection, event_id: int, account_ids: Collection[int], **values: Any) -> bool:
    theirs = event_players.c.event_id == event_id, event_players.c.account_id.in_(account_ids)
    return bool((await db.execute(update(event_players).where(*theirs).values(values))).rowcount)
