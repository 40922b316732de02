"""The OpenAPI document, and clients that know nothing else."""

import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.client import Player, sensible_move
from tests.support.server import clean_environment

DOCUMENT = Path(__file__).parents[2] / "openapi/openapi.json"
COMMITTED = json.loads(DOCUMENT.read_text(encoding="utf-8"))
OPERATIONS = [operation for path in COMMITTED["paths"].values() for operation in path.values()]
PROGRAMS = Path(sys.executable).parent


def test_the_committed_document_is_the_servers(server):
    assert httpx.get(f"{server.url}/openapi.json", trust_env=False).json() == COMMITTED, "Run `make openapi`."


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation["operationId"])
def test_each_operation_is_documented(operation):
    assert re.fullmatch("[a-z]+(_[a-z]+)?", operation["operationId"])
    assert operation["description"]
    errors = {status: reply for status, reply in operation["responses"].items() if status >= "400"}
    assert all(reply["content"]["application/problem+json"]["examples"] for reply in errors.values())
    assert ("401" in errors) == ("security" in operation)
    if "requestBody" in operation:
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        assert COMMITTED["components"]["schemas"][name]["examples"]
        assert {"413", "422"} <= errors.keys()


@pytest.mark.parametrize(
    ("path", "schema"),
    [
        ("/players", "NewPlayerRequest"),
        ("/matches", "NewMatch"),
        ("/matches/import", "Transcript"),
        ("/tools/attempt", "AttemptRequest"),
        ("/tools/melds", "MeldsRequest"),
        ("/tools/showdown", "ShowdownRequest"),
    ],
)
def test_the_examples_work_as_they_stand(server, path, schema):
    [example] = COMMITTED["components"]["schemas"][schema]["examples"]
    assert Player(server.url).http.post(path, json=example).is_success


@pytest.mark.slow
def test_a_generated_client_plays_a_match(server, tmp_path, monkeypatch):
    generate = [
        PROGRAMS / "openapi-python-client",
        "generate",
        "--path",
        DOCUMENT,
        "--meta",
        "none",
        "--fail-on-warning",
    ]
    env = clean_environment(PATH=f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")
    subprocess.run([*generate, "--output-path", tmp_path / "generated"], env=env, cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = importlib.import_module("generated"), importlib.import_module("generated.models")

    def call(operation, *path, **options):
        return importlib.import_module(f"generated.api.{operation}").sync(*path, client=client, **options)

    client = generated.Client(server.url, httpx_args={"trust_env": False})
    token = call("players.create_player", body=models.NewPlayerRequest(kind=models.Kind.BOT)).token
    client = generated.AuthenticatedClient(server.url, token, httpx_args={"trust_env": False})
    match = call("matches.start_match", body=models.NewMatch(opponent="learner"))
    refused = call("moves.discard", match.id, body=models.DiscardRequest(card=match.cards[0]))
    assert refused.code == "wrong_phase"

    bodies = {"draw": models.DrawRequest, "discard": models.DiscardRequest, "knock": models.KnockRequest}
    while match.phase is not models.Phase.MATCH_OVER:
        action, fields = sensible_move(match.to_dict())
        body = bodies.get(action, models.Versioned).from_dict({"version": match.version, **fields})
        match = call(f"moves.{action.replace('-', '_')}", match.id, body=body)
    assert max(match.score.you, match.score.opponent) >= 100
    assert call("matches.review_hand", match.id, 1).points == match.hands[0].points
    assert call("transcripts.import_match", body=call("transcripts.export_match", match.id)).score == match.score
