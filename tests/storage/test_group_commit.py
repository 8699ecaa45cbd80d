import asyncio

from sqlalchemy.exc import IntegrityError

from storage import hands
from storage.db.group_commit import LARGEST_BATCH
from storage.hands import Move
from tests.support.databases import rows
from tests.support.ledgers import deal, open_accounts


def append(journal, *moves):
    async def change(db):
        for move in moves:
            await hands.append(db, [move])

    return journal.write(change)


async def test_each_move_can_be_read_as_soon_as_it_is_acknowledged(database):
    hand_id, _ = await deal(database, await open_accounts(database))
    journal = database.group_commit

    async def move(number):
        await asyncio.sleep(number % 4 / 1000)
        await append(journal, Move(hand_id, number, 0, "pass", "person"))
        return await rows(database, f"SELECT number FROM moves WHERE number = {number}")

    assert await asyncio.gather(*map(move, range(20))) == [[(number,)] for number in range(20)]


async def test_a_change_that_fails_leaves_nothing_and_costs_the_others_nothing(database):
    hand_id, _ = await deal(database, await open_accounts(database))
    journal = database.group_commit
    moves = [Move(hand_id, number, 0, "pass", "person") for number in range(4)]
    await append(journal, moves[0])

    before, failed, after = await asyncio.gather(
        append(journal, moves[1]),
        append(journal, moves[2], moves[0]),
        append(journal, moves[3]),
        return_exceptions=True,
    )

    assert (before, type(failed), after) == (None, IntegrityError, None)
    assert await rows(database, "SELECT number FROM moves ORDER BY number") == [(0,), (1,), (3,)]


async def test_changes_that_wait_together_share_commits_and_each_gets_its_own_result(database):
    journal, commits = database.group_commit, set()

    async def write(number):
        async def change(db):
            commits.add(asyncio.current_task())
            return number

        return await journal.write(change)

    numbers = list(range(2 * LARGEST_BATCH))
    assert await asyncio.gather(*map(write, numbers)) == numbers
    assert len(commits) == 2
