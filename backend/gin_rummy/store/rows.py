"""A `Record` as a row. Its plain fields are declared there alone: their columns, reading and writing follow by name."""

import json
from collections.abc import Mapping
from functools import reduce
from threading import Lock
from types import NoneType
from typing import Any, NamedTuple, get_args, get_type_hints

from cachetools import LRUCache
from pydantic import create_model
from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel

from gin_rummy.engine.match import Match, apply, match_after
from gin_rummy.game import notation
from gin_rummy.game.bests import Board, Gain, Gains
from gin_rummy.game.record import Record, Wide


class _Column(NamedTuple):
    name: str
    kind: type
    """The field's type, which makes its value from the stored one."""
    stored: type
    optional: bool
    wide: bool


def _column(name: str, annotation: object) -> _Column:
    choices = (annotation,) if annotation == Wide else get_args(annotation) or (annotation,)
    kind = int if choices[0] == Wide else choices[0]
    for stored in (bool, int, float, str):
        if isinstance(kind, type) and issubclass(kind, stored):
            return _Column(name, kind, stored, NoneType in choices, choices[0] == Wide)
    raise TypeError(f"Record.{name} has no column: a stored field is a bool, an int, a float or a str, or None.")


_FIELDS = get_type_hints(Record, include_extras=True)
_PLAIN = [_column(name, annotation) for name, annotation in _FIELDS.items() if name not in ("match", "gains")]
_POSITION = ("seed", "earlier_results", "hand_moves")
COLUMNS = (*_POSITION, *(column.name for column in _PLAIN), "records")
"""Those that `record_of` needs."""

# Saves a replay. The key is all that a position is replayed from, so no other process can make an entry stale.
_positions: LRUCache[tuple[str, ...], Match] = LRUCache(maxsize=2048)
_positions_lock = Lock()


def columns_of_record() -> type[SQLModel]:
    fields: dict[str, Any] = {
        column.name: (
            column.stored | None if column.optional else column.stored,
            Field(sa_type=BigInteger) if column.wide else Field(),
        )
        for column in _PLAIN
    }
    return create_model("RecordColumns", __base__=SQLModel, **fields)


def record_of(row: Mapping[Any, Any]) -> Record:
    """Reads a record from a row. Only the current hand is replayed, so the cost doesn't grow as a match goes on."""
    plain = {column.name: None if row[column.name] is None else column.kind(row[column.name]) for column in _PLAIN}
    gains = None if row["records"] is None else _read_gains(row["records"])
    return Record(match=_position(*(row[name] for name in _POSITION)), gains=gains, **plain)  # type: ignore[arg-type]


def row_of(record: Record, before: Record | None = None) -> dict[str, Any]:
    """Returns the columns of a record: all of them, or its position and those that differ from `before`."""
    row: dict[str, Any] = {}
    for column in _PLAIN:
        value = getattr(record, column.name)
        if before is None or value != getattr(before, column.name):
            row[column.name] = None if value is None else column.stored(value)
    if before is None or record.gains != before.gains:
        row["records"] = None if record.gains is None else json.dumps(record.gains)
    match = record.match
    earlier_results = notation.write_results(match.results[: match.hand.number - 1])
    position = (match.seed, earlier_results, notation.write_moves(played.move for played in match.hand.history))
    _remember(position, match)
    return row | dict(zip(_POSITION, position, strict=True))


def _position(seed: str, earlier_results: str, hand_moves: str) -> Match:
    with _positions_lock:
        match = _positions.get((seed, earlier_results, hand_moves))
    if match is None:
        dealt = match_after(seed, notation.read_results(earlier_results))
        match = reduce(apply, notation.read_moves(hand_moves), dealt)
        _remember((seed, earlier_results, hand_moves), match)
    return match


def _remember(key: tuple[str, ...], match: Match) -> None:
    with _positions_lock:
        _positions[key] = match


def _read_gains(text: str) -> Gains:
    return {Board(board): Gain(*gain) for board, gain in json.loads(text).items()}
