"""The OpenAPI document's prose and error replies."""

from itertools import groupby
from typing import Any

from gin_rummy.api.problems import MEDIA_TYPE
from gin_rummy.wire.problems import Code, Problem, problem_of

INTRODUCTION = """
Play Gin Rummy against the computer or a friend. The server deals, referees and answers for the computer.

## Play a hand from this page

1. Run **Create a player**. Copy the `token` from the reply, press **Authorize** and paste it.
2. Run **Start a match**, and copy its `id`. The reply has your `cards` and the `upcard`.
3. Run **Draw a card** with that id.
4. Run **Discard** with a card from the reply's `discard_options`. The opponent's turn is in the next reply's `moves`.
5. Repeat from 3. When `knock_options` isn't empty, you may send one's `discard` and `melds` to **Knock**.
6. Once `phase` is `hand_over`, run **Review a hand**, and then **Deal the next hand**.

## Conventions

- A card is a rank (`A23456789TJQK`) and a suit (`CDHS`): `TS`. Requests may also write `10s` or `10♠`.
- Send a match's `version` with a move, and the move is safe to send again: it is played once.
- An error is `application/problem+json`, with a stable `code` and a `detail`. A refused request changes nothing.
"""

TAGS = [
    {"name": "players", "description": "A player is a token. There are no passwords."},
    {"name": "matches", "description": "Start matches, find them again and review their hands."},
    {"name": "moves", "description": "Each returns the match, with the computer's answer already played."},
    {"name": "coach", "description": "Hints, undo and analysis. The values are a model's estimates."},
    {
        "name": "transcripts",
        "description": "Carry a match to another player or server, or upload one under its own id.",
    },
    {"name": "records", "description": "Personal bests, statistics and the Top 10s."},
    {"name": "study", "description": "History, weaknesses and drills, from the hands that have been analysed."},
    {"name": "friends", "description": "Matches between two players, begun by an invitation or a friend's offer."},
    {"name": "tools", "description": "The rules, applied to any cards. These need no token."},
    {"name": "server", "description": "For operators."},
]

SIGNED_IN = (Code.UNAUTHORIZED, Code.UNAVAILABLE)
OWN_MATCH = (*SIGNED_IN, Code.NOT_FOUND)
WITH_BODY = (Code.INVALID_REQUEST, Code.TOO_LARGE)
CHANGES_MATCH = (*OWN_MATCH, *WITH_BODY, Code.STALE_VERSION)
ILLEGAL_MOVE = (Code.WRONG_PHASE, Code.CARD_NOT_HELD, Code.UPCARD_RETURNED, Code.INVALID_MELD, Code.TOO_MUCH_DEADWOOD)

_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}


def refusals(*codes: Code) -> dict[int | str, dict[str, Any]]:
    """A route's error replies, with an example of each code."""
    replies: dict[int | str, dict[str, Any]] = {}
    for status, group in groupby((code for code in Code if code in codes), key=lambda code: code.status):
        examples = {code: {"value": problem_of(code).model_dump(mode="json")} for code in group}
        replies[status] = {
            "description": "\n\n".join(f"`{code}`: {code.meaning}" for code in examples),
            "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
    return replies


def with_problems(document: dict[str, Any]) -> dict[str, Any]:
    """Put `Problem` in the place of FastAPI's own error shapes, which this server never sends, and add the 429s."""
    schemas = document["components"]["schemas"]
    schemas["Problem"] = Problem.model_json_schema()
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    for path, operations in document["paths"].items():
        for operation in operations.values():
            # Any request may have to wait for its sender's others.
            if path.startswith("/api/"):
                operation["responses"].setdefault("429", refusals(Code.RATE_LIMITED)[429])
            if "application/json" in operation["responses"].get("422", {}).get("content", {}):
                del operation["responses"]["422"]
    return document
