"""From a request as text to its reply as text, with the server's own errors."""

import json
import re

from pydantic import ValidationError
from pydantic_core import to_json

from gin_rummy.game.bests import Bests
from gin_rummy.local.matches import SentMatch
from gin_rummy.local.routes import ROUTES, Call
from gin_rummy.wire.bodies import parse_json
from gin_rummy.wire.limits import BODY_BYTES, TooLarge
from gin_rummy.wire.problems import CODES, Code, describe_faults, problem_of


class Device:
    """Answers requests and remembers nothing. The caller keeps each match's transcript, and sends it along."""

    def answer(self, request: str) -> str:
        """Takes and gives a JSON object.

        In: `method`, `path` (under /api/v1), and optionally `body` (JSON text), `transcript` (an upload's JSON text,
        of the match in the path) and `bests` (as /players/me/records gives them, so that a win can say what it
        improved). Out: `status`, `body` (JSON text), and `transcripts`: JSON text by id, for each match that changed.
        """
        sent = json.loads(request)
        bests = {
            opponent: Bests(**figures)
            for opponent, figures in (sent.get("bests") or {}).items()
            if None not in figures.values()
        }
        try:
            match = SentMatch(sent.get("transcript"), bests)
            if answered := _route(match, sent["method"], sent["path"], (sent.get("body") or "").encode()):
                return _reply(*answered, match.changed)
            code, detail = Code.UNAVAILABLE, "This needs the server."
        except ValidationError as error:
            code, detail = Code.INVALID_REQUEST, describe_faults(error.errors())
        except tuple(CODES) as error:
            code, detail = CODES[type(error)], str(error)
        return _reply(code.status, problem_of(code, detail), {})


def _route(match: SentMatch, method: str, path: str, body: bytes) -> tuple[int, object] | None:
    for verb, pattern, status, handle in ROUTES:
        if verb == method and (found := re.fullmatch(pattern, path)):
            if len(body) > BODY_BYTES:
                raise TooLarge(BODY_BYTES)
            return status, handle(Call(match, parse_json(body) if body else None), *found.groups())
    return None


def _reply(status: int, body: object, transcripts: dict[str, str]) -> str:
    return json.dumps({"status": status, "body": to_json(body).decode(), "transcripts": transcripts})
