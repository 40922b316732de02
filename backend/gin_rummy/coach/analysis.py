"""A finished hand, graded move by move on what the player could see then."""

from collections.abc import Sequence
from typing import NamedTuple

from gin_rummy.coach.grades import accuracy_of
from gin_rummy.coach.luck import deal_luck, draw_luck
from gin_rummy.coach.options import Option, option_of
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.match import Match, apply
from gin_rummy.engine.melds import Layout
from gin_rummy.engine.moves import Draw, Knock, Move, Seat, Source
from gin_rummy.engine.view import View, layoff_cards
from gin_rummy.evaluation import Candidate, Evaluation, Faced, Stakes, evaluate, weights_fingerprint

_GRADING = 1
"""Raise this with any change to the code that moves a grade or an accuracy."""
MODEL_VERSION = f"{_GRADING}-{weights_fingerprint()}"


class Decision(NamedTuple):
    move_index: int
    """The place among both seats' moves of the hand, from 0."""
    view: View
    played: Option
    options: list[Option]
    """Best first: both draws, or each legal discard and distinct declaration. `played` is one of them."""

    @property
    def best(self) -> Option:
        return self.options[0]


class Analysis(NamedTuple):
    decisions: list[Decision]
    luck: tuple[float, float]
    """By seat, in points: the deal and every draw from the stock."""
    accuracy: float | None
    """From 0 to 100, or None if the seat never moved."""


def analyse(dealt: Match, moves: Sequence[Move], seat: Seat) -> Analysis:
    """Grade one seat's moves, given the match at the hand's deal and both seats' moves. Raises `IllegalMove`."""
    luck = [deal_luck(dealt, each) for each in Seat]
    decisions = []
    match = dealt
    for index, move in enumerate(moves):
        following = apply(match, move)
        if match.turn == seat:
            decisions.append(grade_move(match.view(), move, index))
        if move == Draw(Source.STOCK):
            luck[match.turn] += draw_luck(match)
        match = following
    accuracy = accuracy_of([decision.played.loss for decision in decisions])
    return Analysis(decisions, (round(luck[Seat.FIRST], 2), round(luck[Seat.SECOND], 2)), accuracy)


def grade_move(view: View, move: Move, move_index: int) -> Decision:
    """Compare a legal move with the others."""
    evaluation = evaluate(view, Stakes.POINTS, Faced.SOUND)
    options = [option_of(evaluation, candidate) for candidate in evaluation.candidates]
    place = place_of(evaluation, move)
    played = options[place] = options[place]._replace(move=move)
    return Decision(move_index, view, played, options)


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
