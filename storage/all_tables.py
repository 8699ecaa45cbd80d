"""The whole database, for what must miss none of it. List here each module that declares tables."""

from sqlalchemy import MetaData

from storage import challenges, puzzles, schema
from storage.events import schema as events

DECLARED_IN = schema, challenges, puzzles, events


def all_tables() -> MetaData:
    return schema.metadata
