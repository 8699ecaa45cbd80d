"""`/profile`, `/leaderboard` and `/history` on a huge server, and the delays at its tables meanwhile.

    python -m tools.bench.scores [--accounts 100000] [--hands 1000000] [--tables 100] [--seconds 30]

The real bot runs on SQLite against the loopback Discord, with no added latency. Every account is
in one server and on every board. The player who asks is the worst case: last on each board, and
seated in one hand in fifty. The stored hands are copies of one real hand of each game, moves and
all; the ledger, which these commands never read, is left empty.
"""

import asyncio
import json
import os
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

import typer

from bot.scores.standings import LONGEST_TRAIL
from engine.game import AnyGame, Deal
from engine.games import GAMES
from storage.db.database import Database
from tools.testing.bot_process import Bot, compile_computers, until
from tools.testing.crowd import Crowd
from tools.testing.deals import random_decks
from tools.testing.fake_discord.discord import Discord
from tools.testing.fake_discord.world import Channel, Interaction, User
from tools.testing.measures import Delays, avoid_long_collections

NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
ACCOUNTS = f"""{NUMBERS.format(":accounts")}
    INSERT INTO accounts (id, guild_id, user_id, name, chips, held, preferences)
    SELECT n, :guild, iif(n = 1, :user, n), iif(n = 1, 'Mei', 'player ' || n), 2000, 0, '{{}}' FROM numbers"""
STANDINGS = """
    INSERT INTO standings SELECT id, :game, :season, guild_id,
        iif(id = 1, 900, 1500 + random() % 400), 50, iif(id = 1, -99999, random() % 9999),
        iif(id = 1, 16384, 30), 15, 2, 6, '{"landlord": [10, 5], "peasant": [20, 10]}',
        iif(id = 1, :long_trail, :short_trail), '{"bombs": 9, "springs": 1}',
        0, iif(id = 1, -99999, random() % 9999), '{}', 0, NULL
    FROM accounts"""
HANDS = f"""{NUMBERS.format(":hands")}
    INSERT INTO hands (id, guild_id, game, rules_version, rules, stake, opener, decks, seed, salt,
        practice, status, dealt_at, ended_at)
    SELECT n, :guild, game, version, rules, 10, 0, decks, hex(randomblob(16)), n, 0, 'settled', n, n
    FROM numbers CROSS JOIN model_hands ON kind = n % :games"""
SEATS = """
    INSERT INTO hand_seats (hand_id, seat, account_id, stack, chips, won, role)
    SELECT id, seat, iif(seat = 0 AND id % 150 < :games, 1, 2 + (4 * id + seat) % (:accounts - 1)),
        2000, chips, won, role
    FROM hands CROSS JOIN model_seats ON kind = id % :games"""
MOVES = """
    INSERT INTO moves (hand_id, number, seat, action, actor)
    SELECT id, number, seat, action, 'person' FROM hands CROSS JOIN model_moves ON kind = id % :games"""
MODELS = """
    CREATE TEMP TABLE model_hands (kind INTEGER PRIMARY KEY, game, version, rules, decks);
    CREATE TEMP TABLE model_seats (kind INT, seat, chips, won, role, PRIMARY KEY (kind, seat)) WITHOUT ROWID;
    CREATE TEMP TABLE model_moves (kind INT, number, seat, action, PRIMARY KEY (kind, number)) WITHOUT ROWID;
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000"""


def store_model(db: sqlite3.Connection, kind: int, game: AnyGame, rng: Random) -> None:
    decks = random_decks(game, rng)
    rules = {rule.name: rule.default for rule in game.house_rules}
    state, moves = game.deal(Deal(decks, rules, 10, (2000,) * max(min(game.seats), 3), 0)), []
    while state.waiting:
        seat = min(state.waiting)
        action = game.computers.choose(game.seat_view(state, seat), "easy", rng)
        moves.append((kind, len(moves), seat, game.write_action(action)))
        state = game.apply(state, seat, action)
    seats = [(kind, n, each.chips, each.won, each.role) for n, each in enumerate(game.outcome(state).seats)]
    hand = kind, game.name, game.version, json.dumps(rules), b"".join(map(bytes, decks))
    db.execute("INSERT INTO model_hands VALUES (?, ?, ?, ?, ?)", hand)
    db.executemany("INSERT INTO model_seats VALUES (?, ?, ?, ?, ?)", seats)
    db.executemany("INSERT INTO model_moves VALUES (?, ?, ?, ?)", moves)


def fill(path: Path, **sizes: int) -> None:
    rng = Random(1)
    trail = [1500 - 5 * n + rng.randrange(60) for n in range(LONGEST_TRAIL)]
    values = {
        **sizes,
        "games": len(GAMES),
        "long_trail": json.dumps(trail),
        "short_trail": json.dumps(trail[:30]),
    }
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(MODELS)
        db.execute(ACCOUNTS, values)
        for kind, game in enumerate(GAMES.values()):
            store_model(db, kind, game, rng)
            for season in 0, 1:
                db.execute(STANDINGS, {**values, "game": game.name, "season": season})
        for statement in HANDS, SEATS, MOVES:
            db.execute(statement, values)
        (moves,) = db.execute("SELECT count(*) FROM model_moves").fetchone()
    with path.open("rb") as file:
        os.fsync(file.fileno())  # or the bot's first commits would wait for all of this
    moves = moves * sizes["hands"] // len(GAMES)
    print(f"{sizes['accounts']:,} accounts, {sizes['hands']:,} hands, {moves:,} moves")


async def browse(discord: Discord, mei: User, channel: Channel, seconds: float) -> dict[str, Delays]:
    """Asks for one thing after another, ten times a second."""
    delays: defaultdict[str, Delays] = defaultdict(Delays)

    async def note(name: str, made: Interaction, expected: str) -> Interaction:
        done = made.answered_at
        if expected not in made.reply.text:  # so slow that the bot's first answer was only "thinking"
            await until(lambda: made.original and expected in made.original.screen().text, 20, name)
            done = time.monotonic()
        delays[name].note(done - made.made_at)
        await asyncio.sleep(made.made_at + 0.1 - time.monotonic())
        return made

    async def press(name: str, label: str, made: Interaction, expected: str) -> None:
        button = made.original.screen().button(label)
        await note(name, await discord.click(mei, made.original, button), expected)

    end = time.monotonic() + seconds
    while time.monotonic() < end:
        await note("/profile", await discord.command(mei, channel, "profile"), "Zha Jin Hua")
        board = await note("/leaderboard", await discord.command(mei, channel, "leaderboard"), "🥇")
        await press("  its last page", "My place", board, "**Mei**")
        hands = await note("/history", await discord.command(mei, channel, "history"), "Dou Dizhu")
        await press("  one hand", hands.original.screen().buttons[0]["label"], hands, "The deal")
    return delays


async def run(accounts: int, hands: int, tables: int, seconds: float) -> None:
    compile_computers()
    avoid_long_collections()
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(latency=0) as discord:
            guild, mei, bot = discord.add_guild(), discord.add_user("Mei"), Bot(discord, Path(folder))
            await (await Database.open(bot.settings["database_url"])).close()
            fill(bot.database_path, accounts=accounts, hands=hands, guild=guild.id, user=mei.id)
            async with bot, Crowd(discord, Random(1), think=6.5, patience=75) as crowd:
                await bot.faces_uploaded()
                lounge, spent = discord.add_channel(guild), bot.cpu_seconds
                delays = await browse(discord, mei, lounge, seconds)
                each = 1000 * (bot.cpu_seconds - spent) / sum(map(len, delays.values()))
                show(f"With no tables ({each:.0f} ms of the bot's CPU for each answer):", delays)
                for _ in range(tables):
                    crowd.seat(discord.add_channel(guild))
                    await asyncio.sleep(0.05)
                await asyncio.sleep(2 * crowd.think)
                crowd.answers.clear()
                await asyncio.sleep(seconds)
                show(f"{tables} tables alone:", {"click to answer": crowd.answers})
                crowd.answers.clear()
                delays = await browse(discord, mei, lounge, seconds)
                show("Both at once:", {"click to answer": crowd.answers, **delays})


def show(title: str, delays: dict[str, Delays]) -> None:
    print(title, *(f"  {name:18}{delay}" for name, delay in delays.items()), sep="\n", flush=True)


def main(accounts: int = 100_000, hands: int = 1_000_000, tables: int = 100, seconds: float = 30) -> None:
    asyncio.run(run(accounts, hands, tables, seconds))


if __name__ == "__main__":
    typer.run(main)
