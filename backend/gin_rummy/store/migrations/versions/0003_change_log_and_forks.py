"""The change log, forks and devices. Accuracies go: they were derived from the moves, which stay."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_change_log()
    op.create_table("revoked_tokens", sa.Column("token_hash", sa.String, primary_key=True))
    op.add_column("tokens", sa.Column("vouches_for", sa.String))
    op.add_column("tokens", sa.Column("is_recovery_code", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tokens", sa.Column("device", sa.String))
    op.add_column("tokens", sa.Column("seen_at", sa.BigInteger))

    op.add_column("matches", sa.Column("fork_of", sa.String))
    op.add_column("matches", sa.Column("shared_hands", sa.Integer, nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("undone", sa.String, nullable=False, server_default=""))
    op.add_column("matches", sa.Column("unseen_by", sa.Integer))
    op.create_index("ix_matches_fork_of", "matches", ["fork_of"])
    op.drop_column("matches", "restored_from")

    op.drop_table("hand_accuracies")
    op.drop_index("ix_seats_with_accuracy")
    op.drop_column("seats", "analysed")
    op.drop_index("ix_hands_by_opponent")
    op.create_index("ix_hands_by_opponent", "hands", ["player_id", "opponent", "played_at"])
    op.create_index("ix_hands_by_time", "hands", ["player_id", "played_at"])


def _add_change_log() -> None:
    op.create_table(
        "changes",
        sa.Column("key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("player_id", sa.String, nullable=False),
        sa.Column("match_key", sa.BigInteger),
        sa.Column("client", sa.String),
        sa.Index("ix_changes_by_player", "player_id", "key"),
        sqlite_autoincrement=True,
    )
    # Today's time, so that a database that is upgraded again from its backup has other rows.
    first_rows = sa.text("INSERT INTO changes (at, player_id) SELECT :now, id FROM players")
    op.execute(first_rows.bindparams(sa.bindparam("now", time.time_ns() // 1_000_000, sa.BigInteger)))
