"""A player's results, and what the coach has found over many hands."""

from sqlalchemy import Connection

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.game.level import MONTH_MS, change_between, level_of
from gin_rummy.game.level_fit import FIT
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import hands, levels, tallies
from gin_rummy.system import now_ms
from gin_rummy.wire.level import Level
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


async def level(services: Services, caller: Caller) -> Level:
    player, month_ago = await identify(services, caller), now_ms() - MONTH_MS

    def read(connection: Connection) -> Level:
        latest = levels.counted_hands(connection, player.id, MODEL_VERSION)
        earlier = levels.counted_hands(connection, player.id, MODEL_VERSION, before=month_ago)
        this_month = [hand for played_at, hand in latest if played_at >= month_ago]
        return Level.of(
            len(latest),
            level_of([hand for _, hand in latest], FIT),
            change_between([hand for _, hand in earlier], this_month, FIT),
            hands.count_unanalysed(connection, player.id, MODEL_VERSION),
        )

    return await services.browse(player.id, read)
