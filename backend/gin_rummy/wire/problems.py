"""Every error as an RFC 9457 problem, with a stable code."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from pydantic import Field

from gin_rummy.engine import errors as rules
from gin_rummy.game import errors as game
from gin_rummy.wire.base import Reply
from gin_rummy.wire.limits import TooLarge

NO_ROUTE = "Nothing is at this path. /docs lists the routes."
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
    SIGNED_OUT = "signed_out", 401, "The token has been taken back, for good."
    NOT_FOUND = "not_found", 404, "There is no such thing, or it is somebody else's."
    METHOD_NOT_ALLOWED = "method_not_allowed", 405, "The route doesn't take this method."
    WRONG_PHASE = "wrong_phase", 409, "The match is waiting for something else."
    STALE_VERSION = "stale_version", 409, "The match has moved on from that version."
    HAND_IN_PLAY = "hand_in_play", 409, "That hand hasn't ended."
    RANKED_MATCH = "ranked_match", 409, "A Ranked match has no hints, undo or live transcript."
    CANNOT_MERGE = "cannot_merge", 409, "One player is a bot and the other a person, or the two share a live match."
    NOT_YOUR_TURN = "not_your_turn", 409, "It is the other player's turn."
    INVITE_TAKEN = "invite_taken", 409, "Somebody else has accepted the invitation."
    TOO_MANY_INVITES = "too_many_invites", 409, "You have as many open invitations, or offers, as one player may."
    NOT_FRIENDS = "not_friends", 409, "One of the two players has removed the other."
    QUOTA_REACHED = "quota_reached", 409, "Your matches fill the space that this server keeps for one player."
    PUSH_OFF = "push_off", 409, "The server's host has turned Web Push off."
    TOO_SOON = "too_soon", 409, "You haven't waited three days for the other player."
    TOO_LARGE = "too_large", 413, "The body is over the size limit."
    INVALID_REQUEST = "invalid_request", 422, "The request isn't of the documented form."
    CARD_NOT_HELD = "card_not_held", 422, "A card isn't in the hand."
    UPCARD_RETURNED = "upcard_returned", 422, "The discard is the upcard just taken."
    INVALID_MELD = "invalid_meld", 422, "A meld is neither a set nor a run, or a card is used twice."
    TOO_MUCH_DEADWOOD = "too_much_deadwood", 422, "The declared melds leave more than 10 deadwood."
    INVALID_TRANSCRIPT = "invalid_transcript", 422, "The transcript is malformed, or doesn't replay."
    RATE_LIMITED = "rate_limited", 429, "This address has asked too often, or too much of its work is waiting."
    INTERNAL_ERROR = "internal_error", 500, "The server failed, through no fault of the request."
    UNAVAILABLE = "unavailable", 503, "The server or its database can't be used just now. Try again shortly."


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


CODES: dict[type[Exception], Code] = {
    InvalidRequest: Code.INVALID_REQUEST,
    TooLarge: Code.TOO_LARGE,
    game.UnknownPlayer: Code.UNAUTHORIZED,
    game.SignedOut: Code.SIGNED_OUT,
    game.NotFound: Code.NOT_FOUND,
    game.NoSuchMatch: Code.NOT_FOUND,
    game.StaleVersion: Code.STALE_VERSION,
    game.HandInPlay: Code.HAND_IN_PLAY,
    game.RankedMatch: Code.RANKED_MATCH,
    game.InvalidTranscript: Code.INVALID_TRANSCRIPT,
    game.CannotMerge: Code.CANNOT_MERGE,
    game.NotYourTurn: Code.NOT_YOUR_TURN,
    game.InviteTaken: Code.INVITE_TAKEN,
    game.TooManyInvites: Code.TOO_MANY_INVITES,
    game.QuotaReached: Code.QUOTA_REACHED,
    game.NoSuchFriend: Code.NOT_FOUND,
    game.NotFriends: Code.NOT_FRIENDS,
    game.PushOff: Code.PUSH_OFF,
    game.TooSoon: Code.TOO_SOON,
    rules.InvalidCard: Code.INVALID_REQUEST,
    rules.InvalidPosition: Code.INVALID_REQUEST,
    rules.WrongPhase: Code.WRONG_PHASE,
    rules.CardNotHeld: Code.CARD_NOT_HELD,
    rules.UpcardReturned: Code.UPCARD_RETURNED,
    rules.InvalidMeld: Code.INVALID_MELD,
    rules.TooMuchDeadwood: Code.TOO_MUCH_DEADWOOD,
}


def problem_of(code: Code, detail: str = "") -> Problem:
    title = _RENAMED_STATUSES.get(code.status) or HTTPStatus(code.status).phrase
    return Problem(type="about:blank", title=title, status=code.status, code=code.value, detail=detail or code.meaning)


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
