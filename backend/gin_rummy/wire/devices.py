"""A player's devices, and the codes that add one."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from gin_rummy.game import players
from gin_rummy.wire.base import Moment, Reply, Request, example, moment_or_none
from gin_rummy.wire.limits import SECRET_LENGTH
from gin_rummy.wire.players import Name

TOKEN_PATTERN = f"^[A-Za-z0-9_-]{{1,{SECRET_LENGTH}}}$"


class Merge(Request):
    """The other player, by one of their `token` and their `code`."""

    model_config = example({"code": "7KQ2M-X9D4T"})

    token: str | None = Field(default=None, max_length=SECRET_LENGTH)
    code: str | None = Field(default=None, max_length=SECRET_LENGTH)
    """A link code or a recovery code, in any letter case."""

    @model_validator(mode="after")
    def _check_one(self) -> Self:
        if (self.token is None) == (self.code is None):
            raise ValueError("give either a token or a code")
        return self


class MergePreview(Reply):
    name: str | None
    matches: int
    """How many they have."""
    is_you: bool
    has_played_you: bool
    """If so, you are most likely two people."""


class LinkCode(Reply):
    code: str = Field(examples=["7KQ2MX9D4T"])
    """Whoever sends it to `merge` becomes this player. It is good once."""
    expires_at: Moment


class RecoveryCode(Reply):
    code: str = Field(examples=["7KQ2MX9D4TB5W8HN3RCF"])
    """Whoever sends it to `merge` becomes this player. It is good until it is replaced or signed out."""


class Device(Reply):
    name: str | None = Field(examples=["Safari on iPhone"])
    """Null for a token that no page has used lately: a program's, or one from a file."""
    seen_at: Moment | None
    """When it last opened the page."""
    is_this: bool


class Devices(Reply):
    items: list[Device]
    has_recovery_code: bool
    backup_days: int
    """How long the server's own backups keep a player who has been erased."""

    @classmethod
    def of(cls, tokens: Sequence[players.Device], own_hash: str, backup_days: int) -> Self:
        items = [
            Device(name=token.device, seen_at=moment_or_none(token.seen_at), is_this=token.token_hash == own_hash)
            for token in tokens
            if not token.is_recovery_code
        ]
        return cls(items=items, has_recovery_code=len(items) < len(tokens), backup_days=backup_days)


class BrowserVisit(Request):
    model_config = example({"device": "Safari on iPhone"})

    device: Name | None = None
    token: Annotated[str, Field(pattern=TOKEN_PATTERN)] | None = None
    """The one in the browser's storage."""


class BrowserKey(Reply):
    token: str | None
    """The one that the browser should use."""
