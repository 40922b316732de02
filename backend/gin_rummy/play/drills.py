"""A player's drills."""

import re

from sqlalchemy import Connection

from gin_rummy import answers
from gin_rummy.game.errors import NotFound
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import drills
from gin_rummy.system import now_ms
from gin_rummy.wire.drills import Drill, DrillAnswer, DrillPage, DrillRequest

_DRILL_ID = re.compile("[0-9a-f]{24}")


async def listed(services: Services, caller: Caller, kind: str | None, limit: int) -> DrillPage:
    player, now = await identify(services, caller), now_ms()

    def read(connection: Connection) -> DrillPage:
        items = [Drill.of(*found, now) for found in drills.listed(connection, player.id, kind, now, limit)]
        return DrillPage(items=items, due=drills.count_due(connection, player.id, kind, now))

    return await services.browse(player.id, read)


async def answer(services: Services, caller: Caller, drill_id: str, body: DrillRequest) -> DrillAnswer:
    player = await identify(services, caller)
    drill = await services.database.read(drills.find, player.id, drill_id) if _DRILL_ID.fullmatch(drill_id) else None
    if drill is None:
        raise NotFound("You have no drill with that id. GET /api/v1/players/me/drills lists yours.")
    attempt = await services.think(player.id, answers.attempt, drill.position, body.move)
    drill = drill.rescheduled(now_ms(), solved=attempt.solved, utc_offset_minutes=body.utc_offset_minutes)
    await services.database.write(drills.reschedule, drill)
    return DrillAnswer.after(attempt, drill)
