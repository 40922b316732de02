"""The query for the hands that a player's level rests on."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, select

from gin_rummy.game.level import LEVEL_HANDS, GradedHand
from gin_rummy.game.record import FRIEND
from gin_rummy.game.study import RECENT_HANDS, Error
from gin_rummy.store.matches import RECORD_COLUMNS
from gin_rummy.store.rows import record_of
from gin_rummy.store.tables import HANDS, MATCHES


class DatedHand(NamedTuple):
    played_at: int
    hand: GradedHand


def counted_hands(connection: Connection, player_id: str, model: str, before: int | None = None) -> list[DatedHand]:
    """Returns the latest unassisted hands against the computer that this model has graded, newest first.

    Only a window of recent hands is searched, so the cost doesn't grow with a history.
    """
    columns = (HANDS.c[name] for name in ("match_key", "number", "played_at", "model_version", "errors"))
    own = select(*columns).where(HANDS.c.player_id == player_id).order_by(HANDS.c.played_at.desc()).limit(RECENT_HANDS)
    window = (own if before is None else own.where(HANDS.c.played_at < before)).subquery()
    query = (
        select(window)
        .join(MATCHES, MATCHES.c.key == window.c.match_key)
        .where(window.c.model_version == model, MATCHES.c.opponent != FRIEND, ~MATCHES.c.assisted)
        .order_by(window.c.played_at.desc(), window.c.match_key.desc(), window.c.number.desc())
    )
    rows = connection.execute(query.limit(LEVEL_HANDS)).all()
    matches = select(MATCHES.c.key, *RECORD_COLUMNS).where(MATCHES.c.key.in_({row.match_key for row in rows}))
    records = {row["key"]: record_of(row) for row in connection.execute(matches).mappings()}
    return [
        DatedHand(
            row.played_at, GradedHand.of(records[row.match_key], row.number, map(Error._make, json.loads(row.errors)))
        )
        for row in rows
        # A match may have been erased between the two queries.
        if row.match_key in records
    ]
