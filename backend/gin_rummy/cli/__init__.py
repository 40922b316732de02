"""The `gin-rummy` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from gin_rummy.cli import arena, backup, players, prune, restore, serve, top10
from gin_rummy.cli.common import CommandFailed
from gin_rummy.settings import InvalidSetting
from gin_rummy.store.errors import BackupFailed, DatabaseUnusable

_COMMANDS = {
    "serve": (serve, "serve the game and its API"),
    "arena": (arena, "play two opponents against each other"),
    "players": (players, "find a player, give a link code for them, or erase them"),
    "top10": (top10, "show an opponent's Top 10s, or remove a row"),
    "backup": (backup, "copy the SQLite database, even while it is being served"),
    "restore": (restore, "put a backup in the place of the SQLite database"),
    "prune": (prune, "delete matches that were left long ago with no hand finished"),
}
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and _is_for_serve(arguments[0]):
        parser.error(f"{arguments[0]} is an option of `gin-rummy serve`")
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
    except (BackupFailed, CommandFailed, DatabaseUnusable, InvalidSetting) as error:
        print(f"gin-rummy: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _is_for_serve(argument: str) -> bool:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    serve.add_arguments(parser)
    flag = argument.partition("=")[0]
    return flag not in parser.parse_known_args([flag, "value"])[1]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gin-rummy", description="With no command, serves the game to this computer alone and opens the browser."
    )
    parser.add_argument("--version", action="version", version=f"gin-rummy {version('gin-rummy')}")
    parser.set_defaults(run=serve.run_for_this_computer)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
