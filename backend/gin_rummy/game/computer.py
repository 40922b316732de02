"""The computer's side of a match."""

from gin_rummy.engine.match import apply
from gin_rummy.engine.moves import Phase
from gin_rummy.game.log import Change
from gin_rummy.game.notation import ExplainedMove
from gin_rummy.game.record import COMPUTER, Record
from gin_rummy.opponents.roster import opponent


def is_to_move(record: Record) -> bool:
    match = record.match
    is_live = record.finished_at is None and match.phase in (Phase.DRAW, Phase.DISCARD)
    return is_live and record.computer is not None and match.turn is COMPUTER


def answered(change: Change) -> Change:
    """The change with the computer's turn played, if it is due."""
    record, step, successor = change
    while is_to_move(record):
        move, reason = opponent(record.opponent)(record.match.view(COMPUTER))
        record = record.at(apply(record.match, move))
        step = step._replace(moves=(*step.moves, ExplainedMove(move, reason)))
    return Change(record, step, successor)
