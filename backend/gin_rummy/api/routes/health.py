from typing import Literal

from gin_rummy.api.dependencies import Services
from gin_rummy.api.documentation import refusals
from gin_rummy.api.routers import router_for
from gin_rummy.store import players
from gin_rummy.wire.base import Reply
from gin_rummy.wire.problems import Code

router = router_for("server", root="")


class Health(Reply):
    status: Literal["ok"]


@router.get("/healthz", summary="Check the server", responses=refusals(Code.UNAVAILABLE))
async def check_health(services: Services) -> Health:
    """Answers when the server is up and can read its database."""
    await services.database.read(players.ping)
    return Health(status="ok")
