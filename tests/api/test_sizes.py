"""Sizes are checked before the work that they would cause."""

import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from gin_rummy.game.errors import InvalidTranscript
from gin_rummy.wire.bodies import parse_transcript
from gin_rummy.wire.limits import JSON_CONTAINERS, TRANSCRIPT_BYTES
from gin_rummy.wire.moves import DrawRequest, KnockRequest
from gin_rummy.wire.players import Claim
from gin_rummy.wire.transcripts import Transcript
from tests.support.transcripts import canceled_hands, compact, heaviest, with_bad_figures

MANY = 5000


@pytest.mark.parametrize(
    ("shape", "value"),
    [
        (Transcript, with_bad_figures),
        (Transcript, lambda: canceled_hands(1) | {"undone": [0] * MANY}),
        (Transcript, lambda: canceled_hands(1) | {"hands": [[0] * MANY]}),
        (DrawRequest, lambda: dict.fromkeys(map(str, range(MANY)))),
        (KnockRequest, lambda: {"discard": "AS", "melds": [[0] * MANY]}),
        (Claim, lambda: {"tokens": [0] * MANY}),
    ],
    ids=["figures", "undone", "moves", "fields", "meld", "tokens"],
)
def test_a_large_collection_of_faults_is_one_fault(shape, value):
    with pytest.raises(ValidationError) as refused:
        shape.model_validate(value())
    assert refused.value.error_count() == 1


def test_brackets_are_counted_before_parsing_and_the_heaviest_transcript_has_room():
    with pytest.raises(InvalidTranscript, match="100,000 opening brackets"):
        parse_transcript(b"[" + b"[]," * JSON_CONTAINERS, Transcript)
    body = compact(heaviest())
    assert 0.9 * TRANSCRIPT_BYTES < len(body) <= TRANSCRIPT_BYTES
    assert len(parse_transcript(body, Transcript).hands) == 172


def test_every_collection_in_a_request_has_a_stated_size():
    document = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_text(encoding="utf-8"))

    def unbounded(schema, where):
        if isinstance(schema, list):
            for each in schema:
                yield from unbounded(each, where)
        elif isinstance(schema, dict):
            if name := schema.get("$ref", "").rpartition("/")[2]:
                yield from unbounded(document["components"]["schemas"][name], name)
            is_collection = schema.get("type") == "array" or schema.get("additionalProperties")
            if is_collection and not {"maxItems", "maxProperties"} & schema.keys():
                yield where
            for key, part in schema.items():
                yield from unbounded(part, f"{where}.{key}")

    bodies = [operation.get("requestBody") for path in document["paths"].values() for operation in path.values()]
    # Hands and moves are counted over the whole transcript, before any is read.
    counted = {f"{shape}.properties.hands{part}" for shape in ("Transcript", "Upload") for part in ("", ".items")}
    assert set(unbounded(bodies, "")) == counted
