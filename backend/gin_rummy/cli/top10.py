"""`gin-rummy top10`."""

import argparse

from gin_rummy.cli.common import CommandFailed, add_database_option, existing_database_url
from gin_rummy.opponents.roster import PROFILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("opponent", choices=PROFILES)
    parser.add_argument("--kind", choices=("person", "bot"), default="person", help="whose boards (default: person)")
    parser.add_argument("--remove", metavar="PLAYER", help="remove the rows of the player with this id, as listed")
    parser.add_argument("--board", choices=("fastest", "fewest_hands"), help="only this one of the two boards")
    add_database_option(parser)


def run(options: argparse.Namespace) -> int:
    from gin_rummy.game.bests import Board
    from gin_rummy.store import records
    from gin_rummy.store.connection import transaction
    from gin_rummy.store.migrate import already_migrated

    boards = [Board(options.board)] if options.board else list(Board)
    with already_migrated(existing_database_url(options)) as engine:
        if options.remove is not None:
            with transaction(engine) as connection:
                removed = [one for one in boards if records.remove(connection, options.remove, options.opponent, one)]
            if not removed:
                raise CommandFailed(f"Player {options.remove!r} has no row there. Give an id from the listing.")
            print(f"Removed {options.remove} from {' and '.join(removed)}.\n")
        with engine.connect() as connection:
            standings = records.top_tens(connection, options.opponent, options.kind)

    for board in boards:
        print(f"{board}\n{'rank':>4}  {'player':<16}  {'seconds':>9}  {'hands':>5}  name")
        for rank, player_id, name, win in standings[board]:
            print(f"{rank:>4}  {player_id:<16}  {win.elapsed_ms / 1000:>9.1f}  {win.hands:>5}  {name or ''}")
    return 0
