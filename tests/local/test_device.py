"""The same requests, sent to a server and to a device, get the same replies and errors."""

import json
import subprocess
import sys

import pytest

from gin_rummy.local import Device
from gin_rummy.wire.playing_on import PlayOnRequest
from tests.support.client import Player, sensible_move
from tests.support.numbers import number_won_in
from tests.support.stored import slow_down

# These are of the place and the moment, and not of the game.
LOCAL = {"id", "path", "rematch_id", "started_at", "finished_at", "elapsed_ms"}


class Both:
    def __init__(self, url):
        self.player, self.device = Player(url), Device()
        self.ids, self.transcripts = {}, {}

    def send(self, method, path, body=None, match=None):
        """The server's reply, which the device's must equal. `{}` in the path is the match's id."""
        text = body if isinstance(body, str | None) else json.dumps(body)
        own_id = self.ids.get(match and match["id"])
        remote = self.player.http.request(method, path.format(match and match["id"]), content=text)
        request = {
            "method": method,
            "path": path.format(own_id),
            "body": text,
            "transcript": self.transcripts.get(own_id),
        }
        answer = json.loads(self.device.answer(json.dumps(request)))
        self.transcripts |= answer["transcripts"]
        there, here = remote.json(), json.loads(answer["body"])
        assert (answer["status"], comparable(here)) == (remote.status_code, comparable(there)), (
            f"{method} {path} {text}"
        )
        if "version" in there and "id" in there:
            assert self.ids.setdefault(there["id"], here["id"]) == here["id"]
        return there

    def act(self, match, action, body=None):
        return self.send("POST", f"/matches/{{}}/{action}", {"version": match["version"], **(body or {})}, match)


def comparable(reply):
    return {name: value for name, value in reply.items() if name not in LOCAL} if isinstance(reply, dict) else reply


@pytest.fixture
def both(server):
    return Both(server.url)


def test_a_whole_match_with_its_repeats(server, both):
    match = both.send("POST", "/matches", {"opponent": "learner", "mode": "numbered", "number": number_won_in(2)})
    slow_down(server.database_url, match)
    own_id = both.ids[match["id"]]
    both.transcripts[own_id] = json.dumps(json.loads(both.transcripts[own_id]) | {"started_at": "2020-01-01T00:00:00Z"})
    while not match["winner"]:
        before, match = match, both.act(match, *sensible_move(match))
        if not match["winner"]:
            both.act(before, *sensible_move(before))
    assert match["records"]["fastest"]["improved"]
    for part in ("/transcript", "/hands/1/review", "/hands/2/analysis", "/hands/3/review"):
        both.send("GET", "/matches/{}" + part, match=match)


@pytest.mark.parametrize("opponent", ["sharp", "master"])
def test_hints_undo_restart_and_every_kind_of_refusal(both, opponent):
    dealt = both.send("POST", "/matches", {"opponent": opponent, "mode": "numbered", "number": 7})
    assert both.act(dealt, "undo")["code"] == both.act(dealt, "discard", {"card": "AS"})["code"] == "wrong_phase"
    drawn = both.act(dealt, "draw", {"source": "upcard"})
    held, absent = (
        drawn["discard_options"][0]["card"],
        next(c for c in ("AS", "AH", "AD", "KC") if c not in drawn["cards"]),
    )
    refused = [
        both.act(dealt, "draw", {"source": "stock"}),
        both.act(drawn, "discard", {"card": absent}),
        both.act(drawn, "discard", {"card": drawn["locked_card"]}),
        both.act(drawn, "knock", {"discard": held, "melds": []}),
        both.act(drawn, "discard", {"card": "11X", "extra": 1}),
        both.send("GET", "/matches/{}/hands/1/review", match=drawn),
        both.send("GET", f"/matches/{'0' * 32}"),
        *(both.send("POST", "/matches/{}/discard", text, drawn) for text in (None, "{", "[]", " " * 70_000)),
    ]
    assert len({problem["code"] for problem in refused}) == 8
    assert both.act(drawn, "hint")["options"]
    answered = both.act(drawn, "discard", {"card": held})
    undone = both.act(answered, "undo")
    assert both.act(undone, "restart")["id"] != undone["id"]
    assert both.send("GET", "/matches/{}", match=undone)["phase"] == "abandoned"


def test_the_routes_that_need_no_match(both):
    both.send("GET", "/opponents")
    both.send("GET", "/positions/5")
    puzzle = both.send("POST", "/tools/puzzle", {"answer": "highest", "seed": "5", "opponent": "careful"})
    move = {"action": "discard", "card": puzzle["table"]["discard_options"][0]["card"]}
    assert both.send("POST", "/tools/attempt", {"position": puzzle["position"], "move": move})["options"]
    assert both.send("POST", "/tools/attempt", {"position": "damaged", "move": move})["code"] == "invalid_request"
    assert both.send("POST", "/tools/analysis", {"position": puzzle["position"]})["beliefs"]
    playing_on = PlayOnRequest.model_json_schema()["examples"][0] | {"leader": "opponent"}
    assert both.send("POST", "/tools/play-on", playing_on)["table"]["phase"] == "draw"


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [("POST", "/matches", '{"opponent": "learner"}', "ranked_match"), ("GET", "/players/me", None, "unavailable")],
)
def test_what_needs_the_server_is_refused(method, path, body, code):
    answer = json.loads(Device().answer(json.dumps({"method": method, "path": path, "body": body})))
    assert (json.loads(answer["body"])["code"], answer["transcripts"]) == (code, {})


def test_it_imports_no_server_or_database():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, gin_rummy.local; print(*sys.modules)"], text=True
    )
    assert not {"fastapi", "starlette", "sqlalchemy", "sqlmodel", "anyio", "cachetools"} & set(loaded.split())
