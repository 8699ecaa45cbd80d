"""The tables. Times are seconds since 1970, in UTC. Every change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()

# SQLite numbers only a column that is declared INTEGER, which there has 64 bits anyway.
Serial = BigInteger().with_variant(Integer, "sqlite")


def required(name: str, *args: Any) -> Column[Any]:
    return Column(name, *args, nullable=False)


meta = Table("meta", metadata, Column("key", Text, primary_key=True), required("value", Text))

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    required("settings", Text),
    Column("left_at", BigInteger),  # when the bot was removed
)

# Everything else names a player by account, so emptying this one row makes them anonymous.
accounts = Table(
    "accounts",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    Column("user_id", BigInteger),
    required("name", Text),
    required("chips", BigInteger),
    required("held", BigInteger),  # the part of `chips` that a live hand may take
    required("preferences", Text),
    Column("banned_until", BigInteger),
    Column("daily_on", Integer),  # the last day, counted from 1970, on which the daily chips were taken
    Column("returned", Boolean, nullable=False, server_default=false()),  # after deleting an account here
    Index("accounts_by_ban", "guild_id", "banned_until"),
    UniqueConstraint("guild_id", "user_id", name="one_account_each"),
    CheckConstraint("0 <= held AND held <= chips", name="chips_cover_hold"),
    sqlite_autoincrement=True,
)

# What outlives a deleted account, so that deleting is no way to start afresh.
tombstones = Table(
    "tombstones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    required("chips", BigInteger),
    Column("banned_until", BigInteger),
    Column("daily_on", Integer),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    # Not by account, so that deleting one hides nothing. None if it was deleted before that was so.
    Column("moderator_user_id", BigInteger),
    Column("moderator_name", Text),
    required("action", Text),
    Column("subject_account_id", BigInteger),
    required("details", Text),
    required("at", BigInteger),
    Index("audit_by_server", "guild_id", "id"),
)

# The entries of one posting share a key and sum to zero.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    required("posting", Text),
    required("account_id", BigInteger),  # 0 is the house
    required("amount", BigInteger),
    required("kind", Text),
    required("note", Text),
    required("at", BigInteger),
    UniqueConstraint("posting", "account_id", name="posted_once"),
    Index("ledger_by_account", "guild_id", "account_id", "id"),
)

tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    required("guild_id", BigInteger),
    Column("hand_id", BigInteger),
    required("record", Text),
    Column("handover", Text),  # its messages' tokens, encrypted, from a clean stop to the next start
)

hands = Table(
    "hands",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    required("game", Text),
    required("rules_version", Integer),
    required("rules", Text),
    required("stake", Integer),
    required("opener", Integer),
    required("decks", LargeBinary),
    required("seed", Text),
    required("salt", BigInteger),
    required("practice", Boolean),
    required("status", Text),
    required("dealt_at", BigInteger),
    Column("ended_at", BigInteger),
    Index("hands_by_server", "guild_id", "id"),
    sqlite_autoincrement=True,
)

hand_seats = Table(
    "hand_seats",
    metadata,
    Column("hand_id", BigInteger, ForeignKey("hands.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account_id", BigInteger, ForeignKey("accounts.id")),
    Column("level", Text),  # of a computer
    required("stack", BigInteger),
    Column("chips", BigInteger),
    Column("won", Boolean),
    Column("role", Text),
    Column("stats", JSON),  # counts that the game names
    Index("hands_by_account", "account_id", "hand_id"),
    sqlite_with_rowid=False,
)

moves = Table(
    "moves",
    metadata,
    Column("hand_id", BigInteger, ForeignKey("hands.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    required("seat", Integer),
    required("action", Text),
    required("actor", Text),
    sqlite_with_rowid=False,
)

# Running totals, so that no command has to add up the log. Season 0 is all time.
standings = Table(
    "standings",
    metadata,
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    Column("game", Text, primary_key=True),  # with the mode, if that is rated apart
    Column("season", Integer, primary_key=True),
    required("guild_id", BigInteger),
    required("rating", Double),
    required("doubt", Double),
    required("chips", BigInteger),  # won less lost
    required("hands", Integer),
    required("wins", Integer),
    required("streak", Integer),  # negative for losses
    required("best_streak", Integer),
    Column("stats", JSON),
    required("roles", JSON),
    required("trail", JSON),
    Column("hands_to_go", Integer, nullable=False, server_default="0"),  # until it is on the boards
    Column("winnings", BigInteger, nullable=False, server_default="0"),  # the chips that count there
    Column("taken", JSON),  # points and chips, from each opponent
    Column("best_title", Integer, nullable=False, server_default="0"),
    Column("reserve", JSON),  # points and chips that do not count yet, and the hands until they do
    Index("standings_by_rating", "guild_id", "game", "season", "hands_to_go", "rating", "account_id"),
    Index("standings_by_winnings", "guild_id", "game", "season", "hands_to_go", "winnings", "account_id"),
)

# Hands that ended before they could be rated, in the order in which they ended.
unscored_hands = Table(
    "unscored_hands",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("place", Integer, primary_key=True),
    required("hand_id", BigInteger, ForeignKey("hands.id")),
    required("season", Integer),
)

pars = Table(
    "pars",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    required("weights", JSON),  # a mean and a doubt for each name
)
