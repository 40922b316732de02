"""Schemathesis against our own document: no 500, and no reply off its schema."""

import json
from collections import Counter
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.client import Player, blunder_through_a_hand, ok, sensible_move
from tests.support.friends import Friend, play_until, seated

pytestmark = pytest.mark.slow

SCHEMA = schemathesis.openapi.from_dict(json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_bytes()))
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def transcripts(server):
    """A match in each phase: to draw, able to knock, between hands, and over."""
    player = Player(server.url)
    match, found = player.start(number=1), []
    for reached in (
        lambda match: match["hand_number"] == 2,
        lambda match: match["knock_options"],
        lambda match: match["phase"] == "hand_over",
        lambda match: match["winner"],
    ):
        match = player.play_until(match, reached)
        found.append(player.transcript(match))
    return found


@pytest.fixture(scope="module")
def students(server, postgres_server):
    """On each database, a player who has drills."""
    players = {api: Player(api.url) for api in (server, postgres_server)}
    for player in players.values():
        blunder_through_a_hand(player)
        ok(player.http.post("/players/me/analyses"))
    return players


def things_to_name(api, operation, transcripts, student):
    """A player, and real values for the operation's path, which chance alone would never find."""
    if "{drill_id}" in operation.path:
        return student, [{"drill_id": drill["id"]} for drill in student.get("/players/me/drills")["items"]]
    if operation.path.startswith("/api/v1/invites/"):
        return Player(api.url), [{"code": Friend(api.url).invite()["invite"]}]
    if "{friend_id}" in operation.path:
        host, _, _ = seated(api.url)
        return host, [{"friend_id": host.friends()[0]["id"]}]
    if operation.path.startswith("/api/v1/friend-matches/"):
        host, guest, live = seated(api.url)
        resigned = ok(guest.accept(host.invite()["invite"]))
        ok(guest.send(play_until(host, guest, resigned, ["hand_over"]), "resign"))
        return host, [{"match_id": match["id"]} for match in (live, resigned, host.invite(), ok(guest.offer()))]
    player = Player(api.url)
    copies = [ok(player.send_transcript(each)) for each in transcripts] if "{match_id}" in operation.path else []
    return player, [{"match_id": copy["id"]} for copy in copies]


class Target:
    """One operation on one server."""

    def __init__(self, api, operation, transcripts, student):
        self.url, self.operation, self.statuses = api.url, operation, Counter()
        self.player, self.named = things_to_name(api, operation, transcripts, student)

    def check(self, case):
        may_end_the_player = self.operation.method.upper() == "DELETE" and not self.named
        token = Player(self.url).token if may_end_the_player else self.player.token
        reply = case.call_and_validate(base_url=self.url, headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)
        self.statuses[reply.status_code] += 1

    def check_legal_moves(self, transcripts):
        """Chance alone rarely finds one, so each live match gets one."""
        for transcript in transcripts[:-1] if self.operation.path.startswith("/api/v1/matches/{") else ():
            copy = ok(self.player.send_transcript(transcript))
            action, body = sensible_move(copy)
            if self.operation.path.endswith(f"/{action}"):
                path = {"match_id": copy["id"]}
                self.check(self.operation.Case(path_parameters=path, body=body, media_type="application/json"))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_every_reply_is_as_documented(transcripts, students, operation):
    """Making up a request costs more than answering it, so each goes to both databases."""
    targets = [Target(api, operation, transcripts, student) for api, student in students.items()]
    for target in targets:
        target.check_legal_moves(transcripts)

    @settings(max_examples=30, suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode), st.data())
    def fuzz(case, data):
        # Hypothesis favours the first of each choice, so those are the ones that get furthest.
        names_real_things = data.draw(st.integers(0, 9)) < 9
        if str((case.query or {}).get("after", "")).isdecimal() and int(case.query["after"]) <= 10**12:
            case.query["after"] = 0  # Any other would wait.
        for target in targets:
            if target.named and names_real_things:
                named = data.draw(st.sampled_from(target.named))
                if isinstance(case.body, dict) and "/invites/" in operation.path:
                    # A new dict, as the body may be a constant that later cases are made from.
                    case.body = case.body | named
                else:
                    case.path_parameters.update(named)
                if "hand_number" in case.path_parameters:
                    case.path_parameters["hand_number"] = data.draw(st.sampled_from([1, 0, 2, 3]))
            target.check(case)

    fuzz()
    for target in targets:
        assert target.statuses.keys() - {401, 404}, f"The fuzzing never got past the door: {target.statuses}"
