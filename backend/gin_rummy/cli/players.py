"""`gin-rummy players`."""

import argparse
from contextlib import closing
from datetime import UTC, datetime

from gin_rummy.cli.common import CommandFailed, add_database_option, existing_database_url
from gin_rummy.game.players import Player

_LISTED = 50
_CODE_MS = 86_400_000
"""Longer than a player's own link code, as the host has to pass it on."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", help="a player's id or, to find one, part of a name or a match's id")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--link", action="store_true", help="print a code that makes a device this player")
    action.add_argument("--erase", action="store_true", help="erase the player and all their matches, for good")
    add_database_option(parser)


def run(options: argparse.Namespace) -> int:
    from gin_rummy.play.linking import add_link_code
    from gin_rummy.store import devices, erasing, players
    from gin_rummy.store.connection import transaction
    from gin_rummy.store.migrate import already_migrated

    url, wanted = existing_database_url(options), options.player.strip()
    with already_migrated(url) as engine:
        if not (options.link or options.erase):
            with engine.connect() as connection:
                _print_players(players.search(connection, wanted, _LISTED), wanted)
            return 0
        with transaction(engine) as connection:
            if (player := players.lock(connection, wanted)) is None:
                raise CommandFailed(f"No player has the id {wanted!r}. `gin-rummy players NAME` finds it.")
            # Whoever used the code would be erased with them.
            if options.link and not devices.count(connection, player.id):
                raise CommandFailed(f"Player {wanted} is being erased, which can't be undone.")
            code = add_link_code(connection, player, _CODE_MS)[0] if options.link else None
            if options.erase:
                erasing.begin(connection, player.id)
    if code:
        print(f"{code}\nIt works once, for a day. Type it under Settings, Your player, Link a device.")
    else:
        _finish_erasing(url, player.id)
        print(f"Erased {player.name or player.id}.")
    return 0


def _print_players(found: list[tuple[Player, int, int | None]], wanted: str) -> None:
    if not found:
        raise CommandFailed(f"No player has {wanted!r} as an id, in a name or as a match's id.")
    print(f"{'player':<16}  {'kind':<6}  {'matches':>7}  {'last began':<10}  name")
    for player, matches, started_at in found:
        day = "" if started_at is None else datetime.fromtimestamp(started_at / 1000, UTC).date().isoformat()
        print(f"{player.id:<16}  {player.kind:<6}  {matches:>7}  {day:<10}  {player.name or ''}")


def _finish_erasing(url: str, player_id: str) -> None:
    import asyncio

    from gin_rummy.play import erasing
    from gin_rummy.play.services import Services

    async def finish() -> None:
        with closing(Services(url)) as services:
            await erasing.finish(services, player_id)

    asyncio.run(finish())
