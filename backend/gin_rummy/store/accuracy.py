"""Queries on the accuracy of hands against the computer."""

from sqlalchemy import Connection, func, insert, select, true, update

from gin_rummy.game.study import RECENT_MATCHES, Findings, MatchAccuracy
from gin_rummy.store.tables import ACCURACIES, HANDS, MATCHES, SEATS


def keep_first(connection: Connection, key: int, model: str, findings: Findings) -> None:
    """Store a hand's accuracy, unless it has one already."""
    hand = {"match_key": key, "hand_number": findings.marks.number}
    if findings.accuracy is not None and connection.execute(select(ACCURACIES).filter_by(**hand)).first() is None:
        figures = {"accuracy": findings.accuracy, "decisions": findings.decisions, "model_version": model}
        connection.execute(insert(ACCURACIES), hand | figures)
        connection.execute(update(SEATS).where(SEATS.c.match_key == key).values(analysed=True))


def history(connection: Connection, player_id: str, opponent: str, model: str) -> list[MatchAccuracy]:
    """Oldest first. A match's accuracy is by the model of its last analysed hand, and its points lost by `model`."""
    latest = (
        select(SEATS.c.match_key)
        .where(SEATS.c.player_id == player_id, SEATS.c.opponent == opponent, SEATS.c.analysed == true())
        .order_by(SEATS.c.started_at.desc())
        .limit(RECENT_MATCHES)
    )
    graded = (HANDS.c.match_key == MATCHES.c.key, HANDS.c.model_version == model, HANDS.c.player_id.is_not(None))
    decisions = func.sum(ACCURACIES.c.decisions)
    query = (
        select(
            *(MATCHES.c.id, MATCHES.c.started_at, MATCHES.c.assisted, func.count(), decisions),
            func.sum(ACCURACIES.c.accuracy * ACCURACIES.c.decisions) / decisions,
            ACCURACIES.c.model_version,
            select(func.avg(HANDS.c.points_lost)).where(*graded).scalar_subquery(),
        )
        .join_from(MATCHES, ACCURACIES)
        .where(MATCHES.c.key.in_(latest), ACCURACIES.c.hand_number > func.coalesce(MATCHES.c.imported_hands, 0))
        .group_by(MATCHES.c.key, ACCURACIES.c.model_version)
        .order_by(MATCHES.c.started_at, MATCHES.c.key, func.max(ACCURACIES.c.hand_number))
    )
    return list({row.id: MatchAccuracy._make(row) for row in connection.execute(query)}.values())
