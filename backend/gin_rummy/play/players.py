"""Players, who are known by a token alone."""

import secrets
from enum import StrEnum
from hashlib import sha256
from typing import NewType

from gin_rummy.play.errors import UnknownPlayer
from gin_rummy.play.services import Services, now_ms
from gin_rummy.store import players
from gin_rummy.store.tables import Player

Caller = NewType("Caller", str)
"""The hash of the token that came with a request. The token itself goes no further than `caller_of`."""


class Kind(StrEnum):
    PERSON = "person"
    BOT = "bot"


def caller_of(token: str) -> Caller:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return Caller(sha256(token.encode()).hexdigest())


async def register(services: Services, name: str | None, kind: Kind) -> tuple[Player, str]:
    """A new player, and their token."""
    token = secrets.token_urlsafe(32)
    player = Player(
        id=secrets.token_hex(8), token_hash=caller_of(token), name=name, kind=kind.value, created_at=now_ms()
    )
    await services.database.write(players.add, player)
    return player, token


async def identify(services: Services, caller: Caller) -> Player:
    return known(await services.database.read(players.find, caller))


async def rename(services: Services, caller: Caller, name: str | None) -> Player:
    return known(await services.database.write(players.rename, caller, name))


async def erase(services: Services, caller: Caller) -> None:
    if not await services.database.write(players.erase, caller):
        raise UnknownPlayer


def known(player: Player | None) -> Player:
    if player is None:
        raise UnknownPlayer
    return player
