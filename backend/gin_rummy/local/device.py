"""From a request as text to its reply as text, with the server's own errors."""

import json
import re

from pydantic import ValidationError
from pydantic_core import to_json

from gin_rummy.game.bests import Bests
from gin_rummy.local.matches import Matches
from gin_rummy.local.routes import ROUTES, Call
from gin_rummy.wire.bodies import parse_json
from gin_rummy.wire.limits import BODY_BYTES, TooLarge
from gin_rummy.wire.problems import CODES, Code, describe_faults, problem_of


class Device:
    """The caller keeps each match's transcript, and sends it along. Only the matches last played are held here."""

    def __init__(self) -> None:
        self._matches = Matches()

    def answer(self, request: str) -> str:
        """Takes and gives a JSON object.

        In: `method`, `path` (under /api/v1), and optionally `body` (JSON text), `transcript` (JSON text, of the
        match in the path) and `bests` (as /players/me/records gives them, so that a win can say what it improved).
        Out: `status`, `body` (JSON text), and `transcripts`: JSON text by id, for each match that changed.
        """
        sent = json.loads(request)
        bests = {
            opponent: Bests(**figures)
            for opponent, figures in (sent.get("bests") or {}).items()
            if None not in figures.values()
        }
        self._matches.begin_request(sent.get("transcript"), bests)
        status, reply = self._reply(sent["method"], sent["path"], (sent.get("body") or "").encode())
        return json.dumps({"status": status, "body": to_json(reply).decode(), "transcripts": self._matches.changed})

    def _reply(self, method: str, path: str, body: bytes) -> tuple[int, object]:
        try:
            for verb, pattern, status, handle in ROUTES:
                if verb == method and (found := re.fullmatch(pattern, path)):
                    if len(body) > BODY_BYTES:
                        raise TooLarge(BODY_BYTES)
                    return status, handle(Call(self._matches, parse_json(body) if body else None), *found.groups())
            code, detail = Code.UNAVAILABLE, "This needs the server."
        except ValidationError as error:
            code, detail = Code.INVALID_REQUEST, describe_faults(error.errors())
        except tuple(CODES) as error:
            code, detail = CODES[type(error)], str(error)
        return code.status, problem_of(code, detail)
