"""Finished hands, with every card and reason in the open."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from gin_rummy.engine.hand import STOCK_RESERVE, TURN_LIMIT, Hand, HandResult
from gin_rummy.engine.match import Match, apply, match_after
from gin_rummy.engine.moves import Move, Seat
from gin_rummy.engine.showdown import GIN_BONUS, UNDERCUT_BONUS, Outcome
from gin_rummy.game import log
from gin_rummy.game.errors import HandInPlay, NotFound
from gin_rummy.game.log import Step
from gin_rummy.game.record import Record
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.roster import PROFILES


class Review(NamedTuple):
    result: HandResult
    positions: list[Match]
    """The deal, and then the position after each move."""
    reasons: list[Reason | None]
    """One for each move."""

    @property
    def moves(self) -> list[Move]:
        return [played.move for played in self.positions[-1].hand.history]


def require_finished(record: Record, hand_number: int) -> None:
    match = record.match
    if not 1 <= hand_number <= match.hand.number:
        raise NotFound(f"This match has no such hand: the latest is hand {match.hand.number}.")
    if hand_number > len(match.results):
        raise HandInPlay(f"Hand {hand_number} hasn't been played to its end, so its cards are still hidden.")


def review(record: Record, hand_number: int, steps: Iterable[Step]) -> Review:
    """Replays a finished hand. `steps` is the log, or that hand's part of it."""
    require_finished(record, hand_number)
    match = record.match
    moves = log.moves_of(step for step in steps if step.hand_number == hand_number)
    dealt = match_after(match.seed, match.results[: hand_number - 1])
    positions = list(accumulate((move for move, _ in moves), apply, initial=dealt))
    return Review(match.results[hand_number - 1], positions, [reason for _, reason in moves])


def opponent_in_a_sentence(record: Record) -> str:
    """Names the opponent. A friend's own name is never used, as a client could take it for a card, say."""
    return PROFILES[record.computer].name if record.computer else "Your friend"


def explanation(hand: Hand, seat: Seat, opponent_name: str) -> str:
    """Tells the arithmetic of a finished hand, in words for one seat."""
    if hand.showdown is None:
        cause = "The stock ran down to two cards" if len(hand.stock) <= STOCK_RESERVE else f"{TURN_LIMIT} turns passed"
        return f"{cause} without a knock, so the hand is canceled and nobody scores."

    outcome, points, knocker_layout, defender_layout, layoffs = hand.showdown
    declared, defended = knocker_layout.deadwood, defender_layout.deadwood
    you, them = ("You", "You score"), (opponent_name, f"{opponent_name} scores")
    (knocker, knocker_scores), (defender, defender_scores) = (
        (you, them) if hand.history[-1].seat is seat else (them, you)
    )
    if outcome is Outcome.GIN:
        return (
            f"{knocker} went gin. {defender} had {defended} deadwood, and nothing may be laid off on gin. "
            f"{knocker_scores} the gin bonus and that deadwood: {GIN_BONUS} + {defended} = {points}."
        )

    laid_off = f" after laying off {_listed([layoff.card.label for layoff in layoffs])}" if layoffs else ""
    counts = f"{knocker} knocked with {declared} deadwood. {defender} had {defended}{laid_off}"
    if outcome is Outcome.KNOCK:
        return f"{counts}. {knocker_scores} the difference: {defended} − {declared} = {points}."
    verdict = "a tie, which is an undercut" if declared == defended else "an undercut"
    return (
        f"{counts}: {verdict}. {defender_scores} the undercut bonus and the difference: "
        f"{UNDERCUT_BONUS} + ({declared} − {defended}) = {points}."
    )


def _listed(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"
