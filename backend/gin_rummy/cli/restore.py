"""`gin-rummy restore`."""

import argparse
import os
from pathlib import Path

from gin_rummy.cli.common import CommandFailed, add_database_option, database_url, sqlite_file, tidying_up_on_sigterm
from gin_rummy.settings import BACKUP_DAYS, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup to put in the database's place")
    add_database_option(parser)
    parser.epilog = (
        "The backup is checked first, and the database that it replaces is set aside. Stop the server first."
    )


def run(options: argparse.Namespace) -> int:
    from gin_rummy.store.backups import restore

    database = sqlite_file(database_url(Settings.read(os.environ, vars(options))))
    if database is None:
        raise CommandFailed("This command restores SQLite files. Restore PostgreSQL with pg_restore.")
    with tidying_up_on_sigterm():
        set_aside = restore(options.file, database)
    print(f"Restored {database} from {options.file}.")
    if set_aside:
        print(f"The database that was there is kept for {BACKUP_DAYS} days as {set_aside}.")
    return 0
