"""Queries on the tokens that a player's devices hold.

Each device is told the fingerprints (hashes) of the others' tokens. A fingerprint opens nothing, but with them the
devices find each other again after the server has lost their link.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from gin_rummy.game.players import Device
from gin_rummy.store import changes, players
from gin_rummy.store.tables import LINK_CODES, REVOKED_TOKENS, TOKENS

MOST_TOLD, MOST_KEPT = 100, 1000
_FINGERPRINTS = (
    select(TOKENS.c.token_hash)
    .where(TOKENS.c.player_id == bindparam("player_id"), ~TOKENS.c.is_recovery_code)
    .order_by(TOKENS.c.token_hash)
    .limit(MOST_TOLD)
)


def fingerprints(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(_FINGERPRINTS, {"player_id": player_id}))


def recovery_fingerprint(connection: Connection, player_id: str) -> str | None:
    query = select(TOKENS.c.token_hash).filter_by(player_id=player_id, is_recovery_code=True)
    found: str | None = connection.scalar(query)
    return found


def restore_recovery_code(connection: Connection, player_id: str, code_hash: str) -> None:
    """Gives a player back the recovery code that the server has lost, unless they have another by now."""
    if recovery_fingerprint(connection, player_id) is None:
        add_unknown(connection, player_id, [code_hash], is_recovery_code=True)


def count(connection: Connection, *player_ids: str) -> int:
    return connection.execute(select(func.count()).where(TOKENS.c.player_id.in_(player_ids))).scalar_one()


def is_revoked(connection: Connection, token_hash: str) -> bool:
    return connection.execute(select(REVOKED_TOKENS).filter_by(token_hash=token_hash)).first() is not None


def add_unknown(
    connection: Connection, player_id: str, token_hashes: Collection[str], *, is_recovery_code: bool = False
) -> None:
    """Gives a player those of the tokens that the server has never heard of, or has lost, as far as there is room."""
    known = {
        token_hash
        for table in (TOKENS, REVOKED_TOKENS)
        for token_hash in connection.scalars(select(table.c.token_hash).where(table.c.token_hash.in_(token_hashes)))
    }
    room = max(0, MOST_KEPT - count(connection, player_id))
    if added := [token_hash for token_hash in dict.fromkeys(token_hashes) if token_hash not in known][:room]:
        shared = {"player_id": player_id, "is_recovery_code": is_recovery_code}
        connection.execute(insert(TOKENS), [{"token_hash": each, **shared} for each in added])


def vouch(connection: Connection, token_hash: str, others: Collection[str]) -> list[str]:
    """Notes that a token's device takes the others for its own. Returns those that have said the same of it."""
    connection.execute(update(TOKENS).filter_by(token_hash=token_hash).values(vouches_for=" ".join(others)))
    query = select(TOKENS.c.token_hash).where(
        TOKENS.c.token_hash.in_(others), TOKENS.c.vouches_for.contains(token_hash)
    )
    return list(connection.scalars(query))


def note_visit(connection: Connection, token_hash: str, device: str | None, now: int) -> bool:
    """Notes that a token's browser has opened the page. Tells whether the token is known."""
    visit = update(TOKENS).filter_by(token_hash=token_hash).values(device=device, seen_at=now)
    return connection.execute(visit).rowcount > 0


def of_holder(connection: Connection, token_hash: str) -> list[Device]:
    """Lists the tokens of a token's player: the recovery code, and then those that were seen last."""
    player = players.known(players.find(connection, token_hash))
    query = select(*(TOKENS.c[name] for name in Device._fields)).filter_by(player_id=player.id)
    order = (TOKENS.c.is_recovery_code.desc(), TOKENS.c.seen_at.desc().nulls_last())
    return list(map(Device._make, connection.execute(query.order_by(*order).limit(MOST_TOLD))))


def replace_recovery_code(connection: Connection, token_hash: str, code_hash: str) -> None:
    player = players.lock_caller(connection, token_hash)
    revoke(connection, player.id, TOKENS.c.is_recovery_code)
    connection.execute(insert(TOKENS), {"token_hash": code_hash, "player_id": player.id, "is_recovery_code": True})


def sign_out_others(connection: Connection, token_hash: str) -> None:
    player = players.lock_caller(connection, token_hash)
    revoke(connection, player.id, TOKENS.c.token_hash != token_hash)
    connection.execute(delete(LINK_CODES).filter_by(player_id=player.id))


def revoke(connection: Connection, player_id: str, *only: ColumnElement[bool]) -> None:
    """Takes back a locked player's tokens for good. The feed's reset that follows tells every device."""
    those = (TOKENS.c.player_id == player_id, *only)
    connection.execute(insert(REVOKED_TOKENS).from_select(["token_hash"], select(TOKENS.c.token_hash).where(*those)))
    connection.execute(delete(TOKENS).where(*those))
    changes.restart(connection, player_id)
