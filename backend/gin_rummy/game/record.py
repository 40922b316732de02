"""A match's record: the engine's position, and the facts around it."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, NamedTuple

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.match import Match, new_match
from gin_rummy.engine.moves import Seat
from gin_rummy.engine.shuffle import numbered_seed
from gin_rummy.game.bests import Gains, Win
from gin_rummy.game.modes import POLICIES, Mode, Policy

PLAYER, COMPUTER = Seat.FIRST, Seat.SECOND
"""The seats in a match against the computer."""
FRIEND = "friend"
"""The `opponent` of a match between two players."""

Wide = Annotated[int, "64 bits"]
"""A count or a time that a 32-bit column can't hold. A time is milliseconds since 1970 UTC."""
Entropy = Callable[[], str]
"""Gives 128 new random bits, in hex."""


class Forfeit(StrEnum):
    RESIGNED = "resigned"
    CLAIMED = "claimed"


class Record(NamedTuple):
    """The defaults are those of a match just started. Each field but `match` and `gains` is a column of that name."""

    match: Match
    id: str
    opponent: str
    mode: Mode
    number: int | None
    started_at: Wide
    updated_at: Wide
    version: Wide = 1
    assisted: bool = False
    imported_hands: int | None = None
    """How many hands were finished elsewhere, and so don't count. None unless the match was imported."""
    restored_from: str | None = None
    """A digest of the last request that stored a transcript here, by which its repeat is known."""
    finished_at: Wide | None = None
    winner: Seat | None = None
    forfeit: Forfeit | None = None
    """How the match was won, if not by points."""
    abandoned: bool = False
    """Whether it ended with no winner: by a restart, or as an invitation that was canceled."""
    successor_id: str | None = None
    """The match that a restart or a rematch began."""
    invite: str | None = None
    inviting: bool = False
    """Whether the second seat has yet to be taken."""
    asked_by: Seat | None = None
    """The seat that has asked for the next hand or a rematch, and waits for the other to."""
    gains: Gains | None = None
    """What the player's win earned."""

    @property
    def policy(self) -> Policy:
        return POLICIES[self.mode]

    @property
    def computer(self) -> str | None:
        """The id of the computer opponent, if there is one."""
        return None if self.policy.two_players else self.opponent

    @property
    def counted_hands(self) -> range:
        """The numbers of the finished hands that count in statistics and study."""
        return range((self.imported_hands or 0) + 1, len(self.match.results) + 1)

    @property
    def record_win(self) -> Win | None:
        """The player's win, if it may set a personal best."""
        if self.winner is not PLAYER or self.finished_at is None or self.assisted or not self.policy.personal_bests:
            return None
        return Win(self.finished_at - self.started_at, len(self.match.results), self.finished_at)

    @property
    def may_enter_top_ten(self) -> bool:
        return self.policy.top_ten and self.imported_hands is None

    def elapsed_ms(self, now: int) -> int:
        return max(0, (now if self.finished_at is None else self.finished_at) - self.started_at)

    def at(self, match: Match) -> Record:
        """This record at another position. A position that is won ends it, at `updated_at`."""
        moved = self._replace(match=match)
        return moved if match.winner is None else moved.ended(match.winner)

    def ended(self, winner: Seat | None) -> Record:
        finished_at = max(self.updated_at, self.started_at)
        return self._replace(winner=winner, abandoned=winner is None, finished_at=finished_at, asked_by=None)

    def require_live(self) -> None:
        if self.abandoned:
            raise WrongPhase(
                "This invitation was canceled." if self.inviting else "This match was abandoned by a restart."
            )
        if self.winner is not None:
            raise WrongPhase("This match is over.")
        if self.inviting:
            raise WrongPhase("Nobody has accepted the invitation yet.")


def begin(opponent: str, mode: Mode, number: int | None, now: int, entropy: Entropy) -> Record:
    seed = entropy() if number is None else numbered_seed(number)
    return Record(new_match(seed), entropy(), opponent, mode, number, now, now)
