"""A `Record` as a row. Its plain fields are declared there alone: their columns, reading and writing follow from it."""

import json
from collections.abc import Sequence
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
    optional: bool
    wide: bool

    @property
    def stored(self) -> type:
        return next(plain for plain in (bool, int, str) if issubclass(self.kind, plain))


def _column(name: str, annotation: object) -> _Column:
    choices = (annotation,) if annotation == Wide else get_args(annotation) or (annotation,)
    return _Column(name, int if choices[0] == Wide else choices[0], NoneType in choices, choices[0] == Wide)


_FIELDS = get_type_hints(Record, include_extras=True)
_PLAIN = [_column(name, annotation) for name, annotation in _FIELDS.items() if name not in ("match", "gains")]
COLUMNS = ("seed", "earlier_results", "hand_moves", *(column.name for column in _PLAIN), "records")
"""The order in which `record_of` takes a row."""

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


def record_of(row: Sequence[Any]) -> Record:
    """Only the current hand is replayed, so the cost doesn't grow as a match goes on."""
    seed, earlier_results, hand_moves, *plain, gains = row
    with _positions_lock:
        match = _positions.get((seed, earlier_results, hand_moves))
    if match is None:
        dealt = match_after(seed, notation.read_results(earlier_results))
        match = reduce(apply, notation.read_moves(hand_moves), dealt)
        _remember((seed, earlier_results, hand_moves), match)
    values = [None if value is None else column.kind(value) for column, value in zip(_PLAIN, plain, strict=True)]
    return Record._make((match, *values, None if gains is None else _read_gains(gains)))


def row_of(record: Record, before: Record | None = None) -> dict[str, Any]:
    """The columns of a record: all of them, or those that differ from `before`."""
    row: dict[str, Any] = {
        column.name: None if value is None else column.stored(value)
        for column, value, old in zip(_PLAIN, record[1:], (before or record)[1:], strict=False)
        if before is None or value != old
    }
    if before is None or record.gains != before.gains:
        row["records"] = None if record.gains is None else json.dumps(record.gains)
    match = record.match
    earlier_results = notation.write_results(match.results[: match.hand.number - 1])
    row["hand_moves"] = notation.write_moves(played.move for played in match.hand.history)
    _remember((match.seed, earlier_results, row["hand_moves"]), match)
    if before is None or match.hand.number != before.match.hand.number:
        row |= {"seed": match.seed, "earlier_results": earlier_results}
    return row


def _remember(key: tuple[str, ...], match: Match) -> None:
    with _positions_lock:
        _positions[key] = match


def _read_gains(text: str) -> Gains:
    return {Board(board): Gain(*gain) for board, gain in json.loads(text).items()}
