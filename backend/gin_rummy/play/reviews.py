"""Finished hands, with every card and reason in the open."""

from itertools import accumulate
from typing import NamedTuple

from gin_rummy.engine.hand import STOCK_RESERVE, TURN_LIMIT, Hand, HandResult
from gin_rummy.engine.match import Match, apply, match_after
from gin_rummy.engine.showdown import GIN_BONUS, UNDERCUT_BONUS, Outcome
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play import log
from gin_rummy.play.errors import HandInPlay, NotFound
from gin_rummy.play.game import PLAYER, Game
from gin_rummy.play.matches import load
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.store import matches


class Review(NamedTuple):
    result: HandResult
    positions: list[Match]
    """The deal, and then the position after each move."""
    reasons: list[Reason | None]
    """One for each move."""
    explanation: str


async def review(services: Services, caller: Caller, match_id: str, hand_number: int) -> Review:
    return await review_of(services, await load(services, caller, match_id), hand_number)


async def review_of(services: Services, game: Game, hand_number: int) -> Review:
    row, match = game
    if not 1 <= hand_number <= match.hand.number:
        raise NotFound(f"This match has no such hand: the latest is hand {match.hand.number}.")
    if hand_number > len(match.results):
        raise HandInPlay(f"Hand {hand_number} hasn't been played to its end, so its cards are still hidden.")
    moves = log.moves_of(await services.database.read(matches.steps, row, hand_number=hand_number))
    dealt = match_after(row.seed, match.results[: hand_number - 1])
    positions = list(accumulate((move for move, _ in moves), apply, initial=dealt))
    explanation = _explain(positions[-1].hand, PROFILES[row.opponent].name)
    return Review(match.results[hand_number - 1], positions, [reason for _, reason in moves], explanation)


def _explain(hand: Hand, opponent_name: str) -> str:
    """The arithmetic of a finished hand, in words."""
    if hand.showdown is None:
        cause = "The stock ran down to two cards" if len(hand.stock) <= STOCK_RESERVE else f"{TURN_LIMIT} turns passed"
        return f"{cause} without a knock, so the hand is canceled and nobody scores."

    outcome, points, knocker_layout, defender_layout, layoffs = hand.showdown
    declared, defended = knocker_layout.deadwood, defender_layout.deadwood
    you, them = ("You", "You score"), (opponent_name, f"{opponent_name} scores")
    (knocker, knocker_scores), (defender, defender_scores) = (
        (you, them) if hand.history[-1].seat is PLAYER else (them, you)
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
