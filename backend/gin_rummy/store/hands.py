"""Queries on finished hands and their marks. An earlier model's figures stand until today's replace them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.record import Record
from gin_rummy.game.study import RECENT_HANDS, RECENT_MATCHES, Error, Findings, Marks, MatchMarks, Totals
from gin_rummy.store import drills, friendships, players
from gin_rummy.store.tables import HANDS, MATCHES, SEATS

MOST_COUNTED = 1000
"""Unanalysed hands are counted up to this many."""
_IS_ANALYSED = HANDS.c.points_lost.is_not(None)
_MARKS = [HANDS.c[name] for name in Marks._fields]
_NEWEST = (HANDS.c.played_at.desc(), HANDS.c.match_key.desc(), HANDS.c.number.desc())


class Place(NamedTuple):
    """Which hand, and from which seat."""

    match_key: int
    seat: Seat
    number: int

    @property
    def columns(self) -> dict[str, int]:
        return {name: int(value) for name, value in self._asdict().items()}


def add_unanalysed(
    connection: Connection, key: int, record: Record, seat: Seat, player_id: str | None, numbers: Iterable[int]
) -> None:
    shared = {"match_key": key, "seat": int(seat), "player_id": player_id, "opponent": record.opponent}
    shared |= {"played_at": record.finished_at or record.updated_at, "model_version": ""}
    connection.execute(insert(HANDS), [shared | {"number": number} for number in numbers])


def keep(connection: Connection, place: Place, record: Record, model: str, findings: Findings) -> bool:
    """Stores a hand's marks and drills in place of any other model's. Returns False if the match is gone."""
    if not players.lock_seated(connection, place.match_key):
        return False
    stored = connection.execute(select(HANDS.c.player_id).filter_by(**place.columns)).first()
    if stored is None:
        add_unanalysed(connection, place.match_key, record, place.seat, None, [place.number])
    marks = findings.marks
    if record.policy.two_players:
        _count_between_friends(connection, place, marks)
    figures = {"points_lost": marks.points_lost, "luck": marks.luck, "errors": json.dumps(marks.errors)}
    connection.execute(update(HANDS).filter_by(**place.columns).values(model_version=model, **figures))
    if stored is not None and stored.player_id is not None:
        drills.replace(connection, stored.player_id, place.match_key, place.number, findings.drills)
    return True


def _count_between_friends(connection: Connection, place: Place, marks: Marks) -> None:
    """Adds a hand to both friends' totals once both seats have marks, so that the two are always of the same hands."""
    key, seat, number = place
    query = select(HANDS.c.seat, *_MARKS).filter_by(match_key=key, number=number).where(_IS_ANALYSED)
    stored = {Seat(row["seat"]): Totals.of([_marks(row)]) for row in connection.execute(query).mappings()}
    if seat.other in stored:
        friendships.count_marks(connection, key, seat, stored.get(seat, Totals()), Totals.of([marks]))
        if seat not in stored:
            friendships.count_marks(connection, key, seat.other, Totals(), stored[seat.other])


def unanalysed_in(connection: Connection, keys: Collection[int], model: str) -> list[Place]:
    """Lists the hands of some matches that this model has yet to analyse, from either seat, newest first."""
    wanted = (HANDS.c.match_key.in_(keys), HANDS.c.model_version != model)
    query = select(HANDS.c.match_key, HANDS.c.seat, HANDS.c.number).where(*wanted)
    return [Place(key, Seat(seat), number) for key, seat, number in connection.execute(query.order_by(*_NEWEST))]


def _marks(row: Mapping[Any, Any]) -> Marks:
    errors = list(map(Error._make, json.loads(row["errors"])))
    return Marks._make(errors if name == "errors" else row[name] for name in Marks._fields)


def recent(connection: Connection, player_id: str, opponent: str | None = None) -> list[Marks]:
    """Returns the analysed ones among a player's latest hands, newest first."""
    query = select(*_MARKS).where(HANDS.c.player_id == player_id).order_by(_NEWEST[0]).limit(RECENT_HANDS)
    latest = (query if opponent is None else query.where(HANDS.c.opponent == opponent)).subquery()
    analysed = select(latest).where(latest.c.points_lost.is_not(None))
    ordered = analysed.order_by(latest.c.played_at.desc(), latest.c.number.desc())
    return list(map(_marks, connection.execute(ordered).mappings()))


def of_matches(connection: Connection, keys: Collection[int]) -> dict[tuple[int, int], list[Marks]]:
    """Returns the analysed hands by match and seat, in order. Those with none give an empty list."""
    query = select(HANDS.c.match_key, HANDS.c.seat, *_MARKS).where(HANDS.c.match_key.in_(keys), _IS_ANALYSED)
    found = defaultdict(list)
    for row in connection.execute(query.order_by(HANDS.c.number)).mappings():
        found[row["match_key"], row["seat"]].append(_marks(row))
    return found


def by_match(connection: Connection, player_id: str, opponent: str) -> list[MatchMarks]:
    """Returns the points lost in each of the latest matches against an opponent, oldest first."""
    latest = (
        select(SEATS.c.match_key)
        .where(SEATS.c.player_id == player_id, SEATS.c.opponent == opponent)
        .order_by(SEATS.c.started_at.desc())
        .limit(RECENT_MATCHES)
    )
    query = (
        select(MATCHES.c.id, MATCHES.c.started_at, MATCHES.c.assisted, func.count(), func.avg(HANDS.c.points_lost))
        .join_from(MATCHES, HANDS)
        .where(MATCHES.c.key.in_(latest), HANDS.c.player_id.is_not(None), _IS_ANALYSED)
        .group_by(MATCHES.c.key)
        .order_by(MATCHES.c.started_at, MATCHES.c.key)
    )
    return list(map(MatchMarks._make, connection.execute(query)))


def _other_models(connection: Connection, player_id: str, model: str) -> Iterator[str]:
    """Yields the other models that graded the player's hands, each by one step in an index. `!=` would read all."""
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
    """Lists hands that this model has yet to analyse, newest first."""
    query = select(HANDS.c.played_at, HANDS.c.match_key, HANDS.c.number, HANDS.c.seat).order_by(*_NEWEST).limit(limit)
    rows = [
        tuple(row)
        for other in _other_models(connection, player_id, model)
        for row in connection.execute(query.where(HANDS.c.player_id == player_id, HANDS.c.model_version == other))
    ]
    return [Place(key, Seat(seat), number) for _, key, number, seat in sorted(rows, reverse=True)[:limit]]
