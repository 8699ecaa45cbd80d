import asyncio

from sqlalchemy.exc import IntegrityError

from storage.hands import Move
from storage.journal import Journal
from tests.books import deal, open_accounts
from tests.databases import rows


async def test_each_move_can_be_read_as_soon_as_it_is_acknowledged(database):
    hand_id, _ = await deal(database, await open_accounts(database))
    journal = Journal(database)

    async def move(number):
        await asyncio.sleep(number % 4 / 1000)
        await journal.append(Move(hand_id, number, 0, "pass", "person"))
        return await rows(database, f"SELECT number FROM moves WHERE number = {number}")

    assert await asyncio.gather(*map(move, range(20))) == [[(number,)] for number in range(20)]


async def test_a_move_is_logged_just_when_it_is_acknowledged_and_the_journal_outlives_a_failure(database):
    hand_id, _ = await deal(database, await open_accounts(database))
    journal = Journal(database)
    first, second, third = (Move(hand_id, number, 0, "pass", "person") for number in range(3))
    await journal.append(first)

    again, beside = await asyncio.gather(
        journal.append(first), journal.append(second), return_exceptions=True
    )
    await journal.append(third)

    assert isinstance(again, IntegrityError)
    logged = [number for (number,) in await rows(database, "SELECT number FROM moves ORDER BY number")]
    assert logged == ([0, 2] if beside else [0, 1, 2])
