"""`gin-rummy arena`: play two bots against each other, and report who is stronger."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gin_rummy.arena.table import Observer

MOST_MATCHES = 10_000_000
MOST_SAVED = 100_000
# The most worker processes that Python can wait on under Windows.
MOST_JOBS = 61
_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "a",
        metavar="A",
        help="the side reported on: learner, careful, sharp, master, baseline, patient, gin-only, openspiel "
        "or module:factory",
    )
    parser.add_argument("b", metavar="B", help="its opponent, named in the same way")
    parser.add_argument(
        "--matches",
        type=_whole_number_up_to(MOST_MATCHES),
        default=1000,
        metavar="N",
        help="how many matches, played as N/2 seat-swapped pairs (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="picks the deals (default: %(default)s)")
    parser.add_argument(
        "--jobs",
        type=_whole_number_up_to(MOST_JOBS),
        default=min(_usable_cores(), MOST_JOBS),
        metavar="J",
        help="how many processes play (default: one for each core)",
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep each match's transcript there")
    parser.add_argument(
        "--analyse",
        "--analyze",
        action="store_true",
        help="also report A's points lost by kind of error, and its worst positions",
    )


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from gin_rummy.arena.contest import check_players, run_contest
    from gin_rummy.arena.errors import ArenaError
    from gin_rummy.arena.report import as_text, summarize, summarize_errors

    names, pairs = (args.a, args.b), (args.matches + 1) // 2
    try:
        check_players(names)
        observer = _observer(args)
        if args.matches % 2:
            print(f"Matches are played in pairs, so {args.matches} is rounded up to {2 * pairs}.", file=sys.stderr)
        # In a log every redraw stays, so there they are rare.
        interval = 0.1 if sys.stderr.isatty() else 10
        with tqdm(total=2 * pairs, unit="match", mininterval=interval, smoothing=0) as progress:
            tally = run_contest(names, pairs, args.seed, args.jobs, progress.update, observer)
    except ArenaError as error:
        print(f"gin-rummy arena: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("gin-rummy arena: interrupted.", file=sys.stderr)
        return _INTERRUPTED
    report = summarize(names, args.seed, tally)
    if args.analyse:
        report["analysis"] = summarize_errors(tally.a_errors, tally.hands)
    print(json.dumps(report, indent=2) if args.json else as_text(report))
    return 0


def _observer(args: argparse.Namespace) -> "Observer | None":
    """What saves or grades each match, if either is asked for. Raises `ArenaError` if the folder can't be made."""
    if not (args.save or args.analyse):
        return None
    from gin_rummy.arena.errors import ArenaError
    from gin_rummy.arena_analysis import AfterEachMatch

    if args.save and args.matches > MOST_SAVED:
        raise ArenaError(f"--save keeps up to {MOST_SAVED:,} matches, not {args.matches:,}.")
    try:
        if args.save:
            args.save.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ArenaError(f"Can't make the folder {args.save}: {error.strerror}.") from None
    return AfterEachMatch(args.save, args.analyse, args.b)


def _whole_number_up_to(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = 0
        if not 1 <= number <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most:,}")
        return number

    return parse


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
