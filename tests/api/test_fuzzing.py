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

from tests.support.client import Player, ok, sensible_move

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
def transcripts(api):
    """A match in each phase: to draw, able to knock, between hands, and over."""
    player = Player(api.url)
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


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_every_reply_is_as_documented(api, transcripts, operation):
    player, statuses = Player(api.url), Counter()
    matches = (
        [ok(player.send_transcript(transcript)) for transcript in transcripts] if "{match_id}" in operation.path else []
    )

    def check(case):
        token = Player(api.url).token if operation.method.upper() == "DELETE" else player.token
        reply = case.call_and_validate(base_url=api.url, headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)
        statuses[reply.status_code] += 1

    # Chance alone rarely finds a legal move, so each live match also gets one.
    for match in matches:
        action, body = sensible_move(match) if not match["winner"] else ("", {})
        if operation.path.endswith(f"/{action}"):
            copy = ok(player.send_transcript(player.transcript(match)))
            check(operation.Case(path_parameters={"match_id": copy["id"]}, body=body, media_type="application/json"))

    @settings(max_examples=30, suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode), st.data())
    def fuzz(case, data):
        if matches and data.draw(st.integers(0, 9)):
            case.path_parameters["match_id"] = data.draw(st.sampled_from(matches))["id"]
            if "hand_number" in case.path_parameters:
                case.path_parameters["hand_number"] = data.draw(st.integers(0, 3))
        check(case)

    fuzz()
    assert statuses.keys() - {401, 404}, f"The fuzzing never got past the door: {statuses}"
