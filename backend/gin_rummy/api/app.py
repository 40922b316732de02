"""Assembles the application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp

from gin_rummy.api import documentation
from gin_rummy.api.admission import Admission
from gin_rummy.api.headers import Negotiation, SecurityHeaders
from gin_rummy.api.limits import RateLimiter
from gin_rummy.api.problems import install_problems
from gin_rummy.api.routes import (
    browser,
    coach,
    devices,
    friends,
    friendships,
    health,
    invites,
    matches,
    play,
    players,
    push,
    records,
    study,
    tools,
    transcripts,
)
from gin_rummy.api.static import StaticSite, page_folder
from gin_rummy.play.erasing import finish_interrupted
from gin_rummy.play.push.addresses import PushPolicy
from gin_rummy.play.push.sending import send_when_due
from gin_rummy.play.services import Services
from gin_rummy.settings import Settings


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return self.openapi_schema or documentation.with_problems(super().openapi())


def create_app(settings: Settings) -> ASGIApp:
    """The middleware goes outside FastAPI's own, so that even a 500 has its headers."""
    return SecurityHeaders(Admission(Negotiation(create_api(settings))))


def create_api(settings: Settings) -> FastAPI:
    """The routes, on a database that is already migrated."""

    @asynccontextmanager
    async def lifespan(_api: FastAPI) -> AsyncIterator[dict[str, object]]:
        policy = PushPolicy(settings.push, settings.test_push_port)
        services = Services(settings.resolved_database_url(), settings.workers, settings.quota_mb, policy)
        services.in_background(send_when_due(services))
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
        separate_input_output_schemas=False,
        # A request's path may hold an invitation's code, which no log or trace may have.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lifespan,
    )
    of_people = (friends, friendships, players, devices, browser, push)
    parts = (*of_people, matches, coach, transcripts, records, study, invites, tools, health)
    # Routes are tried in order, and most requests are moves.
    for router in (*play.against_computer.values(), play.against_friend, *(part.router for part in parts)):
        api.include_router(router)
    # Not a mount at "/", which would turn the API's 405s into 404s.
    api.router.default = StaticSite(page_folder())
    install_problems(api)
    return api
