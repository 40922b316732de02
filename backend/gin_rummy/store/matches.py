"""Queries on matches and their logs.

The three statements behind every move are prebuilt Core statements on plain tuples, which spares each move the
CPU of building a session, a query and objects.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, update
from sqlmodel import Session, col, select

from gin_rummy.store.connection import with_session
from gin_rummy.store.tables import Match, Player, Step


class MatchRow(NamedTuple):
    """A row of `tables.Match`. The defaults are those of a match just started."""

    id: str
    player_id: str
    opponent: str
    mode: str
    number: int | None
    seed: str
    started_at: int
    updated_at: int
    key: int = 0
    version: int = 1
    assisted: bool = False
    imported_hands: int | None = None
    finished_at: int | None = None
    abandoned: bool = False
    successor_id: str | None = None
    earlier_results: str = ""
    hand_moves: str = ""
    records: str | None = None


class StepRow(NamedTuple):
    """A row of `tables.Step`."""

    version: int
    hand_number: int
    request: str
    moves: str


_CHANGING = (
    "version",
    "assisted",
    "updated_at",
    "finished_at",
    "abandoned",
    "successor_id",
    "earlier_results",
    "hand_moves",
)
_players, _matches, _steps = (Match.metadata.tables[name] for name in ("players", "matches", "steps"))
_SELECT_MATCHES = _matches.select().with_only_columns(*(_matches.c[name] for name in MatchRow._fields))
_FIND = _SELECT_MATCHES.join(_players).where(
    _matches.c.id == bindparam("id"), _players.c.token_hash == bindparam("token_hash")
)
# A hint marks a match without raising its version, so the mark is part of the check.
_ADVANCE = update(_matches).where(
    _matches.c.key == bindparam("seen_key"),
    _matches.c.version == bindparam("seen_version"),
    _matches.c.assisted == bindparam("seen_assisted"),
)
_APPEND_STEP = insert(_steps)


def find(connection: Connection, token_hash: str, match_id: str) -> MatchRow | None:
    """The match, if it belongs to the holder of the token."""
    row = connection.execute(_FIND, {"id": match_id, "token_hash": token_hash}).first()
    return None if row is None else MatchRow._make(row)


def advance(connection: Connection, seen: MatchRow, changed: MatchRow, step: StepRow | None) -> bool:
    """Store a change and its step. False, with nothing written, if the match is no longer as it was seen."""
    values = {name: getattr(changed, name) for name in _CHANGING}
    values.update(seen_key=seen.key, seen_version=seen.version, seen_assisted=seen.assisted)
    if connection.execute(_ADVANCE, values).rowcount == 0:
        return False
    if step is not None:
        connection.execute(_APPEND_STEP, {"match_key": seen.key, **step._asdict()})
    return True


@with_session
def add(session: Session, row: MatchRow, log: Sequence[StepRow] = ()) -> None:
    match = Match.model_validate(row._asdict(), update={"key": None})
    session.add(match)
    session.flush()
    if log:
        session.connection().execute(_APPEND_STEP, [{"match_key": match.key, **step._asdict()} for step in log])


@with_session
def set_records(session: Session, match_key: int, records: str) -> None:
    session.get_one(Match, match_key).records = records


def newest_first(connection: Connection, player: Player, before_key: int | None, limit: int) -> list[MatchRow]:
    query = _SELECT_MATCHES.where(_matches.c.player_id == player.id).order_by(_matches.c.key.desc()).limit(limit)
    if before_key is not None:
        query = query.where(_matches.c.key < before_key)
    return [MatchRow._make(row) for row in connection.execute(query)]


@with_session
def steps(
    session: Session, row: MatchRow, *, hand_number: int | None = None, since: int | None = None
) -> list[StepRow]:
    """The log that led to this row, in order: all of it, one hand's part, or the part since a version."""
    query = select(Step.version, Step.hand_number, Step.request, Step.moves)
    query = query.where(Step.match_key == row.key, Step.version < row.version).order_by(col(Step.version))
    if hand_number is not None:
        query = query.where(Step.hand_number == hand_number)
    if since is not None:
        query = query.where(Step.version >= since)
    return [StepRow._make(step) for step in session.exec(query)]
