"""Answers every error with a problem."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from gin_rummy.api.limits import RateLimited
from gin_rummy.play.errors import Busy, ShuttingDown, Unavailable
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.wire.problems import CODES, NO_ROUTE, Code, describe_faults, problem_of

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 2


class MissingToken(Exception):
    def __init__(self) -> None:
        super().__init__("Send the header `Authorization: Bearer TOKEN`. POST /api/v1/players gives a token.")


_CODES = CODES | {
    MissingToken: Code.UNAUTHORIZED,
    RateLimited: Code.RATE_LIMITED,
    Busy: Code.RATE_LIMITED,
    DatabaseUnavailable: Code.UNAVAILABLE,
    Unavailable: Code.UNAVAILABLE,
    ShuttingDown: Code.UNAVAILABLE,
}


def problem_response(code: Code, detail: str = "", headers: Mapping[str, str] | None = None) -> Response:
    return Response(problem_of(code, detail).model_dump_json(), code.status, headers, MEDIA_TYPE)


def install_problems(app: FastAPI) -> None:
    for refusal in _CODES:
        app.add_exception_handler(refusal, _on_refusal)
    app.exception_handler(RequestValidationError)(_on_invalid_request)
    app.exception_handler(HTTPException)(_on_routing_error)
    app.add_exception_handler(Exception, _on_crash)


async def _on_refusal(_request: Request, error: Exception) -> Response:
    code, headers = _CODES[type(error)], {}
    if code.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    elif code in (Code.RATE_LIMITED, Code.UNAVAILABLE):
        headers["Retry-After"] = str(error.retry_after if isinstance(error, RateLimited) else RETRY_SECONDS)
    return problem_response(code, str(error), headers)


async def _on_invalid_request(_request: Request, error: RequestValidationError) -> Response:
    # A path that names nothing, such as an unknown opponent's, is not found.
    in_path = any(fault["loc"][0] == "path" for fault in error.errors())
    faults = [{**fault, "loc": fault["loc"][1:]} for fault in error.errors()]
    return problem_response(Code.NOT_FOUND if in_path else Code.INVALID_REQUEST, describe_faults(faults))


async def _on_routing_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        detail = f"This route doesn't take {request.method}. /docs lists what it does."
        return problem_response(Code.METHOD_NOT_ALLOWED, detail, _allowed(request) or error.headers)
    if error.status_code == HTTPStatus.NOT_FOUND:
        return problem_response(Code.NOT_FOUND, NO_ROUTE)
    return problem_response(Code.INVALID_REQUEST, error.detail)


def _allowed(request: Request) -> dict[str, str]:
    """The router names only the methods of the first route on the path."""
    methods = {
        method.upper()
        for path, operations in request.app.openapi()["paths"].items()
        if compile_path(path)[0].match(request.scope["path"])
        for method in operations
    }
    return {"Allow": ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))} if methods else {}


async def _on_crash(_request: Request, _error: Exception) -> Response:
    return problem_response(Code.INTERNAL_ERROR)
