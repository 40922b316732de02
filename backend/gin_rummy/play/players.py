"""Players, who are known by a token alone."""

import secrets
from hashlib import sha256
from typing import NewType

from sqlalchemy import Connection

from gin_rummy.game.codes import new_code, read_code
from gin_rummy.game.errors import NotFound
from gin_rummy.game.players import Kind, Player
from gin_rummy.play.services import Services
from gin_rummy.store import merging, players
from gin_rummy.system import now_ms, random_hex

LINK_CODE_MS = 600_000

Caller = NewType("Caller", str)
"""The hash of the token that came with a request. The token itself goes no further than `caller_of`."""


def caller_of(token: str) -> Caller:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return Caller(sha256(token.encode()).hexdigest())


async def register(services: Services, name: str | None, kind: Kind) -> tuple[Player, str]:
    """A new player, and their token."""
    player, token = Player(secrets.token_hex(8), name, kind.value, now_ms()), secrets.token_urlsafe(32)
    await services.database.write(players.add, player, caller_of(token))
    return player, token


async def identify(services: Services, caller: Caller) -> Player:
    return players.known(await services.database.read(players.find, caller))


async def rename(services: Services, caller: Caller, name: str | None) -> Player:
    return await services.database.write(players.rename, caller, name)


async def issue_link_code(services: Services, caller: Caller) -> tuple[str, int]:
    """A code, and when it expires."""
    code, now = new_code(random_hex()), now_ms()
    await services.database.write(players.add_link_code, caller, caller_of(code), now, now + LINK_CODE_MS)
    return code, now + LINK_CODE_MS


async def merge(services: Services, caller: Caller, token: str | None, code: str | None) -> Player:
    """Make the caller one with the holder of a token, or else with the owner of a link code."""

    def run(connection: Connection) -> Player:
        own = players.lock_caller(connection, caller)
        if token is not None:
            other = players.lock_holder(connection, caller_of(token.strip()))
        else:
            other = players.use_link_code(connection, caller_of(read_code(code or "")), own, now_ms())
        if other is None:
            # Not a 401, which would say that the caller's own token is unknown.
            raise NotFound(
                "That code is mistyped, used or more than ten minutes old."
                if token is None
                else "This server has no player with that token."
            )
        return merging.merge(connection, own, other)

    return await services.database.write(run)
