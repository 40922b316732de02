"""Copies of a SQLite database: one that is asked for, those made automatically, and putting one back."""

import logging
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from gin_rummy.settings import BACKUP_DAYS
from gin_rummy.store.errors import BackupFailed, DatabaseDamaged

DAILY_COPIES = 3
CHECK_SECONDS = 600
"""How often a server looks whether a copy is due, or has expired."""
_DAY_SECONDS = 86_400
_LEAST_FREE_BYTES = 100 * 2**20
_UNFINISHED = ".unfinished-copy-"


def back_up(database: Path, destination: Path) -> None:
    """Copies a database as of one moment, even while it is served. The copy gets its name only once it is checked."""
    if destination.exists():
        raise BackupFailed(f"{destination} exists already, and a backup overwrites nothing.")
    with _checked_copy(database, destination.parent) as copy:
        copy.rename(destination)


def restore(backup: Path, database: Path) -> Path | None:
    """Puts a checked copy of a backup in the database's place. Returns where the old one went, if there was one."""
    if not backup.is_file():
        raise BackupFailed(f"There is no file {backup}.")
    if database.exists() and backup.samefile(database):
        raise BackupFailed(f"{backup} is the database itself. Give a backup of it.")
    with _checked_copy(backup, database.parent) as copy:
        _require_unused(database)
        _match_owner(copy, database if database.exists() else database.parent)
        set_aside = _set_aside(database)
        copy.rename(database)
    return set_aside


def folder_of(database: Path) -> Path:
    """Returns the folder of a database's automatic copies."""
    return database.with_name(f"{database.name}-backups")


def automatic_copies(database: Path, kind: str = "*") -> list[Path]:
    """Lists the copies of one kind, or of all, oldest first."""
    return sorted(folder_of(database).glob(f"*-{kind}.sqlite3"))


def back_up_before_upgrade(database: Path) -> Path:
    """Makes the copy that an upgrade can be undone with. Only the last is kept, as a failed upgrade may be retried."""
    with _locked_folder(database):
        earlier, copy = automatic_copies(database, "before-upgrade"), _new_name(database, "before-upgrade")
        _make_room(database)
        back_up(database, copy)
        for each in earlier:
            each.unlink()
    return copy


def back_up_daily(database: Path) -> None:
    """Runs `back_up_if_due` for as long as the process lives. Each new cause of failure is logged."""
    last_failure = ""
    while True:
        try:
            back_up_if_due(database)
            last_failure = ""
        except (BackupFailed, OSError) as failure:
            if str(failure) != last_failure:
                logging.getLogger("gin_rummy").warning("The daily backup failed. %s", failure)
            last_failure = str(failure)
        time.sleep(CHECK_SECONDS)


def back_up_if_due(database: Path) -> None:
    """Makes a copy unless there is one from the last day, and deletes those that have expired."""
    with _locked_folder(database):
        try:
            is_due = not any(0 <= _age_in_days(copy) < 1 for copy in automatic_copies(database, "daily"))
            if is_due and _has_players(database):
                _make_room(database)
                back_up(database, _new_name(database, "daily"))
        except DatabaseDamaged:
            raise  # Its copies are all that is left, so none expires.
        except BackupFailed:
            _delete_expired(database)
            raise
        _delete_expired(database)


def spare_copies_of_lost_database(database: Path) -> Path | None:
    """Keeps the copies beside a new database from expiring at once. Returns the newest, if there are any."""
    for daily in automatic_copies(database, "daily"):
        daily.rename(daily.with_name(daily.name.replace("-daily.", "-of-lost-database.")))
    for copy in automatic_copies(database):
        os.utime(copy)
    return max(automatic_copies(database), default=None)


def _has_players(file: Path) -> bool:
    """Raises `DatabaseDamaged` if the file isn't a database of the game's."""
    try:
        with closing(_open(file)) as database:
            database.execute("SELECT 1 FROM alembic_version, matches LIMIT 0")
            return bool(database.execute("SELECT 1 FROM players LIMIT 1").fetchall())
    except sqlite3.Error as error:
        raise DatabaseDamaged(f"Can't read {file} as a Gin Rummy database: {error}.") from None


@contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """Gives a whole copy, flushed to the disk, in a hidden folder from which the caller renames it."""
    _has_players(source)
    try:
        _require_room(source, folder)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as scratch:
            copy = Path(scratch, "unchecked")
            copy.touch(0o600)  # Private, as it holds the seeds of live matches.
            with closing(_open(source)) as database:
                database.execute("VACUUM INTO ?", (str(copy),))
            with closing(_open(copy)) as database:
                [(verdict,)] = database.execute("PRAGMA integrity_check(1)").fetchall()
            if verdict != "ok":
                raise DatabaseDamaged(f"{source} is damaged: {verdict.splitlines()[-1]}.")
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            yield copy
    except sqlite3.OperationalError as error:
        raise BackupFailed(f"Can't copy {source} to {folder}: {error}.") from None
    except sqlite3.Error as error:
        raise DatabaseDamaged(f"{source} is damaged: {error}.") from None
    except OSError as error:
        raise BackupFailed(f"Can't write in {folder}: {error.strerror}.") from None


def _open(file: Path, patience_seconds: float = 5) -> sqlite3.Connection:
    """Opens a file without ever creating it."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True, timeout=patience_seconds)


def _bytes_needed(source: Path) -> int:
    """Returns the free space that a copy needs, which includes room for the database to grow."""
    size = sum(file.stat().st_size for file in (source, Path(f"{source}-wal")) if file.exists())
    return size + max(_LEAST_FREE_BYTES, size // 4)


def _require_room(source: Path, folder: Path) -> None:
    if shutil.disk_usage(folder).free < (needed := _bytes_needed(source)):
        raise BackupFailed(f"A copy would nearly fill the disk: {folder} needs {needed / 1e9:.1f} GB free.")


def _make_room(database: Path) -> None:
    """Deletes the oldest daily copies if that is what it takes to fit a new copy. The newest always stays."""
    lacking = _bytes_needed(database) - shutil.disk_usage(folder_of(database)).free
    older = {copy: copy.stat().st_size for copy in automatic_copies(database, "daily")[:-1]}
    if sum(older.values()) >= lacking:
        for copy, size in older.items():
            if lacking > 0:
                copy.unlink()
                lacking -= size


def _require_unused(database: Path) -> None:
    """SQLite gives its exclusive lock only if no other connection is open. Closing then empties the write-ahead log."""
    try:
        with closing(_open(database, patience_seconds=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.Error as error:
        # Any other failure means a database that is missing or damaged, which is what a restore is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise BackupFailed(f"{database} is in use. Stop the server, and restore again.") from None


def _set_aside(database: Path) -> Path | None:
    """Moves a database among its automatic copies, with any log: left behind, that would corrupt its successor."""
    had_database, name = database.exists(), _new_name(database, "before-restore")
    with _locked_folder(database):
        for suffix in ("-shm", "-wal", "-journal", ""):
            if (file := Path(f"{database}{suffix}")).exists():
                os.utime(file.rename(f"{name}{suffix}"))
    return name if had_database else None


def _match_owner(file: Path, model: Path) -> None:
    """What root makes must stay usable by the server's own user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        os.chown(file, model.stat().st_uid, model.stat().st_gid)


@contextmanager
def _locked_folder(database: Path) -> Iterator[None]:
    """Makes servers that share a database take turns, and clears away what a killed one left."""
    folder = folder_of(database)
    folder.mkdir(0o700, exist_ok=True)
    with FileLock(folder / ".lock"):
        for made in (folder, folder / ".lock"):
            _match_owner(made, database if database.exists() else database.parent)
        for unfinished in folder.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(unfinished)
        yield


def _new_name(database: Path, kind: str) -> Path:
    stamp = datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S.%f")[:-3]
    return folder_of(database) / f"{stamp}-{kind}.sqlite3"


def _age_in_days(file: Path) -> float:
    return (time.time() - file.stat().st_mtime) / _DAY_SECONDS


def _delete_expired(database: Path) -> None:
    surplus = automatic_copies(database, "daily")[:-DAILY_COPIES]
    for file in folder_of(database).glob("[0-9]*-*.sqlite3*"):
        if file in surplus or _age_in_days(file) >= BACKUP_DAYS - CHECK_SECONDS / _DAY_SECONDS:
            file.unlink()
