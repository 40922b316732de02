"""Queries on the accuracy of analysed hands."""

from sqlmodel import Session, col, select

from gin_rummy.store.connection import with_session
from gin_rummy.store.tables import HandAccuracy, Match


@with_session
def keep_first(session: Session, accuracy: HandAccuracy) -> None:
    """Store a hand's accuracy, unless it has one already or its match is gone."""
    match = session.get(Match, accuracy.match_key, with_for_update={"key_share": True})
    if match is not None and session.get(HandAccuracy, (accuracy.match_key, accuracy.hand_number)) is None:
        session.add(accuracy)


@with_session
def of_matches(session: Session, match_keys: list[int]) -> list[HandAccuracy]:
    return list(session.exec(select(HandAccuracy).where(col(HandAccuracy.match_key).in_(match_keys))))
