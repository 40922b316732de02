"""Queries on personal bests and the Top 10s."""

from enum import StrEnum
from typing import NamedTuple

from sqlmodel import Session, col, select

from gin_rummy.store.connection import with_session
from gin_rummy.store.tables import BoardRow, PersonalBest, Player

BOARD_SIZE = 10


class Board(StrEnum):
    FASTEST = "fastest"
    FEWEST_HANDS = "fewest_hands"


class Win(NamedTuple):
    elapsed_ms: int
    hands: int
    finished_at: int


class Standing(NamedTuple):
    rank: int
    player_id: str
    name: str | None
    win: Win


# A tie goes to the better other figure, and then to the earlier win.
_ORDER = {
    Board.FASTEST: ("elapsed_ms", "hands", "finished_at"),
    Board.FEWEST_HANDS: ("hands", "elapsed_ms", "finished_at"),
}


@with_session
def personal_bests(session: Session, player_id: str) -> list[PersonalBest]:
    return list(session.exec(select(PersonalBest).where(PersonalBest.player_id == player_id)))


@with_session
def improve_bests(session: Session, player_id: str, opponent: str, win: Win) -> set[Board]:
    """Keep whichever figures of a win are the player's best yet, and say which those were."""
    best = session.get(PersonalBest, (player_id, opponent))
    if best is None:
        session.add(
            PersonalBest(player_id=player_id, opponent=opponent, fastest_ms=win.elapsed_ms, fewest_hands=win.hands)
        )
        return set(Board)
    improved = set()
    if win.elapsed_ms < best.fastest_ms:
        best.fastest_ms = win.elapsed_ms
        improved.add(Board.FASTEST)
    if win.hands < best.fewest_hands:
        best.fewest_hands = win.hands
        improved.add(Board.FEWEST_HANDS)
    return improved


@with_session
def enter(session: Session, player: Player, opponent: str, board: Board, win: Win) -> int | None:
    """Make a win the player's row if it beats their last. Gives its rank if it did, and is in the Top 10."""
    row = session.get(BoardRow, (player.id, opponent, board.value))
    if row is None:
        session.add(
            BoardRow(player_id=player.id, opponent=opponent, board=board.value, kind=player.kind, **win._asdict())
        )
    elif [getattr(win, name) for name in _ORDER[board]] < [getattr(row, name) for name in _ORDER[board]]:
        row.sqlmodel_update(win._asdict())
    else:
        return None
    standings = _standings(session, opponent, player.kind, board)
    return next((standing.rank for standing in standings if standing.player_id == player.id), None)


@with_session
def top_tens(session: Session, opponent: str, kind: str) -> dict[Board, list[Standing]]:
    return {board: _standings(session, opponent, kind, board) for board in Board}


@with_session
def remove(session: Session, player_id: str, opponent: str, board: Board) -> bool:
    row = session.get(BoardRow, (player_id, opponent, board.value))
    if row is not None:
        session.delete(row)
    return row is not None


def _standings(session: Session, opponent: str, kind: str, board: Board) -> list[Standing]:
    query = (
        select(BoardRow, Player.name)
        .join(Player)
        .where(BoardRow.opponent == opponent, BoardRow.kind == kind, BoardRow.board == board.value)
        .order_by(*(getattr(BoardRow, name) for name in _ORDER[board]), col(BoardRow.player_id))
        .limit(BOARD_SIZE)
    )
    return [
        Standing(rank, row.player_id, name, Win(row.elapsed_ms, row.hands, row.finished_at))
        for rank, (row, name) in enumerate(session.exec(query), start=1)
    ]
