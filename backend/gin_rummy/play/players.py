"""Players, who are known by a token alone."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NewType

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from gin_rummy.game.errors import CannotMerge, SignedOut
from gin_rummy.game.players import Kind, Player
from gin_rummy.play.services import Services
from gin_rummy.store import devices, friends, merging, players
from gin_rummy.system import now_ms

Caller = NewType("Caller", str)
"""The hash of the token that came with a request. The token itself goes no further than `caller_of`."""


def caller_of(token: str) -> Caller:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return Caller(sha256(token.encode()).hexdigest())


async def register(services: Services, name: str | None, kind: Kind) -> tuple[Player, str]:
    """Creates a player, and returns them with their token."""
    player, token = _new_player(name, kind), secrets.token_urlsafe(32)
    await services.database.write(players.add, player, caller_of(token))
    return player, token


def _new_player(name: str | None, kind: Kind) -> Player:
    return Player(secrets.token_hex(8), name, kind.value, now_ms())


async def claim(
    services: Services,
    caller: Caller,
    name: str | None,
    kind: Kind,
    tokens: Sequence[str],
    fingerprints: Sequence[str],
    recovery_fingerprint: str | None,
) -> Player:
    """Makes the caller's token open a player, with the device's other tokens and its linked devices.

    A token is proof, so its player is merged in. A fingerprint isn't, so its player is merged in only once its own
    device has named the caller's too.
    """
    held = list(map(caller_of, tokens))

    def run(connection: Connection) -> Player:
        if devices.is_revoked(connection, caller):
            raise SignedOut
        player = players.lock_holder(connection, caller)
        if player is None:
            players.add(connection, player := _new_player(name, kind), caller)
        devices.add_unknown(connection, player.id, [*held, *fingerprints])
        for token_hash in [*held, *devices.vouch(connection, caller, fingerprints)]:
            if other := players.lock_holder(connection, token_hash):
                # Two who share a live match stay apart, and so do a bot and a person.
                with suppress(CannotMerge):
                    player = merging.merge(connection, player, other)
        if recovery_fingerprint:
            devices.restore_recovery_code(connection, player.id, recovery_fingerprint)
        return player

    try:
        return await services.database.write(run)
    except IntegrityError:
        # A repeat, or a linked device, has just added one of the same tokens.
        return await services.database.write(run)


async def identify(services: Services, caller: Caller) -> Player:
    return players.known(await services.database.read(players.find, caller))


async def rename(services: Services, caller: Caller, name: str | None) -> Player:
    def run(connection: Connection) -> Player:
        player = players.rename(connection, caller, name)
        friends.tell_of_name(connection, player.id)
        return player

    return await services.database.write(run)
