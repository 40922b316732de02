"""The query behind History: every match of a player's, of either kind."""

from typing import NamedTuple

from sqlalchemy import Connection, tuple_

from gin_rummy.store.matches import PLAYER_MATCHES, PlayerMatch, fetch
from gin_rummy.store.tables import MATCHES, SEATS

_RESULTS = {
    "won": MATCHES.c.winner == SEATS.c.seat,
    "lost": MATCHES.c.winner != SEATS.c.seat,
    "live": MATCHES.c.finished_at.is_(None),
    "abandoned": MATCHES.c.abandoned,
}


class Filters(NamedTuple):
    opponent: str | None = None
    mode: str | None = None
    result: str | None = None
    friend_id: str | None = None


def newest_first(
    connection: Connection, player_id: str, filters: Filters, before: tuple[int, int] | None, limit: int
) -> list[PlayerMatch]:
    """Lists matches by when they began. `before` is the start and key of the last match of the page before."""
    # A friendship is one player's, and alone it picks the right index.
    own = SEATS.c.player_id == player_id if filters.friend_id is None else SEATS.c.friend_id == filters.friend_id
    query = PLAYER_MATCHES.where(own, ~MATCHES.c.inviting)
    for column, wanted in ((SEATS.c.opponent, filters.opponent), (MATCHES.c.mode, filters.mode)):
        if wanted is not None:
            query = query.where(column == wanted)
    if filters.result is not None:
        query = query.where(_RESULTS[filters.result])
    if before is not None:
        query = query.where(tuple_(SEATS.c.started_at, SEATS.c.match_key) < before)
    return fetch(connection, query.order_by(SEATS.c.started_at.desc(), SEATS.c.match_key.desc()).limit(limit))
