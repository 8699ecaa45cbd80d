"""The tables of events and leagues. Every change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from storage.schema import Serial, metadata, required

leagues = Table(
    "leagues",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    required("key", Text),  # the name, however it is typed
    required("name", Text),
    required("best", Integer),  # how many of a player's nights count
    required("ended", Boolean),
    UniqueConstraint("guild_id", "key", name="one_league_a_name"),
    sqlite_autoincrement=True,
)

events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True),
    required("guild_id", BigInteger),
    required("name", Text),
    Column("league_id", BigInteger, ForeignKey("leagues.id")),
    required("done", Boolean),  # it is over, and all that follows from that has been seen to
    Column("holds_role_id", BigInteger),  # the prize, for as long as its winners are the last to have had it
    required("record", Text),
    Index("events_by_server", "guild_id", "id"),
    sqlite_autoincrement=True,
)

event_players = Table(
    "event_players",
    metadata,
    Column("event_id", BigInteger, ForeignKey("events.id"), primary_key=True),
    Column("account_id", BigInteger, ForeignKey("accounts.id"), primary_key=True),
    required("present", Boolean),
    required("adjustments", JSON),  # each is points and a reason
    Column("place", Integer),  # these two once it has finished, if they played
    Column("points", BigInteger),
    Column("partner_id", BigInteger),  # the account that they chose. Two who chose each other are a pair
    Index("events_by_account", "account_id"),
)

event_hands = Table(
    "event_hands",
    metadata,
    Column("hand_id", BigInteger, ForeignKey("hands.id"), primary_key=True, autoincrement=False),
    required("event_id", BigInteger, ForeignKey("events.id")),
    required("round", Integer),
    required("group", Integer),  # which of the round's tables
    required("deal", Integer),
    required("sealed", Boolean),  # another table has yet to finish the same cards
    required("missed", JSON),  # the seats whose people were not there for any of it
    Index("hands_by_event", "event_id"),
)
