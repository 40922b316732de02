"""Reading personal bests and the Top 10s."""

from gin_rummy.game.bests import Bests, Board, Standing
from gin_rummy.game.players import Kind
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import records


async def personal_bests(services: Services, caller: Caller) -> dict[str, Bests]:
    return await services.database.read(records.personal_bests, (await identify(services, caller)).id)


async def top_tens(services: Services, opponent: str, kind: Kind) -> dict[Board, list[Standing]]:
    return await services.database.read(records.top_tens, opponent, kind.value)
