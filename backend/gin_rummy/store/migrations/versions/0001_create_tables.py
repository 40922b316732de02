"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, nullable=False, unique=True, index=True),
        sa.Column("name", sa.String),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column("key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True, index=True),
        sa.Column("player_id", sa.String, _owned_by("players.id"), nullable=False),
        sa.Column("opponent", sa.String, nullable=False),
        sa.Column("mode", sa.String, nullable=False),
        sa.Column("number", sa.Integer),
        sa.Column("seed", sa.String, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("imported_hands", sa.Integer),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("abandoned", sa.Boolean, nullable=False),
        sa.Column("successor_id", sa.String),
        sa.Column("earlier_results", sa.String, nullable=False),
        sa.Column("hand_moves", sa.String, nullable=False),
        sa.Column("records", sa.String),
        sa.Index("ix_matches_by_player", "player_id", "key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "steps",
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), primary_key=True),
        sa.Column("version", sa.BigInteger, primary_key=True),
        sa.Column("hand_number", sa.Integer, nullable=False),
        sa.Column("request", sa.String, nullable=False),
        sa.Column("moves", sa.String, nullable=False),
    )
    op.create_table(
        "personal_bests",
        sa.Column("player_id", sa.String, _owned_by("players.id"), primary_key=True),
        sa.Column("opponent", sa.String, primary_key=True),
        sa.Column("fastest_ms", sa.BigInteger, nullable=False),
        sa.Column("fewest_hands", sa.Integer, nullable=False),
    )
    op.create_table(
        "board_rows",
        sa.Column("player_id", sa.String, _owned_by("players.id"), primary_key=True),
        sa.Column("opponent", sa.String, primary_key=True),
        sa.Column("board", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sa.Index(
            "ix_board_rows_fastest", "opponent", "kind", "board", "elapsed_ms", "hands", "finished_at", "player_id"
        ),
        sa.Index(
            "ix_board_rows_fewest", "opponent", "kind", "board", "hands", "elapsed_ms", "finished_at", "player_id"
        ),
    )
    op.create_table(
        "hand_accuracies",
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), primary_key=True),
        sa.Column("hand_number", sa.Integer, primary_key=True),
        sa.Column("accuracy", sa.Float, nullable=False),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("model_version", sa.String, nullable=False),
    )


def _owned_by(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
