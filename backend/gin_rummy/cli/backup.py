"""`gin-rummy backup`."""

import argparse
from pathlib import Path

from gin_rummy.cli.common import (
    CommandFailed,
    add_database_option,
    existing_database_url,
    sqlite_file,
    tidying_up_on_sigterm,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy to make; it must not exist yet")
    add_database_option(parser)


def run(options: argparse.Namespace) -> int:
    from gin_rummy.store.backups import back_up

    source = sqlite_file(existing_database_url(options))
    if source is None:
        raise CommandFailed("This command copies SQLite files. Back up PostgreSQL with pg_dump.")
    with tidying_up_on_sigterm():
        back_up(source, options.file)
    print(f"Backed up {source} to {options.file}.")
    return 0
