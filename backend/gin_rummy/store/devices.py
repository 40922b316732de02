"""Queries on the tokens that a player's devices hold.

Each device is told the fingerprints (hashes) of the others' tokens. A fingerprint opens nothing, but with them the
devices find each other again after the server has lost their link.
"""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from gin_rummy.store import players
from gin_rummy.store.tables import REVOKED_TOKENS, TOKENS

MOST_TOLD = 100
_FINGERPRINTS = (
    select(TOKENS.c.token_hash)
    .where(TOKENS.c.player_id == bindparam("player_id"))
    .order_by(TOKENS.c.token_hash)
    .limit(MOST_TOLD)
)


def fingerprints(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(_FINGERPRINTS, {"player_id": player_id}))


def is_revoked(connection: Connection, token_hash: str) -> bool:
    return connection.execute(select(REVOKED_TOKENS).filter_by(token_hash=token_hash)).first() is not None


def add_unknown(connection: Connection, player_id: str, token_hashes: Collection[str]) -> None:
    """Gives a player those of the tokens that the server has never heard of, or has lost."""
    for token_hash in token_hashes:
        if players.find(connection, token_hash) is None and not is_revoked(connection, token_hash):
            connection.execute(insert(TOKENS), {"token_hash": token_hash, "player_id": player_id})


def vouch(connection: Connection, token_hash: str, others: Collection[str]) -> list[str]:
    """Notes that a token's device takes the others for its own. Returns those that have said the same of it."""
    connection.execute(update(TOKENS).filter_by(token_hash=token_hash).values(vouches_for=" ".join(others)))
    query = select(TOKENS.c.token_hash).where(
        TOKENS.c.token_hash.in_(others), TOKENS.c.vouches_for.contains(token_hash)
    )
    return list(connection.scalars(query))


def revoke_all(connection: Connection, player_id: str) -> None:
    own = TOKENS.c.player_id == player_id
    connection.execute(insert(REVOKED_TOKENS).from_select(["token_hash"], select(TOKENS.c.token_hash).where(own)))
    connection.execute(delete(TOKENS).where(own))
