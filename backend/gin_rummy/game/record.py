"""A match's record: the engine's position, and the facts around it."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, NamedTuple

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.match import Match, new_match
from gin_rummy.engine.moves import Seat
from gin_rummy.engine.shuffle import numbered_seed
from gin_rummy.game.bests import Gains, Win
from gin_rummy.game.modes import POLICIES, Mode, Policy
from gin_rummy.game.players import Kind

PLAYER, COMPUTER = Seat.FIRST, Seat.SECOND
"""The seats in a match against the computer."""
FRIEND = "friend"
"""The `opponent` of a match between two players."""

QUICKEST_MOVE_MS = 400
"""No person wins a whole match at less than this for each draw, discard and deal."""

MATCH_ID = re.compile("[0-9a-f]{32}")

Wide = Annotated[int, "64 bits"]
"""A count or a time that a 32-bit column can't hold. A time is milliseconds since 1970 UTC."""
Entropy = Callable[[], str]
"""Gives 128 new random bits, in hex."""


class Forfeit(StrEnum):
    RESIGNED = "resigned"
    CLAIMED = "claimed"


class Record(NamedTuple):
    """All that is known of a match. The defaults are those of one just started.

    Each field but `match` and `gains` is stored in a column of its name.
    """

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
    fork_of: str | None = None
    """The id of the match that this one forked from, or of that one's own first ancestor."""
    shared_hands: int = 0
    """How many finished hands a fork shares with another match, where they count."""
    undone: str = ""
    """Digests of the latest moves that were taken back, with spaces between. See `lines.digest`."""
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
    """Whether it has yet to be accepted: by anyone with its `invite` or, if it has none, by the friend who is asked."""
    rematch_of: str | None = None
    """The id of the finished match from which this one was offered."""
    asked_by: Seat | None = None
    """The seat that has asked for this match, the next hand or a rematch, and waits for the other to agree."""
    unseen_by: Seat | None = None
    """The seat that has yet to see that the other began, declined or ended the match."""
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
    def is_offer(self) -> bool:
        """Whether it was offered to one friend, who hasn't accepted it."""
        return self.inviting and self.invite is None

    @property
    def counted_hands(self) -> range:
        """The numbers of the finished hands that count in statistics and study."""
        return range(max(self.imported_hands or 0, self.shared_hands) + 1, len(self.match.results) + 1)

    @property
    def may_be_uploaded(self) -> bool:
        """Whether a player may send its transcript: it is against the computer, and its seed is no secret."""
        return self.policy.open_seed or (self.finished_at is not None and not self.policy.two_players)

    def record_win(self, kind: Kind) -> Win | None:
        """The player's win, if it may set a personal best for a player of that kind."""
        if self.winner is not PLAYER or self.finished_at is None or self.assisted or not self.policy.personal_bests:
            return None
        if kind is Kind.PERSON and self.finished_at - self.started_at < QUICKEST_MOVE_MS * (self.version - 1):
            return None
        return Win(self.finished_at - self.started_at, len(self.match.results), self.finished_at)

    @property
    def may_enter_top_ten(self) -> bool:
        return self.policy.top_ten and self.imported_hands is None

    def elapsed_ms(self, now: int) -> int:
        return max(0, (now if self.finished_at is None else self.finished_at) - self.started_at)

    def at(self, match: Match) -> Record:
        """Moves the record to another position. A position that is won ends it, at `updated_at`."""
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


class Preset(NamedTuple):
    """What a client may fix of a new match, so that asking twice, or dealing it offline too, makes only one."""

    id: str | None = None
    seed: str | None = None


NO_PRESET = Preset()


def begin(
    opponent: str, mode: Mode, number: int | None, now: int, entropy: Entropy, preset: Preset = NO_PRESET
) -> Record:
    """Deals a new match. A preset seed is ignored where the mode keeps its seed secret, or the number fixes it."""
    chosen_seed = preset.seed if POLICIES[mode].open_seed else None
    seed = chosen_seed or entropy() if number is None else numbered_seed(number)
    return Record(new_match(seed), preset.id or entropy(), opponent, mode, number, now, now)
