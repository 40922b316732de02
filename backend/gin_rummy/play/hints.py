"""Hints during a hand."""

from gin_rummy import answers
from gin_rummy.game.decisions import position_to_hint
from gin_rummy.play.matches import MatchRef, load
from gin_rummy.play.services import Services
from gin_rummy.store import ledger
from gin_rummy.wire.coach import Hint


async def hint(services: Services, ref: MatchRef, version: int | None) -> Hint:
    """Returns the best few moves, only once the match is marked as assisted."""
    while True:
        match = await load(services, ref)
        record = match.record
        view = position_to_hint(record, match.seat, version)
        found = await services.think(match.player_id, answers.hint, view, record.computer)
        if record.assisted:
            return found
        if await services.database.write(ledger.mark, match, record._replace(assisted=True)):
            return found
