"""Every error as an RFC 9457 problem, with a stable code."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException

from gin_rummy.api.limits import RateLimited, TooLarge
from gin_rummy.api.schemas.base import Reply
from gin_rummy.engine import errors as rules
from gin_rummy.play import errors as play
from gin_rummy.store.errors import DatabaseUnavailable

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = 2
_FAULTS_TOLD = 3
_LONGEST_QUOTE = 40
# Python's own phrases for these differ between its versions.
_RENAMED_STATUSES = {413: "Content Too Large", 422: "Unprocessable Content"}


class Code(StrEnum):
    """The stable name of each kind of error."""

    status: int
    meaning: str

    def __new__(cls, name: str, status: int = 500, meaning: str = "") -> "Code":
        code = str.__new__(cls, name)
        code._value_, code.status, code.meaning = name, status, meaning
        return code

    UNAUTHORIZED = "unauthorized", 401, "The bearer token is missing or unknown."
    NOT_FOUND = "not_found", 404, "There is no such thing, or it is somebody else's."
    METHOD_NOT_ALLOWED = "method_not_allowed", 405, "The route doesn't take this method."
    WRONG_PHASE = "wrong_phase", 409, "The match is waiting for something else."
    STALE_VERSION = "stale_version", 409, "The match has moved on from that version."
    HAND_IN_PLAY = "hand_in_play", 409, "That hand hasn't ended."
    RANKED_MATCH = "ranked_match", 409, "A Ranked match has no hints, undo or live transcript."
    TOO_LARGE = "too_large", 413, "The body is over the size limit."
    INVALID_REQUEST = "invalid_request", 422, "The request isn't of the documented form."
    CARD_NOT_HELD = "card_not_held", 422, "A card isn't in the hand."
    UPCARD_RETURNED = "upcard_returned", 422, "The discard is the upcard just taken."
    INVALID_MELD = "invalid_meld", 422, "A meld is neither a set nor a run, or a card is used twice."
    TOO_MUCH_DEADWOOD = "too_much_deadwood", 422, "The declared melds leave more than 10 deadwood."
    INVALID_TRANSCRIPT = "invalid_transcript", 422, "The transcript is malformed, or doesn't replay."
    RATE_LIMITED = "rate_limited", 429, "This address has asked too often."
    INTERNAL_ERROR = "internal_error", 500, "The server failed, through no fault of the request."
    UNAVAILABLE = "unavailable", 503, "The database can't be used just now. Try again shortly."


class Problem(Reply):
    """An RFC 9457 problem. A refused request changes nothing."""

    type: str = Field(examples=["about:blank"])
    title: str
    status: int
    code: str = Field(examples=[Code.WRONG_PHASE.value])
    """The stable name of the kind of error. Each operation lists its own, and later releases may add more."""
    detail: str
    """What went wrong, in words that a person can act on."""


class InvalidRequest(Exception):
    pass


class MissingToken(Exception):
    def __init__(self) -> None:
        super().__init__("Send the header `Authorization: Bearer TOKEN`. POST /api/v1/players gives a token.")


_CODES: dict[type[Exception], Code] = {
    MissingToken: Code.UNAUTHORIZED,
    InvalidRequest: Code.INVALID_REQUEST,
    TooLarge: Code.TOO_LARGE,
    RateLimited: Code.RATE_LIMITED,
    DatabaseUnavailable: Code.UNAVAILABLE,
    play.UnknownPlayer: Code.UNAUTHORIZED,
    play.NotFound: Code.NOT_FOUND,
    play.StaleVersion: Code.STALE_VERSION,
    play.HandInPlay: Code.HAND_IN_PLAY,
    play.RankedMatch: Code.RANKED_MATCH,
    play.InvalidTranscript: Code.INVALID_TRANSCRIPT,
    rules.WrongPhase: Code.WRONG_PHASE,
    rules.CardNotHeld: Code.CARD_NOT_HELD,
    rules.UpcardReturned: Code.UPCARD_RETURNED,
    rules.InvalidMeld: Code.INVALID_MELD,
    rules.TooMuchDeadwood: Code.TOO_MUCH_DEADWOOD,
}


def problem_of(code: Code, detail: str = "") -> Problem:
    title = _RENAMED_STATUSES.get(code.status) or HTTPStatus(code.status).phrase
    return Problem(type="about:blank", title=title, status=code.status, code=code.value, detail=detail or code.meaning)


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
    if code is Code.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    elif code in (Code.RATE_LIMITED, Code.UNAVAILABLE):
        headers["Retry-After"] = str(error.retry_after if isinstance(error, RateLimited) else _RETRY_SECONDS)
    return problem_response(code, str(error), headers)


async def _on_invalid_request(_request: Request, error: RequestValidationError) -> Response:
    # A path that names nothing, such as an unknown opponent's, is not found.
    in_path = any(fault["loc"][0] == "path" for fault in error.errors())
    faults = [{**fault, "loc": fault["loc"][1:]} for fault in error.errors()]
    return problem_response(Code.NOT_FOUND if in_path else Code.INVALID_REQUEST, describe_faults(faults))


async def _on_routing_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        detail = f"This route doesn't take {request.method}. /docs lists what it does."
        return problem_response(Code.METHOD_NOT_ALLOWED, detail, error.headers)
    if error.status_code == HTTPStatus.NOT_FOUND:
        return problem_response(Code.NOT_FOUND, "Nothing is at this path. /docs lists the routes.")
    return problem_response(Code.INVALID_REQUEST, error.detail)


async def _on_crash(_request: Request, _error: Exception) -> Response:
    return problem_response(Code.INTERNAL_ERROR)


def describe_faults(faults: Sequence[Mapping[str, Any]]) -> str:
    more = f" There are {len(faults) - _FAULTS_TOLD} more faults." if len(faults) > _FAULTS_TOLD + 1 else ""
    return " ".join(map(_describe_fault, faults[:_FAULTS_TOLD] if more else faults)) + more


def _describe_fault(fault: Mapping[str, Any]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{_shortened(step)}" for step in fault["loc"])
    where = "".join(steps).lstrip(".") or "The body"
    if fault["type"] == "missing":
        return f"{where} is required."
    if fault["type"] == "extra_forbidden":
        return f"{where} is not a field of this request."
    if fault["type"] in ("model_type", "model_attributes_type"):
        return f"{where} must be a JSON object."
    if fault["type"] == "value_error":
        return f"{where}: {fault['ctx']['error']}."
    given = fault.get("input")
    quoted = "" if isinstance(given, list | dict) else f" (got {_shortened(repr(given))})"
    return f"{where}: {fault['msg']}{quoted}."


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
