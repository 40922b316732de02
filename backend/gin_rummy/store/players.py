"""Queries on players."""

from sqlmodel import Session, col, delete, select

from gin_rummy.store.connection import with_session
from gin_rummy.store.tables import Player


@with_session
def add(session: Session, player: Player) -> None:
    session.add(player)


@with_session
def find(session: Session, token_hash: str) -> Player | None:
    return session.exec(select(Player).where(Player.token_hash == token_hash)).first()


@with_session
def lock(session: Session, player_id: str) -> Player | None:
    """Hold the player until the transaction ends, so that their wins and their erasure come one at a time."""
    return session.get(Player, player_id, with_for_update={"key_share": True})


@with_session
def rename(session: Session, token_hash: str, name: str | None) -> Player | None:
    player = session.exec(select(Player).where(Player.token_hash == token_hash).with_for_update()).first()
    if player is not None:
        player.name = name
    return player


@with_session
def erase(session: Session, token_hash: str) -> bool:
    """Delete a player, and with them their matches and records."""
    return session.exec(delete(Player).where(col(Player.token_hash) == token_hash)).rowcount > 0


@with_session
def ping(session: Session) -> None:
    session.exec(select(Player.id).limit(1)).first()
