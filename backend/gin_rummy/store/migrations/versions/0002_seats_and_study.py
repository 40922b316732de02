"""Seats and tokens as rows, friend matches, running totals, and hands to study."""

import logging
from collections import Counter, defaultdict
from functools import reduce

import sqlalchemy as sa
from alembic import op

from gin_rummy.engine.match import Match, apply, match_after
from gin_rummy.engine.moves import Seat
from gin_rummy.game import notation

revision = "0002"
down_revision = "0001"

_FIGURES = (
    *("matches_played", "matches_won", "hands_played", "hands_won", "gins", "gins_against"),
    *("undercuts", "undercuts_against", "current_streak", "best_streak"),
)
_MATCHES_AT_A_TIME = 1000


def upgrade() -> None:
    _add_tokens()
    _add_seats()
    _add_study()
    for name in ("restored_from", "forfeit", "invite"):
        op.add_column("matches", sa.Column(name, sa.String))
    for name in ("winner", "asked_by"):
        op.add_column("matches", sa.Column(name, sa.Integer))
    op.add_column("matches", sa.Column("inviting", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("steps", sa.Column("seat", sa.Integer, nullable=False, server_default="0"))
    _count_what_was_played()

    op.drop_index("ix_players_token_hash")
    with op.batch_alter_table("players") as players:
        players.drop_column("token_hash")
    op.drop_index("ix_matches_by_player")
    with op.batch_alter_table("matches", table_kwargs={"sqlite_autoincrement": True}) as matches:
        matches.drop_column("player_id")
    op.create_index("ix_matches_invite", "matches", ["invite"], unique=True)


def _add_tokens() -> None:
    op.create_table(
        "tokens",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _owned_by("players.id"), nullable=False, index=True),
    )
    op.execute("INSERT INTO tokens (token_hash, player_id) SELECT token_hash, id FROM players")
    op.create_table(
        "link_codes",
        sa.Column("code_hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _owned_by("players.id"), nullable=False, index=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("used", sa.Boolean, nullable=False),
    )


def _add_seats() -> None:
    op.create_table(
        "seats",
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("opponent", sa.String, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("analysed", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.BigInteger),
        sa.Index("ix_seats_by_key", "player_id", "match_key"),
        sa.Index("ix_seats_by_start", "player_id", "started_at", "match_key"),
        sa.Index("ix_seats_by_opponent", "player_id", "opponent", "started_at", "match_key"),
        sa.Index("ix_seats_with_accuracy", "player_id", "opponent", "analysed", "started_at"),
    )
    op.execute("""
        INSERT INTO seats (match_key, seat, player_id, opponent, started_at, analysed)
        SELECT key, 0, player_id, opponent, started_at, EXISTS (
            SELECT 1 FROM hand_accuracies WHERE match_key = key AND hand_number > coalesce(imported_hands, 0)
        ) FROM matches
    """)


def _add_study() -> None:
    op.create_table(
        "tallies",
        sa.Column("player_id", sa.String, _owned_by("players.id"), primary_key=True),
        sa.Column("opponent", sa.String, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in _FIGURES),
    )
    op.create_table(
        "hands",
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String),
        sa.Column("opponent", sa.String, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("model_version", sa.String, nullable=False),
        sa.Column("points_lost", sa.Float),
        sa.Column("luck", sa.Float),
        sa.Column("errors", sa.String),
        sa.Column("analysis", sa.LargeBinary),
        sa.Index("ix_hands_by_model", "player_id", "model_version", "played_at", "match_key", "number", "seat"),
        sa.Index("ix_hands_by_opponent", "player_id", "opponent", "model_version", "played_at"),
    )
    op.create_table(
        "drills",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _owned_by("players.id"), nullable=False),
        sa.Column("match_key", sa.BigInteger, _owned_by("matches.key"), nullable=False, index=True),
        sa.Column("hand_number", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("position", sa.String, nullable=False),
        sa.Column("solves", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Index("ix_drills_by_due", "player_id", "due_at"),
        sa.Index("ix_drills_by_kind", "player_id", "kind", "due_at"),
    )


def _count_what_was_played() -> None:
    """Only a replay tells how a match's latest hand ended. Matches are taken in the order in which they ended."""
    connection = op.get_bind()
    keys = connection.scalars(sa.text("SELECT key FROM matches ORDER BY coalesce(finished_at, updated_at), key")).all()
    some = sa.text("SELECT * FROM matches WHERE key IN :keys ORDER BY coalesce(finished_at, updated_at), key")
    tallies: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for start in range(0, len(keys), _MATCHES_AT_A_TIME):
        batch: sa.BindParameter[object] = sa.bindparam("keys", keys[start : start + _MATCHES_AT_A_TIME], expanding=True)
        hands, winners = [], []
        for row in connection.execute(some.bindparams(batch)).all():
            try:
                dealt = match_after(row.seed, notation.read_results(row.earlier_results))
                match, imported = reduce(apply, notation.read_moves(row.hand_moves), dealt), row.imported_hands or 0
            except (KeyError, ValueError):
                logging.getLogger("gin_rummy").warning("Match %s is damaged: it is kept, and counts nowhere.", row.id)
                continue
            _count(tallies[row.player_id, row.opponent], match, imported)
            played = {"match_key": row.key, "seat": 0, "player_id": row.player_id, "opponent": row.opponent}
            played |= {"played_at": row.finished_at or row.updated_at, "model_version": ""}
            hands += [played | {"number": result.number} for result in match.results[imported:]]
            winners += [] if match.winner is None else [{"key": row.key, "winner": int(match.winner)}]
        _insert("hands", hands)
        if winners:
            connection.execute(sa.text("UPDATE matches SET winner = :winner WHERE key = :key"), winners)
    _insert(
        "tallies",
        [
            {"player_id": player_id, "opponent": opponent} | {name: tally[name] for name in _FIGURES}
            for (player_id, opponent), tally in tallies.items()
        ],
    )


def _count(tally: Counter[str], match: Match, imported: int) -> None:
    for result in match.results[imported:]:
        won = result.winner is Seat.FIRST
        tally.update({"hands_played": 1, "hands_won": int(won), f"{result.outcome}s{'' if won else '_against'}": 1})
    if match.winner is not None and len(match.results) > imported:
        won = match.winner is Seat.FIRST
        tally.update(matches_played=1, matches_won=int(won))
        tally["current_streak"] = tally["current_streak"] + 1 if won else 0
        tally["best_streak"] = max(tally["best_streak"], tally["current_streak"])


def _insert(table: str, rows: list[dict[str, object]]) -> None:
    if rows:
        op.get_bind().execute(sa.table(table, *map(sa.column, rows[0])).insert(), rows)


def _owned_by(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
