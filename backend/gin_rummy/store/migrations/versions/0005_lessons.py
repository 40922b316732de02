"""The lessons that players have finished, and the answers that solve each drill."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Until its hand is analysed again, a drill gets the answers that its kind allows.
_ANSWERS_BY_KIND = """
UPDATE drills SET answers = CASE kind
    WHEN 'missed_gin' THEN 'knock upcard'
    WHEN 'missed_knock' THEN 'knock'
    WHEN 'poor_declaration' THEN 'knock'
    WHEN 'hasty_knock' THEN 'play_on'
    WHEN 'missed_upcard' THEN 'upcard'
    WHEN 'needless_upcard' THEN 'stock'
    ELSE 'highest play_on'
END
"""


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("chapters", sa.String, nullable=False),
        sa.Column("positions", sa.String, nullable=False),
    )
    op.add_column("drills", sa.Column("answers", sa.String, nullable=False, server_default=""))
    op.execute(_ANSWERS_BY_KIND)
