"""The computer's side of a match."""

from functools import reduce

from gin_rummy.engine.match import Match, apply
from gin_rummy.engine.moves import Phase
from gin_rummy.game.log import Change
from gin_rummy.game.notation import ExplainedMove
from gin_rummy.game.record import COMPUTER, Record
from gin_rummy.opponents.roster import opponent


def is_to_move(record: Record) -> bool:
    return record.finished_at is None and record.computer is not None and _has_the_turn(record.match)


def turn_of(name: str, match: Match) -> tuple[ExplainedMove, ...]:
    """Chooses the moves of the named opponent's turn."""
    moves = []
    while _has_the_turn(match):
        moves.append(ExplainedMove(*opponent(name)(match.view(COMPUTER))))
        match = apply(match, moves[-1].move)
    return tuple(moves)


def answered(change: Change, turn: tuple[ExplainedMove, ...] | None = None) -> Change:
    """Plays the computer's turn, if it is due. It is chosen here unless it is given."""
    record, step, successor = change
    if not is_to_move(record):
        return change
    turn = turn or turn_of(record.opponent, record.match)
    played = reduce(apply, (move for move, _ in turn), record.match)
    return Change(record.at(played), step._replace(moves=(*step.moves, *turn)), successor)


def _has_the_turn(match: Match) -> bool:
    return match.phase in (Phase.DRAW, Phase.DISCARD) and match.turn is COMPUTER
