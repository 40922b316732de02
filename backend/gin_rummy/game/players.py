"""Who sits at a table."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PERSON = "person"
    BOT = "bot"


class Player(NamedTuple):
    id: str
    name: str | None
    kind: str
    created_at: int
