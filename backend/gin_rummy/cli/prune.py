"""`gin-rummy prune`."""

import argparse

from gin_rummy.cli.common import CommandFailed, add_database_option, existing_database_url

_DAY_MS = 86_400_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--days", type=int, default=90, help="how long a match must have lain untouched (default: 90)")
    parser.add_argument("--dry-run", action="store_true", help="count the matches, and delete none")
    add_database_option(parser)
    parser.epilog = (
        "Only matches with no finished hand are deleted. Live matches between friends and standing invitations stay, "
        "and so do all statistics, drills, records and players."
    )


def run(options: argparse.Namespace) -> int:
    if options.days < 1:
        raise CommandFailed(f"--days can't be {options.days}: give 1 or more, so that matches in play are kept.")

    from gin_rummy.store.maintenance import prune
    from gin_rummy.store.migrate import already_migrated
    from gin_rummy.system import now_ms

    now = now_ms()
    with already_migrated(existing_database_url(options)) as engine:
        count = prune(engine, max(0, now - options.days * _DAY_MS), now, dry_run=options.dry_run)
    matches = "1 match" if count == 1 else f"{count:,} matches"
    days = "a day" if options.days == 1 else f"{options.days} days"
    verb = "Would delete" if options.dry_run else "Deleted"
    print(f"{verb} {matches} with no finished hand, untouched for {days} or more.")
    return 0
