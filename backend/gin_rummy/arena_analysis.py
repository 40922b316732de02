"""Saves and grades the arena's matches. It stands apart so that the arena itself needs no coach or transcript."""

from dataclasses import dataclass
from pathlib import Path

from gin_rummy.arena.errors import ArenaError
from gin_rummy.arena.table import PlayedMatch, move_text
from gin_rummy.arena.tally import ErrorTally, WorstMove
from gin_rummy.game.errors import InvalidTranscript
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.transcript import Transcript


@dataclass(frozen=True)
class AfterEachMatch:
    """Is called in the process that played the match."""

    folder: Path | None
    """Where to save its transcript, if anywhere."""
    analyses: bool
    b_name: str

    def __call__(self, played: PlayedMatch) -> ErrorTally:
        """Returns A's errors, or an empty tally if they aren't wanted."""
        try:
            transcript = Transcript.of(played.seed, played.answers, seat=played.a_seat)
            if self.folder:
                transcript.save(self.folder / f"{played.seed}-{played.a_seat.name.lower()}.json")
        except InvalidTranscript as error:
            raise ArenaError(f"Match {played.seed} can't be made a transcript: {error}") from None
        except OSError as error:
            raise ArenaError(f"Can't save {error.filename or self.folder}: {error.strerror}.") from None
        return self._errors_in(transcript) if self.analyses else ErrorTally()

    def _errors_in(self, transcript: Transcript) -> ErrorTally:
        tally, faced = ErrorTally(), self.b_name if self.b_name in PROFILES else None
        for number in range(1, len(transcript.hands) + 1):
            for decision in transcript.analyse(number, opponent=faced).decisions:
                if decision.kind:
                    played, best = move_text(decision.played.move), move_text(decision.best.move)
                    loss, reason = decision.played.loss, decision.played.reason
                    tally.count(WorstMove(loss, decision.line, decision.kind, played, best, reason))
        return tally
