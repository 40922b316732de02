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


class Device(NamedTuple):
    """One of a player's tokens, as the player is shown it."""

    token_hash: str
    is_recovery_code: bool
    device: str | None
    seen_at: int | None


class Friendship(NamedTuple):
    """Somebody whom a player has played, as that player knows them. The friend has one of their own."""

    id: str
    """Random, so that it tells nothing of the friend, even set beside another player's id for them."""
    player_id: str
    other_id: str
    name: str | None
    kind: str
    nickname: str | None
    """What the player calls them, in place of their name."""
    won: int
    lost: int
    played_at: int
    removed: bool


class Stranger(NamedTuple):
    """What somebody is told of a player, before making that player one with themselves."""

    name: str | None
    matches: int
    is_you: bool
    has_played_you: bool
