"""A newcomer's lead is held in reserve. Standings from before have none, and count in full."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("standings", sa.Column("reserve", sa.JSON()))
