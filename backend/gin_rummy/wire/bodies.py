"""From a request's bytes to JSON, or to an error that names the cause."""

import json
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from gin_rummy.game.errors import InvalidTranscript
from gin_rummy.wire.limits import JSON_CONTAINERS
from gin_rummy.wire.problems import InvalidRequest, describe_faults
from gin_rummy.wire.transcripts import Transcript

Shape = TypeVar("Shape", bound=Transcript)


def parse_transcript(body: bytes, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(parse_json(body))
    except ValidationError as error:
        raise InvalidTranscript(describe_faults(error.errors())) from None
    except InvalidRequest as error:
        raise InvalidTranscript(str(error)) from None


def parse_json(body: bytes) -> object:
    try:
        # Editors on Windows save with a byte-order mark, or as UTF-16.
        text = body.decode(json.detect_encoding(body))
        if text.count("[") + text.count("{") > JSON_CONTAINERS:
            raise InvalidRequest(f"The body may have at most {JSON_CONTAINERS:,} opening brackets and braces.")
        return from_json(text, allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise InvalidRequest(f"The body is not UTF-8 text: see byte {error.start}.") from None
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "it is nested more than 200 deep")
        raise InvalidRequest(f"The body can't be read as JSON: {cause}.") from None
