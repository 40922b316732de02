"""Queries on finished hands and their analyses. Each that reads figures takes one model's alone."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.record import Record
from gin_rummy.game.study import RECENT_HANDS, Error, Findings, Marks
from gin_rummy.store import accuracy, drills, players
from gin_rummy.store.prebuilt import Prebuilt
from gin_rummy.store.tables import HANDS

MOST_COUNTED = 1000
"""Unanalysed hands are counted up to this many."""
_ADD = Prebuilt(insert(HANDS))
_MARKS = [HANDS.c[name] for name in Marks._fields]
_NEWEST = (HANDS.c.played_at.desc(), HANDS.c.match_key.desc(), HANDS.c.number.desc())


class Place(NamedTuple):
    """Which hand, and from which seat."""

    match_key: int
    seat: Seat
    number: int

    @property
    def row(self) -> list[ColumnElement[bool]]:
        return [HANDS.c[name] == int(value) for name, value in self._asdict().items()]


def add_unanalysed(
    connection: Connection, key: int, record: Record, seat: Seat, player_id: str | None, numbers: Iterable[int]
) -> None:
    shared = {"match_key": key, "seat": int(seat), "player_id": player_id, "opponent": record.opponent}
    shared |= {"played_at": record.finished_at or record.updated_at, "model_version": ""}
    for number in numbers:
        _ADD.run(connection, dict.fromkeys(HANDS.c.keys()) | shared | {"number": number})


def analysis(connection: Connection, place: Place, model: str) -> bytes | None:
    stored: bytes | None = connection.scalar(select(HANDS.c.analysis).where(*place.row, HANDS.c.model_version == model))
    return stored


def keep(connection: Connection, place: Place, record: Record, model: str, findings: Findings, reply: bytes) -> None:
    """Store an analysis in place of any other model's, with its drills, unless the match is gone."""
    if not players.lock_seated(connection, place.match_key):
        return
    stored = connection.execute(select(HANDS.c.player_id).where(*place.row)).first()
    if stored is None:
        add_unanalysed(connection, place.match_key, record, place.seat, None, [place.number])
    _, _, points_lost, luck, errors = findings.marks
    figures = {"points_lost": points_lost, "luck": luck, "errors": json.dumps(errors), "analysis": reply}
    connection.execute(update(HANDS).where(*place.row).values(model_version=model, **figures))
    if stored is not None and stored.player_id is not None:
        drills.replace(connection, stored.player_id, place.match_key, place.number, findings.drills)
        if record.computer:
            accuracy.keep_first(connection, place.match_key, model, findings)


def _marks(row: Sequence[Any]) -> Marks:
    number, played_at, points_lost, luck, errors = row
    return Marks(number, played_at, points_lost, luck, list(map(Error._make, json.loads(errors))))


def recent(connection: Connection, player_id: str, model: str, opponent: str | None = None) -> list[Marks]:
    """Newest first."""
    query = select(*_MARKS).where(HANDS.c.player_id == player_id, HANDS.c.model_version == model).limit(RECENT_HANDS)
    if opponent is not None:
        return list(map(_marks, connection.execute(query.where(HANDS.c.opponent == opponent).order_by(_NEWEST[0]))))
    return list(map(_marks, connection.execute(query.order_by(*_NEWEST))))


def of_matches(connection: Connection, keys: Collection[int], model: str) -> dict[tuple[int, int], list[Marks]]:
    """By match and seat, in order. Those with none give an empty list."""
    query = select(HANDS.c.match_key, HANDS.c.seat, *_MARKS).where(HANDS.c.match_key.in_(keys))
    found = defaultdict(list)
    for key, seat, *row in connection.execute(query.where(HANDS.c.model_version == model).order_by(HANDS.c.number)):
        found[key, seat].append(_marks(row))
    return found


def _other_models(connection: Connection, player_id: str, model: str) -> Iterator[str]:
    """Each is one step in an index, where asking for `!=` would read every hand of the player's."""
    least = select(func.min(HANDS.c.model_version)).where(HANDS.c.player_id == player_id)
    found = connection.scalar(least)
    while found is not None:
        if found != model:
            yield found
        found = connection.scalar(least.where(HANDS.c.model_version > found))


def count_unanalysed(connection: Connection, player_id: str, model: str) -> int:
    others = HANDS.c.model_version.in_(list(_other_models(connection, player_id, model)))
    some = select(HANDS.c.number).where(HANDS.c.player_id == player_id, others).limit(MOST_COUNTED).subquery()
    return connection.execute(select(func.count()).select_from(some)).scalar_one()


def unanalysed(connection: Connection, player_id: str, model: str, limit: int) -> list[Place]:
    """Newest first."""
    query = select(HANDS.c.played_at, HANDS.c.match_key, HANDS.c.number, HANDS.c.seat).order_by(*_NEWEST).limit(limit)
    rows = [
        tuple(row)
        for other in _other_models(connection, player_id, model)
        for row in connection.execute(query.where(HANDS.c.player_id == player_id, HANDS.c.model_version == other))
    ]
    return [Place(key, Seat(seat), number) for _, key, number, seat in sorted(rows, reverse=True)[:limit]]
