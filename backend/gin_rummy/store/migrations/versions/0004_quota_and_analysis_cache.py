"""What each player stores is counted, and analyses move to a cache. It starts empty, as they can be computed again."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("players", sa.Column("stored_bytes", sa.BigInteger, nullable=False, server_default="0"))
    op.execute("""
        UPDATE players SET stored_bytes = 1000 * (SELECT count(*) FROM seats WHERE player_id = players.id) + (
            SELECT coalesce(sum(100 + length(moves)), 0)
            FROM seats JOIN steps ON steps.match_key = seats.match_key AND steps.seat = seats.seat
            WHERE player_id = players.id
        )
    """)
    op.drop_column("hands", "analysis")
    op.create_table(
        "analyses",
        sa.Column("key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("match_key", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("reply", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["match_key", "seat", "number"], ["hands.match_key", "hands.seat", "hands.number"], ondelete="CASCADE"
        ),
        sa.Index("ix_analyses_by_hand", "match_key", "seat", "number", unique=True),
        sqlite_autoincrement=True,
    )
