"""A player's results and accuracy, for each opponent and over time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.showdown import Outcome
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play.game import PLAYER, Game
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import accuracy, matches
from gin_rummy.store.matches import MatchRow
from gin_rummy.store.tables import HandAccuracy

HISTORY_LENGTH = 200
_ROWS_PER_READ = 200


class MatchAccuracy(NamedTuple):
    """The accuracy over the analysed hands of one match."""

    match_id: str
    started_at: int
    assisted: bool
    hands: int
    decisions: int
    accuracy: float
    model_version: str


@dataclass
class Tally:
    matches_played: int = 0
    matches_won: int = 0
    hands_played: int = 0
    hands_won: int = 0
    gins: int = 0
    gins_against: int = 0
    undercuts: int = 0
    undercuts_against: int = 0
    current_streak: int = 0
    best_streak: int = 0
    history: list[MatchAccuracy] = field(default_factory=list)
    """Oldest first."""

    @property
    def accuracy(self) -> float | None:
        return _mean_accuracy(self.history) if self.history else None

    def count_hand(self, result: HandResult) -> None:
        won = result.winner is PLAYER
        self.hands_played += 1
        self.hands_won += won
        if result.outcome is Outcome.GIN:
            self.gins += won
            self.gins_against += not won
        elif result.outcome is Outcome.UNDERCUT:
            self.undercuts += won
            self.undercuts_against += not won

    def count_match(self, *, won: bool) -> None:
        self.matches_played += 1
        self.matches_won += won
        self.current_streak = self.current_streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.current_streak)


async def statistics(services: Services, caller: Caller) -> dict[str, Tally]:
    player = await identify(services, caller)
    rows: list[MatchRow] = []
    analysed: list[HandAccuracy] = []
    # Read in batches, so that a player with a long history holds up nobody's move.
    while batch := await services.database.read(
        matches.newest_first, player, rows[-1].key if rows else None, _ROWS_PER_READ
    ):
        rows += batch
        analysed += await services.database.read(accuracy.of_matches, [row.key for row in batch])
    return await services.study(_tally, rows, analysed)


def _tally(rows: list[MatchRow], analysed: list[HandAccuracy]) -> dict[str, Tally]:
    hands_of = defaultdict(list)
    for hand in analysed:
        hands_of[hand.match_key].append(hand)

    tallies = {opponent: Tally() for opponent in PROFILES}
    for row in sorted(rows, key=lambda row: (row.finished_at or row.updated_at, row.key)):
        tally, match = tallies[row.opponent], Game.replay(row).match
        # Only what was played here counts, so that importing a match can't count it twice.
        imported = row.imported_hands or 0
        for result in match.results[imported:]:
            tally.count_hand(result)
        if match.winner is not None and len(match.results) > imported:
            tally.count_match(won=match.winner is PLAYER)
        if hands := [hand for hand in hands_of[row.key] if hand.hand_number > imported]:
            tally.history.append(_match_accuracy(row, hands))
    for tally in tallies.values():
        tally.history = sorted(tally.history, key=lambda point: point.started_at)[-HISTORY_LENGTH:]
    return tallies


def _match_accuracy(row: MatchRow, hands: list[HandAccuracy]) -> MatchAccuracy:
    decisions = sum(hand.decisions for hand in hands)
    model_version = max(hands, key=lambda hand: hand.hand_number).model_version
    return MatchAccuracy(
        row.id, row.started_at, row.assisted, len(hands), decisions, _mean_accuracy(hands), model_version
    )


def _mean_accuracy(parts: Sequence[HandAccuracy | MatchAccuracy]) -> float:
    return sum(part.accuracy * part.decisions for part in parts) / sum(part.decisions for part in parts)
