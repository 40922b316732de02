from typing import Literal

from fastapi import APIRouter

from gin_rummy.api.dependencies import Services
from gin_rummy.api.documentation import refusals
from gin_rummy.api.problems import Code
from gin_rummy.api.schemas.base import Reply

router = APIRouter(tags=["server"])


class Health(Reply):
    status: Literal["ok"]


# Uptime monitors ask with HEAD.
@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", summary="Check the server", responses=refusals(Code.UNAVAILABLE))
async def check_health(services: Services) -> Health:
    """Answers when the server is up and can read its database."""
    await services.check_database()
    return Health(status="ok")
