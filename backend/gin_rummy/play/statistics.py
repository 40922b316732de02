"""A player's results, and what the coach has found over many hands."""

from sqlalchemy import Connection

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import hands, tallies
from gin_rummy.wire.statistics import Statistics
from gin_rummy.wire.weaknesses import Weaknesses


async def statistics(services: Services, caller: Caller) -> dict[str, Statistics]:
    player = await identify(services, caller)

    def read(connection: Connection) -> dict[str, Statistics]:
        totals = tallies.of_player(connection, player.id)
        return {
            opponent: Statistics.of(
                *totals.get(opponent, tallies.NOTHING),
                hands.by_match(connection, player.id, opponent),
                hands.recent(connection, player.id, opponent),
            )
            for opponent in PROFILES
        }

    return await services.browse(player.id, read)


async def weaknesses(services: Services, caller: Caller) -> Weaknesses:
    player = await identify(services, caller)

    def read(connection: Connection) -> Weaknesses:
        recent = hands.recent(connection, player.id)
        return Weaknesses.of(recent, hands.count_unanalysed(connection, player.id, MODEL_VERSION))

    return await services.browse(player.id, read)
