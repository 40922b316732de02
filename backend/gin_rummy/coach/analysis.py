"""A finished hand, graded move by move on what the player could see then."""

from collections.abc import Sequence
from typing import NamedTuple

from gin_rummy.coach.grades import points_lost_in
from gin_rummy.coach.luck import luck_in
from gin_rummy.coach.options import Option, options_of
from gin_rummy.coach.position import Position, evaluations_of
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.match import Match, apply
from gin_rummy.engine.melds import Layout
from gin_rummy.engine.moves import Draw, Knock, Move, Seat, Source
from gin_rummy.engine.view import View, layoff_cards
from gin_rummy.evaluation import Candidate, Evaluation, weights_fingerprint

_GRADING = 9
"""Raise this with any change to the code that changes an analysis. Stored ones are then computed again."""
MODEL_VERSION = f"{_GRADING}-{weights_fingerprint()}"


class Decision(NamedTuple):
    move_index: int
    """The place among both seats' moves of the hand, from 0."""
    view: View
    line: str
    """The position, for `Position.read`."""
    played: Option
    options: list[Option]
    """Best first: both draws, or each legal discard and distinct declaration. `played` is one of them."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def kind(self) -> str | None:
        """For an error, its key in `KINDS`."""
        return self.played.kind

    @property
    def win_chance(self) -> float:
        """For the match, with the best move."""
        return self.best.win_chance


class Analysis(NamedTuple):
    decisions: list[Decision]
    luck: tuple[float, float]
    """By seat, in points: the deal and every draw from the stock."""
    points_lost: float
    """The sum of the losses of the errors."""


def analyse(dealt: Match, moves: Sequence[Move], seat: Seat, opponent: str | None = None) -> Analysis:
    """Grade one seat's moves, given the match at the hand's deal and both seats' moves. Raises `IllegalMove`.

    `opponent` is `learner`, `careful`, `sharp` or `master`, or None for a sound player.
    """
    played, before_draws = [], []
    match = dealt
    for index, move in enumerate(moves):
        following = apply(match, move)
        if match.turn == seat:
            played.append((match.view(), move, index))
        if move == Draw(Source.STOCK):
            before_draws.append(match)
        match = following
    decisions = _grade_moves(played, opponent)
    luck = luck_in(dealt, before_draws)
    losses = [decision.played.loss for decision in decisions]
    rounded = round(luck[Seat.FIRST], 2), round(luck[Seat.SECOND], 2)
    return Analysis(decisions, rounded, points_lost_in(losses))


def grade_move(view: View, move: Move, move_index: int, opponent: str | None = None) -> Decision:
    """Compare a legal move with the others."""
    return _grade_moves([(view, move, move_index)], opponent)[0]


def _grade_moves(played: Sequence[tuple[View, Move, int]], opponent: str | None) -> list[Decision]:
    positions = [Position.of(view, opponent) for view, _, _ in played]
    evaluations = evaluations_of([position.view for position in positions], opponent)
    decisions = []
    for (view, move, index), position, evaluation in zip(played, positions, evaluations, strict=True):
        options, place = options_of(evaluation), place_of(evaluation, move)
        options[place] = options[place]._replace(move=move)
        decisions.append(Decision(index, view, position.line, options[place], options))
    return decisions


def place_of(evaluation: Evaluation, move: Move) -> int:
    """Where a legal move is among the candidates."""
    return [_amounts_to(evaluation.view, move, candidate) for candidate in evaluation.candidates].index(True)


def _amounts_to(view: View, move: Move, candidate: Candidate) -> bool:
    """Declarations with the same discard, deadwood and layoffs are one choice, however the melds are cut."""
    if not isinstance(move, Knock) or candidate.knock is None:
        return move == candidate.move
    melded = [card for meld in move.melds for card in meld]
    layout = Layout(tuple(map(CardSet, move.melds)), view.cards - move.card - melded)
    declared = (move.card, layout.deadwood, layoff_cards(view, layout))
    return declared == (candidate.discard, candidate.deadwood, candidate.knock.layoff_cards)
