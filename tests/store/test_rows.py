"""Every field of a `Record` is stored by its name."""

from enum import Enum
from typing import get_args, get_type_hints

import pytest

from gin_rummy.game.bests import NO_GAINS
from gin_rummy.game.record import Record
from gin_rummy.store import matches, rows
from gin_rummy.store.migrate import migrate
from tests.game.table import Table
from tests.support.stored import database


def sample(place, name, annotation):
    """A value that no other field has, and that isn't the default."""
    kind = (get_args(annotation) or (annotation,))[0]
    if issubclass(kind, Enum):
        return list(kind)[-1]
    return {bool: True, int: 1000 + place, float: place + 0.5, str: name}[kind]


def test_every_field_comes_back_from_the_database(database_url):
    plain = {name: hint for name, hint in get_type_hints(Record).items() if name not in ("match", "gains")}
    values = {name: sample(place, name, hint) for place, (name, hint) in enumerate(plain.items())}
    fresh = Table.against_learner().record
    full = Record(match=Table.against_learner().step(40).record.match, gains=NO_GAINS, **values)
    migrate(database_url)
    with database(database_url) as connection:
        assert matches.by_key(connection, matches.add(connection, full, {})) == full
        key, changed = matches.add(connection, fresh, {}), full._replace(id="another", invite="another")
        assert matches.update_if_unchanged(connection, key, fresh, changed)
        assert matches.by_key(connection, key) == changed


def test_a_field_may_be_a_float_and_one_that_no_column_can_hold_is_named():
    assert rows._column("pace", float | None)[2:4] == (float, True)
    with pytest.raises(TypeError, match=r"Record\.tags"):
        rows._column("tags", dict)
