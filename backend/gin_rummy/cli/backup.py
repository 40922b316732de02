"""`gin-rummy backup`."""

import argparse
import sqlite3
from pathlib import Path

from gin_rummy.cli.common import CommandFailed, add_database_option, existing_database_url, sqlite_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy to make; it must not exist yet")
    add_database_option(parser)


def run(options: argparse.Namespace) -> int:
    from gin_rummy.store.maintenance import back_up

    source = sqlite_file(existing_database_url(options))
    if source is None:
        raise CommandFailed("This command copies SQLite files. Back up PostgreSQL with pg_dump.")
    try:
        back_up(source, options.file)
    except FileExistsError:
        raise CommandFailed(f"{options.file} exists already, and a backup overwrites nothing.") from None
    except OSError as error:
        raise CommandFailed(f"Can't write {options.file}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise CommandFailed(f"Can't back up {source}: {error}.") from None
    print(f"Backed up {source} to {options.file}.")
    return 0
