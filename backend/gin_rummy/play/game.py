"""A stored match as the engine sees it, and as its player may."""

from __future__ import annotations

import secrets
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.match import Match, apply, match_after
from gin_rummy.engine.moves import Phase, Seat
from gin_rummy.engine.shuffle import commitment, numbered_seed
from gin_rummy.engine.view import View
from gin_rummy.opponents.roster import opponent
from gin_rummy.play import notation
from gin_rummy.play.errors import RankedMatch
from gin_rummy.play.notation import ExplainedMove
from gin_rummy.play.records import Gains, read_gains
from gin_rummy.play.services import now_ms
from gin_rummy.store.matches import MatchRow

PLAYER, OPPONENT = Seat.FIRST, Seat.SECOND
HIGHEST_NUMBER = 999_999


class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    NUMBERED = "numbered"


class Table(NamedTuple):
    """All that the player may know of a match. The API is given nothing more."""

    id: str
    opponent: str
    mode: Mode
    number: int | None
    version: int
    assisted: bool
    imported: bool
    abandoned: bool
    view: View
    winner: Seat | None
    started_at: int
    elapsed_ms: int
    commitment: str
    seed: str | None
    gains: Gains | None


class Game(NamedTuple):
    """A match's row, with the position that it stands for."""

    row: MatchRow
    match: Match

    @classmethod
    def replay(cls, row: MatchRow) -> Game:
        """Only the current hand is replayed, so the cost doesn't grow as the match goes on."""
        dealt = match_after(row.seed, notation.read_results(row.earlier_results))
        return cls(row, reduce(apply, notation.read_moves(row.hand_moves), dealt))

    def advanced_to(self, match: Match) -> Game:
        """The next version of this game, at another position."""
        now, hand = now_ms(), match.hand
        earlier = self.row.earlier_results
        if hand.number != self.match.hand.number:
            earlier = notation.write_results(match.results[: hand.number - 1])
        row = self.row._replace(
            version=self.row.version + 1,
            updated_at=now,
            finished_at=None if match.winner is None else max(now, self.row.started_at),
            earlier_results=earlier,
            hand_moves=notation.write_moves(played.move for played in hand.history),
        )
        return Game(row, match)

    def require_live(self) -> None:
        if self.row.abandoned:
            raise WrongPhase("This match was abandoned by a restart.")
        if self.match.winner is not None:
            raise WrongPhase("This match is over.")

    def require_unranked(self, refused: str) -> None:
        if self.row.mode == Mode.RANKED:
            raise RankedMatch(f"A Ranked match has no {refused}. Practice and Numbered matches do.")

    def table(self) -> Table:
        row = self.row
        return Table(
            id=row.id,
            opponent=row.opponent,
            mode=Mode(row.mode),
            number=row.number,
            version=row.version,
            assisted=row.assisted,
            imported=row.imported_hands is not None,
            abandoned=row.abandoned,
            view=self.match.view(PLAYER),
            winner=self.match.winner,
            started_at=row.started_at,
            elapsed_ms=max(0, (now_ms() if row.finished_at is None else row.finished_at) - row.started_at),
            commitment=commitment(row.seed),
            seed=None if row.finished_at is None else row.seed,
            gains=None if row.records is None else read_gains(row.records),
        )


def position_key(row: MatchRow) -> tuple[str, str, str]:
    """All that a position is replayed from."""
    return row.seed, row.earlier_results, row.hand_moves


def new_game(player_id: str, opponent_id: str, mode: Mode, number: int | None, seed: str | None = None) -> Game:
    seed = seed or (secrets.token_hex(16) if number is None else numbered_seed(number))
    now = now_ms()
    return Game.replay(MatchRow(secrets.token_hex(16), player_id, opponent_id, mode.value, number, seed, now, now))


def awaits_opponent(match: Match) -> bool:
    return match.turn is OPPONENT and match.phase in (Phase.DRAW, Phase.DISCARD)


def answer(match: Match, opponent_id: str) -> tuple[Match, list[ExplainedMove]]:
    """Play the opponent's turn, if it is due."""
    moves = []
    while awaits_opponent(match):
        move, reason = opponent(opponent_id)(match.view(OPPONENT))
        match = apply(match, move)
        moves.append(ExplainedMove(move, reason))
    return match, moves
