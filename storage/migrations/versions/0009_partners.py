"""Pairs at events."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("event_players", sa.Column("partner_id", sa.BigInteger()))
