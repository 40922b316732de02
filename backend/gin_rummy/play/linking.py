"""Making two players one: by a token, a link code or a recovery code."""

from sqlalchemy import Connection

from gin_rummy.game.codes import RECOVERY_CODE_LENGTH, new_code, read_code
from gin_rummy.game.errors import CannotMerge, NotFound
from gin_rummy.game.players import Player, Stranger
from gin_rummy.play.players import Caller, caller_of
from gin_rummy.play.services import Services
from gin_rummy.store import devices, merging, players
from gin_rummy.system import now_ms, random_hex

LINK_CODE_MS = 600_000


def add_link_code(connection: Connection, owner: Player, lasts_ms: int) -> tuple[str, int]:
    """Makes a link code, and returns it with the time when it expires."""
    code, now = new_code(random_hex()), now_ms()
    players.add_link_code(connection, owner, caller_of(code), now, now + lasts_ms)
    return code, now + lasts_ms


async def issue_link_code(services: Services, caller: Caller) -> tuple[str, int]:
    return await services.database.write(lambda db: add_link_code(db, players.lock_caller(db, caller), LINK_CODE_MS))


async def issue_recovery_code(services: Services, caller: Caller) -> str:
    code = new_code(random_hex(), RECOVERY_CODE_LENGTH)
    await services.database.write(devices.replace_recovery_code, caller, caller_of(code))
    return code


async def preview(services: Services, caller: Caller, token: str | None, code: str | None) -> Stranger:
    """Tells whom `merge` would make the caller one with. It uses no code up."""
    return await services.database.write(lambda db: merging.preview(db, *_lock_both(db, caller, token, code)))


async def merge(services: Services, caller: Caller, token: str | None, code: str | None) -> Player:
    """Makes the caller one with the holder of a token, or else with the owner of a code."""

    def run(connection: Connection) -> Player:
        own, other = _lock_both(connection, caller, token, code)
        if code is not None and own != other:
            players.use_link_code(connection, caller_of(read_code(code)))
        return merging.merge(connection, own, other)

    return await services.database.write(run)


def _lock_both(connection: Connection, caller: Caller, token: str | None, code: str | None) -> tuple[Player, Player]:
    own = players.lock_caller(connection, caller)
    secret = read_code(code or "") if token is None else token.strip()
    # A recovery code is stored as a token. No other code may match one, as players can choose tokens of their own.
    key, is_token = caller_of(secret), token is not None or len(secret) == RECOVERY_CODE_LENGTH
    if is_token:
        other = players.lock_holder(connection, key)
    else:
        other = players.lock_code_owner(connection, key, own, now_ms())
    if other is not None:
        return own, other
    if is_token and devices.is_revoked(connection, key):
        what = "That recovery code has been canceled" if token is None else "That key has been signed out"
        raise CannotMerge(f"{what}, or its player was erased.")
    # Not a 401, which would say that the caller's own token is unknown.
    raise NotFound(
        "That code is mistyped, used or out of date." if token is None else "This server has no player with that token."
    )
