"""The few statements that run most often, compiled once and run on the driver's own cursor.

SQLAlchemy's work around a statement costs several times what SQLite takes to run it.
"""

from collections.abc import Mapping

from sqlalchemy import ClauseElement, Connection, Table, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.dialects.postgresql import psycopg
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import DBAPIError


class Prebuilt:
    """Its values go to the driver as they are, and its rows come back so: on SQLite a boolean is 0 or 1."""

    def __init__(self, statement: ClauseElement) -> None:
        dialects = (sqlite.dialect(paramstyle="named"), psycopg.dialect())  # type: ignore[no-untyped-call]
        self._text = {dialect.name: str(statement.compile(dialect=dialect)) for dialect in dialects}

    def run(self, connection: Connection, values: Mapping[str, object]) -> DBAPICursor:
        dialect = connection.dialect
        try:
            if "cursor" not in connection.info:
                connection.info["cursor"] = connection.connection.cursor()
            cursor: DBAPICursor = connection.info["cursor"]
            cursor.execute(self._text[dialect.name], values)
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(None, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from error
        return cursor


def upsert(table: Table) -> Prebuilt:
    """Writes a whole row, in place of any with its primary key. Both databases spell this alike."""
    names, key = (", ".join(columns.keys()) for columns in (table.c, table.primary_key.columns))
    values = ", ".join(f":{column.name}" for column in table.c)
    changes = ", ".join(f"{column.name} = excluded.{column.name}" for column in table.c if not column.primary_key)
    return Prebuilt(
        text(f"INSERT INTO {table} ({names}) VALUES ({values}) ON CONFLICT ({key}) DO UPDATE SET {changes}")
    )
