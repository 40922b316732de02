"""What the subcommands share."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gin_rummy.settings import Settings


class CommandFailed(Exception):
    """The message is one line for the operator."""


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database-url",
        metavar="URL",
        help="sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE "
        "(default: GIN_RUMMY_DATABASE_URL, or a SQLite file in your data folder)",
    )


def database_url(settings: Settings) -> str:
    try:
        return settings.resolved_database_url()
    except OSError as error:
        raise CommandFailed(
            f"Can't make the data folder {error.filename}: {error.strerror}. Give a database in GIN_RUMMY_DATABASE_URL."
        ) from None


def existing_database_url(options: argparse.Namespace) -> str:
    """For chores, where a mistyped path must not create an empty database."""
    url = database_url(Settings.read(os.environ, vars(options)))
    if (file := sqlite_file(url)) is not None and not file.is_file():
        raise CommandFailed(f"There is no database at {file}.")
    return url


def sqlite_file(url: str) -> Path | None:
    from gin_rummy.store.connection import supported_url

    parsed = supported_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


@contextmanager
def tidying_up_on_sigterm() -> Iterator[None]:
    """Makes SIGTERM unwind the stack, as Ctrl+C does, so that unfinished files are deleted."""
    usual = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
