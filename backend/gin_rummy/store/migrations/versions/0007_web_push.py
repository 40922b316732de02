"""Web Push: the server's key, the devices' subscriptions, and the messages that wait."""

import secrets
from base64 import urlsafe_b64encode

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    push_key = op.create_table("push_key", sa.Column("private_key", sa.String, primary_key=True))
    # Any number from 1 up to the curve's order, which is nearly 2**256, is a P-256 key.
    private_key = (1 + secrets.randbits(255)).to_bytes(32)
    op.bulk_insert(push_key, [{"private_key": urlsafe_b64encode(private_key).decode().rstrip("=")}])
    op.create_table(
        "subscriptions",
        sa.Column("token_hash", sa.String, _owned_by("tokens.token_hash"), primary_key=True),
        sa.Column("endpoint", sa.String, nullable=False, index=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("p256dh", "auth", "contact")),
        sa.Column("renewed_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "pushes",
        sa.Column("key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("token_hash", sa.String, _owned_by("subscriptions.token_hash"), nullable=False, index=True),
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), nullable=False, index=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )


def _owned_by(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
