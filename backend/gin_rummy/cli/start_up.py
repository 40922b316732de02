"""Gets the database and its backups ready for `gin-rummy serve`, and says what the server has to work with."""

from pathlib import Path
from threading import Thread

from gin_rummy.api.static import page_folder
from gin_rummy.cli.common import sqlite_file
from gin_rummy.settings import BACKUP_DAYS, Settings
from gin_rummy.store import backups
from gin_rummy.store.connection import supported_url
from gin_rummy.store.migrate import Migration, migrate


def prepare(settings: Settings) -> list[str]:
    """Migrates the database and starts its daily backups. Returns the lines to print under the server's address."""
    migration, file = migrate(settings.database_url, back_up=settings.backups), sqlite_file(settings.database_url)
    state = " (new)" if migration.is_new else " (upgraded)" if migration.is_upgraded else ""
    report = [f"Database: {file or supported_url(settings.database_url)}{state}"]
    if file is None:
        report.append("Backups: PostgreSQL's are made outside the server, by pg_dump. Docker Compose runs it daily.")
    elif settings.backups:
        report += _start_backups(file, migration)
    else:
        report.append("Backups: off")
    return report + _missing_parts()


def _start_backups(database: Path, migration: Migration) -> list[str]:
    report = [f"Backups: daily, in {backups.folder_of(database)}"]
    if migration.backup:
        report.append(f"The database as it was before the upgrade is kept for {BACKUP_DAYS} days as {migration.backup}")
    if migration.is_new and (newest := backups.spare_copies_of_lost_database(database)):
        report.append(
            f"There was a database here before, whose backups are kept for {BACKUP_DAYS} more days. "
            f'To have it back, stop the server and run: gin-rummy restore "{newest}"'
        )
    Thread(target=backups.back_up_daily, args=(database,), name="backups", daemon=True).start()
    return report


def _missing_parts() -> list[str]:
    if not (page_folder() / "index.html").is_file():
        return ["Missing: the page, so only the API is served. Run `make page` in the checkout."]
    if not (page_folder() / "python").is_dir():
        return ["Missing: offline play, as Python for the browser couldn't be fetched when the game was built."]
    return []
