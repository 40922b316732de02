"""The lessons that a player has finished."""

from sqlalchemy import Connection

from gin_rummy.game.lessons import Lessons
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import lessons, players


async def finished(services: Services, caller: Caller) -> Lessons:
    player = await identify(services, caller)
    return await services.database.read(lessons.find, player.id)


async def finish(services: Services, caller: Caller, more: Lessons) -> Lessons:
    def run(connection: Connection) -> Lessons:
        return lessons.add(connection, players.lock_caller(connection, caller).id, more)

    return await services.database.write(run)
