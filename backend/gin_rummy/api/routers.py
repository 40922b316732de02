"""Routers whose routes read JSON bodies within their limit, and are named after their functions."""

from collections.abc import Sequence

from fastapi import APIRouter, params

from gin_rummy.api.bodies import JsonRoute


def router_for(
    tag: str,
    path: str = "",
    *,
    root: str = "/api/v1",
    route_class: type[JsonRoute] = JsonRoute,
    dependencies: Sequence[params.Depends] = (),
) -> APIRouter:
    return APIRouter(
        prefix=root + path,
        tags=[tag],
        dependencies=dependencies,
        route_class=route_class,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )
