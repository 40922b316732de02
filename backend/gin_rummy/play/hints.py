"""Hints during a hand."""

from gin_rummy.game.decisions import position_to_hint
from gin_rummy.play.matches import Address, load
from gin_rummy.play.services import Services
from gin_rummy.store import matches
from gin_rummy.wire.coach import Hint


async def hint(services: Services, address: Address, version: int | None) -> Hint:
    """The best few moves, given only once the match is marked as assisted."""
    while True:
        key, seat, player_id, record, _ = await load(services, address)
        found = await services.think(player_id, Hint.of, position_to_hint(record, seat, version), record.computer)
        if record.assisted or await services.database.write(
            matches.advance, key, record, record._replace(assisted=True)
        ):
            return found
