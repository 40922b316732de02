"""Queries on personal bests and the Top 10s."""

from sqlalchemy import Connection
from sqlmodel import Session, col, select

from gin_rummy.game.bests import Bests, Board, Gains, Standing, Win, after_win, better_of
from gin_rummy.game.players import Player
from gin_rummy.store import tables
from gin_rummy.store.connection import with_session
from gin_rummy.store.tables import BoardRow, PersonalBest

BOARD_SIZE = 10

# A tie goes to the better other figure, and then to the earlier win.
_ORDER = {
    Board.FASTEST: ("elapsed_ms", "hands", "finished_at"),
    Board.FEWEST_HANDS: ("hands", "elapsed_ms", "finished_at"),
}


@with_session
def personal_bests(session: Session, player_id: str) -> dict[str, Bests]:
    rows = session.exec(select(PersonalBest).where(PersonalBest.player_id == player_id))
    return {row.opponent: Bests(row.fastest_ms, row.fewest_hands) for row in rows}


def award(connection: Connection, player: Player, opponent: str, win: Win, *, public: bool) -> Gains:
    """Count a win toward the player's bests and, if it is public, the Top 10s."""
    bests, gains = after_win(personal_bests(connection, player.id).get(opponent), win)
    _keep_bests(connection, player.id, opponent, bests)
    if not public:
        return gains
    return {
        board: gain._replace(rank=_enter(connection, player, opponent, board, win)) for board, gain in gains.items()
    }


def absorb(connection: Connection, kept: Player, moved_id: str) -> None:
    """Give one player the better of two players' records."""
    own = personal_bests(connection, kept.id)
    for opponent, bests in personal_bests(connection, moved_id).items():
        _keep_bests(connection, kept.id, opponent, better_of(own.get(opponent), bests))
    for row in connection.execute(select(BoardRow).where(BoardRow.player_id == moved_id)).all():
        _enter(connection, kept, row.opponent, Board(row.board), Win(row.elapsed_ms, row.hands, row.finished_at))


@with_session
def _keep_bests(session: Session, player_id: str, opponent: str, bests: Bests) -> None:
    session.merge(PersonalBest(player_id=player_id, opponent=opponent, **bests._asdict()))


@with_session
def _enter(session: Session, player: Player, opponent: str, board: Board, win: Win) -> int | None:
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
        select(BoardRow, tables.Player.name)
        .join(tables.Player)
        .where(BoardRow.opponent == opponent, BoardRow.kind == kind, BoardRow.board == board.value)
        .order_by(*(getattr(BoardRow, name) for name in _ORDER[board]), col(BoardRow.player_id))
        .limit(BOARD_SIZE)
    )
    return [
        Standing(rank, row.player_id, name, Win(row.elapsed_ms, row.hands, row.finished_at))
        for rank, (row, name) in enumerate(session.exec(query), start=1)
    ]
