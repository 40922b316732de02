"""Friendships, with the tallies of the matches played so far. A request for a rematch becomes an offer."""

import json
import secrets
import time
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_COUNTS, _SUMS = ("won", "lost", "hands", "errors"), ("points_lost", "luck")
_REMATCH_STOOD_MS = 3 * 86_400_000
_PAIRS = """
    seats AS own JOIN seats AS other ON other.match_key = own.match_key AND other.seat != own.seat
    JOIN matches ON matches.key = own.match_key
"""


def upgrade() -> None:
    friendships = _add_tables()
    if rows := _count_what_was_played():
        op.bulk_insert(friendships, rows)
    _offer_rematches()
    op.execute("""
        UPDATE seats SET friend_id = (
            SELECT friendships.id FROM seats AS other JOIN friendships ON friendships.other_id = other.player_id
            WHERE other.match_key = seats.match_key AND other.seat != seats.seat
            AND friendships.player_id = seats.player_id
        ) WHERE opponent = 'friend'
    """)


def _add_tables() -> sa.Table:
    op.add_column("matches", sa.Column("rematch_of", sa.String))
    op.add_column("seats", sa.Column("friend_id", sa.String))
    op.add_column("seats", sa.Column("offered_at", sa.BigInteger))
    for name, columns, where in (
        ("ix_seats_by_friend", ["friend_id", "started_at", "match_key"], sa.text("friend_id IS NOT NULL")),
        ("ix_seats_by_offer", ["player_id", "offered_at"], sa.text("offered_at IS NOT NULL")),
    ):
        op.create_index(name, "seats", columns, sqlite_where=where, postgresql_where=where)
    friendships = op.create_table(
        "friendships",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("other_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.String) for name in ("nickname", "requested_id", "answered_id")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in _COUNTS),
        *(sa.Column(name, sa.Float, nullable=False) for name in _SUMS),
        sa.Index("ix_friendships_by_pair", "other_id", "player_id", unique=True),
        sa.Index("ix_friendships_by_time", "player_id", "removed", "played_at", "id"),
    )
    friendship = sa.ForeignKey("friendships.id", ondelete="CASCADE")
    op.create_table(
        "friend_aliases",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("friend_id", sa.String, friendship, nullable=False, index=True),
    )
    return friendships


def _count_what_was_played() -> list[dict[str, Any]]:
    connection = op.get_bind()
    figures: defaultdict[tuple[str, str], dict[str, float]]
    figures = defaultdict(lambda: dict.fromkeys(("played_at", *_COUNTS, *_SUMS), 0))
    played = f"SELECT own.player_id, other.player_id, own.seat, winner, matches.started_at FROM {_PAIRS}"
    for player_id, other_id, seat, winner, started_at in connection.execute(sa.text(played)):
        own = figures[player_id, other_id]
        own["played_at"] = max(own["played_at"], started_at)
        if winner is not None:
            own["won" if winner == seat else "lost"] += 1
    analysed = f"""
        SELECT own.player_id, other.player_id, hands.points_lost, hands.luck, hands.errors FROM {_PAIRS}
        JOIN hands ON hands.match_key = own.match_key AND hands.seat = own.seat
        JOIN hands AS theirs
        ON theirs.match_key = own.match_key AND theirs.seat = other.seat AND theirs.number = hands.number
        WHERE hands.points_lost IS NOT NULL AND theirs.points_lost IS NOT NULL
    """
    for player_id, other_id, points_lost, luck, errors in connection.execute(sa.text(analysed)):
        hand = {"hands": 1, "points_lost": points_lost, "luck": luck, "errors": len(json.loads(errors))}
        for name, value in hand.items():
            figures[player_id, other_id][name] += value
    return [
        {"id": secrets.token_hex(10), "player_id": player_id, "other_id": other_id, "removed": False, **own}
        for (player_id, other_id), own in figures.items()
    ]


def _offer_rematches() -> None:
    """Makes an offer of each request for a rematch that stands, and drops the others."""
    connection = op.get_bind()
    asked = sa.text(f"""
        SELECT matches.id, updated_at, own.seat, own.player_id, other.player_id FROM {_PAIRS}
        WHERE winner IS NOT NULL AND asked_by = own.seat AND updated_at > :since
    """).bindparams(sa.bindparam("since", time.time_ns() // 1_000_000 - _REMATCH_STOOD_MS, sa.BigInteger))
    add_offer = sa.text("""
        INSERT INTO matches (
            id, seed, opponent, mode, version, assisted, abandoned, inviting, asked_by, rematch_of,
            started_at, updated_at, earlier_results, hand_moves
        ) VALUES (:id, :seed, 'friend', 'friend', 1, false, false, true, :seat, :finished, :at, :at, '', '')
        RETURNING key
    """)
    add_seat = sa.text("""
        INSERT INTO seats (match_key, seat, player_id, opponent, started_at, offered_at)
        VALUES (:key, :seat, :player_id, 'friend', :at, :offered_at)
    """)
    for finished, at, seat, asker, other in connection.execute(asked).all():
        offer = {"id": secrets.token_hex(16), "seed": secrets.token_hex(16), "finished": finished, "at": at}
        place = {"key": connection.execute(add_offer, offer | {"seat": 1 - seat}).scalar_one(), "at": at}
        connection.execute(add_seat, place | {"seat": 1 - seat, "player_id": asker, "offered_at": at})
        connection.execute(add_seat, place | {"seat": seat, "player_id": other, "offered_at": None})
    op.execute("""
        UPDATE matches SET asked_by = NULL WHERE winner IS NOT NULL AND asked_by IS NOT NULL
        AND id NOT IN (SELECT rematch_of FROM matches WHERE rematch_of IS NOT NULL)
    """)
