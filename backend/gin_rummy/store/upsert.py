"""Writing a whole row, in place of any with its primary key."""

from collections.abc import Mapping

from sqlalchemy import Connection, Table, insert, update


def upsert(connection: Connection, table: Table, row: Mapping[str, object]) -> None:
    """Updates the row, or else inserts it. The caller holds the lock of the row's player, so nobody races it."""
    key = {column.name: row[column.name] for column in table.primary_key}
    if not connection.execute(update(table).filter_by(**key), row).rowcount:
        connection.execute(insert(table), row)
