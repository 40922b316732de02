"""A player's drills."""

import re

from gin_rummy.game.errors import NotFound
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import drills
from gin_rummy.system import now_ms
from gin_rummy.wire.drills import Attempt, ChosenMove, Drill, DrillAnswer, DrillPage

_DRILL_ID = re.compile("[0-9a-f]{24}")


async def listed(services: Services, caller: Caller, kind: str | None, limit: int) -> DrillPage:
    player, now = await identify(services, caller), now_ms()
    found = await services.database.read(drills.listed, player.id, kind, now, limit)
    due = await services.database.read(drills.count_due, player.id, kind, now)
    return DrillPage(items=[Drill.of(drill, now) for drill in found], due=due)


async def answer(services: Services, caller: Caller, drill_id: str, move: ChosenMove) -> DrillAnswer:
    player = await identify(services, caller)
    drill = await services.database.read(drills.find, player.id, drill_id) if _DRILL_ID.fullmatch(drill_id) else None
    if drill is None:
        raise NotFound("You have no drill with that id. GET /api/v1/players/me/drills lists yours.")
    attempt = await services.think(player.id, Attempt.of, drill.position, move)
    drill = drill.rescheduled(now_ms(), solved=attempt.solved)
    await services.database.write(drills.reschedule, drill)
    return DrillAnswer.after(attempt, drill)
