"""Assembles the application."""

import gc
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp

from gin_rummy.api import documentation
from gin_rummy.api.headers import CrossOrigin, Negotiation, SecurityHeaders
from gin_rummy.api.limits import RateLimiter
from gin_rummy.api.problems import install_problems
from gin_rummy.api.routes import (
    coach,
    friends,
    health,
    invites,
    matches,
    moves,
    players,
    records,
    study,
    tools,
    transcripts,
)
from gin_rummy.api.static import StaticSite, page_folder
from gin_rummy.play.erasing import finish_interrupted
from gin_rummy.play.services import Services
from gin_rummy.settings import Settings


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return self.openapi_schema or documentation.with_problems(super().openapi())


def create_api(settings: Settings) -> FastAPI:
    """The routes, on a database that is already migrated."""

    @asynccontextmanager
    async def lifespan(_api: FastAPI) -> AsyncIterator[dict[str, object]]:
        services = Services(settings.resolved_database_url())
        services.in_background(finish_interrupted(services))
        yield {"services": services, "rate_limiter": RateLimiter(enabled=settings.rate_limits)}
        services.close()

    api = _Api(
        title="Gin Rummy",
        version=version("gin-rummy"),
        description=documentation.INTRODUCTION,
        openapi_tags=documentation.TAGS,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        strict_content_type=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    # Routes are tried in order, and most requests are moves.
    for part in (moves, friends, players, matches, coach, transcripts, records, study, invites, tools):
        api.include_router(part.router, prefix="/api/v1")
    api.include_router(health.router)
    # Not a mount at "/", which would turn the API's 405s into 404s.
    api.router.default = StaticSite(page_folder())
    install_problems(api)
    return api


def _tune_interpreter() -> None:
    # A request takes the interpreter back several times, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.001)
    # Requests in flight hold many objects and leave almost no cycles, so the collector's default pace is wasted.
    gc.freeze()
    gc.set_threshold(20_000)


def create_app() -> ASGIApp:
    """What each worker runs. The middleware goes outside FastAPI's own, so that even a 500 has its headers."""
    app: ASGIApp = create_api(Settings.read(os.environ))
    _tune_interpreter()
    return SecurityHeaders(CrossOrigin(Negotiation(app)))
