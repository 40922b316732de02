"""Queries on personal bests and the Top 10s. Whoever writes one holds its player's lock."""

from operator import attrgetter

from sqlalchemy import Connection, bindparam, delete, select

from gin_rummy.game.bests import Bests, Board, Gains, Standing, Win, after_win, better_of
from gin_rummy.game.players import Player
from gin_rummy.store.tables import BESTS, BOARD_ROWS, PLAYERS
from gin_rummy.store.upsert import upsert

BOARD_SIZE = 10

# A tie goes to the better other figure, and then to the earlier win.
_ORDER = {
    Board.FASTEST: ("elapsed_ms", "hands", "finished_at"),
    Board.FEWEST_HANDS: ("hands", "elapsed_ms", "finished_at"),
}
_WIN = [BOARD_ROWS.c[name] for name in Win._fields]
_IS_OWN_ROW = [column == bindparam(column.name) for column in BOARD_ROWS.primary_key]

_BESTS_OF = select(BESTS.c.opponent, *(BESTS.c[name] for name in Bests._fields)).where(
    BESTS.c.player_id == bindparam("id")
)
_OWN_ROW = select(*_WIN).where(*_IS_OWN_ROW)
_STANDINGS = {
    board: (
        select(PLAYERS.c.id, PLAYERS.c.name, *_WIN)
        .join_from(BOARD_ROWS, PLAYERS)
        .where(*(BOARD_ROWS.c[name] == bindparam(name) for name in ("opponent", "kind", "board")))
        .order_by(*(BOARD_ROWS.c[name] for name in order), BOARD_ROWS.c.player_id)
        .limit(BOARD_SIZE)
    )
    for board, order in _ORDER.items()
}


def personal_bests(connection: Connection, player_id: str) -> dict[str, Bests]:
    return {opponent: Bests(*bests) for opponent, *bests in connection.execute(_BESTS_OF, {"id": player_id})}


def award(connection: Connection, player: Player, opponent: str, win: Win, *, public: bool) -> Gains:
    """Counts a win toward the player's bests and, if it is public, the Top 10s."""
    bests, gains = after_win(personal_bests(connection, player.id).get(opponent), win)
    _keep_bests(connection, player.id, opponent, bests)
    if not public:
        return gains
    return {
        board: gain._replace(rank=_enter(connection, player, opponent, board, win)) for board, gain in gains.items()
    }


def absorb(connection: Connection, kept: Player, moved_id: str) -> None:
    """Gives one player the better of two players' records."""
    own = personal_bests(connection, kept.id)
    for opponent, bests in personal_bests(connection, moved_id).items():
        _keep_bests(connection, kept.id, opponent, better_of(own.get(opponent), bests))
    rows = select(BOARD_ROWS.c.opponent, BOARD_ROWS.c.board, *_WIN).where(BOARD_ROWS.c.player_id == moved_id)
    for opponent, board, *win in connection.execute(rows).all():
        _enter(connection, kept, opponent, Board(board), Win(*win))


def _keep_bests(connection: Connection, player_id: str, opponent: str, bests: Bests) -> None:
    upsert(connection, BESTS, {"player_id": player_id, "opponent": opponent, **bests._asdict()})


def _enter(connection: Connection, player: Player, opponent: str, board: Board, win: Win) -> int | None:
    """Makes a win the player's row if it beats their last. Returns its rank if it did, and is in the Top 10."""
    place, figures = {"player_id": player.id, "opponent": opponent, "board": board.value}, attrgetter(*_ORDER[board])
    if any(figures(Win(*row)) <= figures(win) for row in connection.execute(_OWN_ROW, place).all()):
        return None
    upsert(connection, BOARD_ROWS, {**place, "kind": player.kind, **win._asdict()})
    standings = _standings(connection, opponent, player.kind, board)
    return next((standing.rank for standing in standings if standing.player_id == player.id), None)


def top_tens(connection: Connection, opponent: str, kind: str) -> dict[Board, list[Standing]]:
    return {board: _standings(connection, opponent, kind, board) for board in Board}


def remove(connection: Connection, player_id: str, opponent: str, board: Board) -> bool:
    place = {"player_id": player_id, "opponent": opponent, "board": board.value}
    return connection.execute(delete(BOARD_ROWS).filter_by(**place)).rowcount > 0


def _standings(connection: Connection, opponent: str, kind: str, board: Board) -> list[Standing]:
    rows = connection.execute(_STANDINGS[board], {"opponent": opponent, "kind": kind, "board": board.value})
    return [Standing(rank, player_id, name, Win(*win)) for rank, (player_id, name, *win) in enumerate(rows, start=1)]
