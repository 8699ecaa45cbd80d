"""The installed bot as a real process, on the loopback Discord, with things going wrong."""

import resource
import sqlite3
from contextlib import closing
from random import Random

import pytest

from engine.cards import CARD_NAMES
from tools.bench import faults
from tools.testing.audit import Audit
from tools.testing.bot_process import Bot, compile_computers, until
from tools.testing.crowd import Crowd
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import Message

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


class Solo:
    """One person at a table of computers, whose turn it is."""

    def __init__(self, discord):
        self.discord, self.user = discord, discord.add_user("ann")
        self.channel = discord.add_channel(discord.add_guild())

    async def sit(self):
        await self.press((await self.command("preferences")).original, "Auto-pass: on")
        await self.press((await self.command("doudizhu", level="easy")).original, "Start")
        await self.fetch_turn()
        return self

    async def press(self, message, label):
        await self.discord.click(self.user, message, message.screen().button(label))

    async def command(self, name, **options):
        return await self.discord.command(self.user, self.channel, name, **options)

    async def fetch_turn(self):
        self.user.sees = lambda message: None if message.deleted else setattr(self, "panel", message)
        await self.command("hand")
        await until(lambda: "Your turn" in self.panel.screen().text, 20, "the turn")

    async def move(self):
        """The panel's words once the move has been answered."""
        before = self.panel.layout
        await self.discord.click(self.user, self.panel, self.panel.screen().buttons[0])
        await until(lambda: self.panel.layout != before, 20, "an answer")
        return self.panel.screen().text


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """Or each bot that is killed would leave a compiler running."""
    compile_computers()


@pytest.fixture
async def discord():
    async with Discord(latency=0.01) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with Bot(discord, tmp_path, computer_pause=0) as bot:
        yield bot


def query(bot, statement):
    with closing(sqlite3.connect(bot.database_path)) as db, db:
        return db.execute(statement).fetchall()


def own_moves(bot):
    return query(bot, "SELECT count(*) FROM moves WHERE actor = 'person'")[0][0]


async def test_nothing_is_lost_under_kills_and_faults(tmp_path):
    events = [{"game": "zhajinhua", "rounds": 1, "hands": 1}]
    report = await faults.run(
        tmp_path, 1, kills=2, tables=4, life=1.5, pace=0.1, events=events, challengers=1
    )
    assert report.findings == []
    assert report.counts["moves acknowledged"] > 0
    assert report.counts["hands settled"] > 0
    assert report.counts["events finished"] > 0


async def test_a_locked_database_and_a_full_disk_refuse_the_move_until_they_clear(discord, bot):
    ann = await Solo(discord).sit()
    with closing(sqlite3.connect(bot.database_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not save" in await ann.move()
    assert own_moves(bot) == 0
    assert "could not save" not in await ann.move()
    assert own_moves(bot) == 1

    await ann.fetch_turn()
    room = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (20_000, room[1]))
    assert "could not save" in await ann.move()
    assert own_moves(bot) == 1
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, room)
    assert "could not save" not in await ann.move()
    assert own_moves(bot) == 2


async def test_a_second_process_is_refused_and_sigterm_ends_the_first_cleanly(discord, bot, tmp_path):
    ann = await Solo(discord).sit()
    second = Bot(discord, tmp_path, name="second")
    second.start()
    assert await second.ended() == 1
    assert "already using" in second.log
    assert len(second.log.splitlines()) == 1

    await ann.move()
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert own_moves(bot) == 1


async def test_a_hand_that_cannot_be_replayed_is_refunded_and_the_others_go_on(discord, bot):
    ann, bob = await Solo(discord).sit(), await Solo(discord).sit()
    await bot.kill()
    query(bot, "UPDATE accounts SET held = 640 WHERE id = 1")
    query(bot, "INSERT OR REPLACE INTO moves VALUES (1, 0, 0, 'no such move', 'person')")
    bot.start()
    await bot.logged_in()

    assert "could not save" not in await bob.move()
    assert query(bot, "SELECT status FROM hands ORDER BY id") == [("void",), ("live",)]
    assert query(bot, "SELECT chips, held FROM accounts WHERE id = 1") == [(2000, 0)]
    board = ann.channel.messages
    await until(lambda: any("could not be restored" in each.layout for each in board.values()), 10, "word")
    assert (await ann.command("doudizhu")).reply.button("Start")


async def test_the_audit_notices_a_lost_move_a_lost_chip_and_a_leaked_card(discord, bot):
    async with Crowd(discord, Random(0), think=0.01, patience=5) as crowd:
        audit, party = Audit(crowd), crowd.seat(discord.add_channel(discord.add_guild()))
        await until(lambda: len(crowd.acknowledged) >= 3, 30, "three moves")
    await bot.kill()

    async def findings(about):
        return [found for found in await audit.findings(bot.settings["database_url"]) if about in found]

    assert await findings("acknowledged") == await findings("shown") == await findings("posting") == []
    query(bot, "UPDATE moves SET actor = 'clock'")
    query(bot, "UPDATE ledger SET amount = amount + 1 WHERE id = 1")
    [(deck,)] = query(bot, "SELECT decks FROM hands WHERE id = 1")
    neighbours = " ".join(f"<:{CARD_NAMES[card]}_1:1>" for card in deck[17:34])
    audit.witness(Message(party.channel, party.players[0].user, content=neighbours))
    assert len(await findings("acknowledged")) == len(crowd.acknowledged)
    assert len(await findings("shown")) == len(await findings("posting")) == 1
