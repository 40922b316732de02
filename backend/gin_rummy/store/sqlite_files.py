"""Notices a SQLite database that is deleted or replaced under a live server.

SQLite would go on committing to the open files, and every one of those moves would be lost with the process.
"""

from __future__ import annotations

import os

from sqlalchemy import Connection, Engine

_CAUSE = "its files were deleted or replaced while the server ran. Put the database in place, and restart."


class FilesGone(Exception):
    pass


class FileWatch:
    def __init__(self, paths: tuple[str, ...]) -> None:
        self._paths = paths
        self._database = _identities(paths[:1])
        self._is_gone = False

    @classmethod
    def of(cls, engine: Engine) -> FileWatch:
        path = engine.url.database
        return cls((f"{path}", f"{path}-wal") if engine.dialect.name == "sqlite" else ())

    def connect(self, engine: Engine) -> Connection:
        # Checked first, since connecting to a path that is gone would make an empty database there.
        self._require(_identities(self._paths[:1]) == self._database)
        connection = engine.connect()
        # The log is made on the first read, and may rightly come and go while no connection is open.
        connection.exec_driver_sql("SELECT 1 FROM alembic_version").all()
        connection.info["files"] = _identities(self._paths)
        return connection

    def check(self, connection: Connection) -> None:
        self._require(_identities(self._paths) == connection.info["files"])

    def _require(self, is_in_place: bool) -> None:
        self._is_gone |= not is_in_place
        if self._is_gone:
            raise FilesGone(_CAUSE)


def _identities(paths: tuple[str, ...]) -> list[int] | None:
    try:
        return [os.stat(path).st_ino for path in paths]  # noqa: PTH116 (runs for every batch of queries)
    except FileNotFoundError:
        return None
