"""A player's results, and what the coach has found over many hands."""

from sqlalchemy import Connection

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import accuracy, hands, tallies
from gin_rummy.wire.statistics import Statistics
from gin_rummy.wire.weaknesses import Weaknesses


async def statistics(services: Services, caller: Caller) -> dict[str, Statistics]:
    player = await identify(services, caller)
    totals = await services.database.read(tallies.of_player, player.id)

    def against(connection: Connection, opponent: str) -> Statistics:
        history = accuracy.history(connection, player.id, opponent, MODEL_VERSION)
        recent = hands.recent(connection, player.id, MODEL_VERSION, opponent)
        return Statistics.of(*totals.get(opponent, tallies.NOTHING), history, recent)

    return {opponent: await services.database.read(against, opponent) for opponent in PROFILES}


async def weaknesses(services: Services, caller: Caller) -> Weaknesses:
    player = await identify(services, caller)
    recent = await services.database.read(hands.recent, player.id, MODEL_VERSION)
    return Weaknesses.of(recent, await services.database.read(hands.count_unanalysed, player.id, MODEL_VERSION))
