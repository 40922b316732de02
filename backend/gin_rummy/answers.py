"""The use cases that store nothing: a request's shape in, a reply's out. The server and the browser share them.

Those that ask the coach or an opponent think for a few milliseconds, so the server runs them in a child process.
"""

import zlib

from gin_rummy import coach
from gin_rummy.engine import moves as engine
from gin_rummy.engine.cards import CardSet, distinct_cards
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.showdown import showdown
from gin_rummy.engine.view import View
from gin_rummy.game import drills, playing_on, puzzles, reviews, study
from gin_rummy.game.log import Step
from gin_rummy.game.record import Record
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.wire import tools
from gin_rummy.wire.base import Seat, codes
from gin_rummy.wire.coach import Analysis, Hint, MoveOption
from gin_rummy.wire.drills import Attempt, ChosenMove, Puzzle, PuzzleRequest
from gin_rummy.wire.layouts import Layout, ReviewLayout, layout_fields
from gin_rummy.wire.matches import Position, position_fields
from gin_rummy.wire.moves import move_from, move_of
from gin_rummy.wire.playing_on import PlayedOn, PlayOnRequest
from gin_rummy.wire.reviews import Review


def read_cards(request: tools.CardsRequest) -> tools.CardList:
    """Raises `InvalidCard` for a repeat."""
    return tools.CardList(cards=codes(distinct_cards(request.cards)))


def find_melds(request: tools.MeldsRequest) -> Layout:
    return Layout(**layout_fields(best_layout(request.cards)))


def score_showdown(request: tools.ShowdownRequest) -> tools.Showdown:
    knocker, defender = CardSet(request.knocker), CardSet(request.defender)
    scored = showdown(knocker, best_layout(knocker).melds if request.melds is None else request.melds, defender)
    return tools.Showdown(
        outcome=scored.outcome,
        points=scored.points,
        knocker=ReviewLayout.of(knocker, scored.knocker),
        defender=ReviewLayout.of(defender, scored.defender, scored.layoffs),
    )


def hint(view: View, opponent: str | None) -> Hint:
    options = [MoveOption.of(view, option) for option in coach.hint(view, opponent)]
    return Hint(options=options, position=coach.Position.of(view, opponent).line)


def analyse_hand(record: Record, seat: engine.Seat, number: int, steps: list[Step]) -> tuple[study.Findings, bytes]:
    """Returns what is kept of a finished hand's analysis, and the whole of it as compressed JSON."""
    review = reviews.review(record, number, steps)
    graded = study.analyse(record, seat, review)
    reply = Analysis.of(review, graded, seat).model_dump_json().encode()
    return study.findings_of(record, seat, number, graded), zlib.compress(reply)


def analyse_position(request: tools.AnalysisRequest) -> tools.PositionAnalysis:
    """Raises `InvalidPosition` or `InvalidCard`."""
    position = _position_in(request)
    return tools.PositionAnalysis.of(position, coach.examine(position))


def _position_in(request: tools.AnalysisRequest) -> coach.Position:
    if request.position is not None:
        return coach.Position.read(request.position)
    cards, opponent = request.cards or (), request.opponent
    score = (request.score.you, request.score.opponent) if request.score else None
    if request.play is not None:
        play = [(played.card, played.taken) for played in request.play]
        return coach.Position.from_play(cards, play, drawn_card=request.drawn_card, score=score, opponent=opponent)
    return coach.Position.set_up(
        cards,
        request.discard_pile or (),
        opponent_pickups=request.opponent_pickups,
        locked_card=request.locked_card,
        stock_count=request.stock_count,
        score=score,
        opponent=opponent,
    )


def daily_position(number: int) -> Puzzle:
    return Puzzle.at(puzzles.daily(number))


def find_puzzle(request: PuzzleRequest) -> Puzzle:
    return Puzzle.at(puzzles.find(f"puzzle-{request.seed}", request.answer, request.opponent))


def attempt(line: str, move: ChosenMove) -> Attempt:
    """Judges a move in a position. Without melds, a knock declares the smallest layout."""
    position = coach.Position.read(line)
    view = position.view
    melds = move.melds or (move.card and best_layout(view.cards - move.card).melds) or ()
    decision = drills.attempt(position, move_from(move.action, move.source, move.card, melds))
    return Attempt(
        solved=not decision.played.grade.is_error,
        played=MoveOption.of(view, decision.played),
        options=[MoveOption.of(view, option) for option in decision.options],
    )


def play_on(request: PlayOnRequest) -> PlayedOn:
    """Raises `InvalidPosition` or a kind of `IllegalMove`."""
    cards, opponent, you_lead = request.deal, request.opponent, request.leader is Seat.YOU
    deal = playing_on.Deal(cards.you, cards.opponent, cards.upcard, cards.stock, you_lead, request.hand_number)
    moves = (move_from(move.action, move.source, move.card, move.melds) for move in request.moves)
    positions, reasons = playing_on.play_on(deal, (request.score.you, request.score.opponent), moves, opponent)
    view, result = positions[-1].view(playing_on.YOU), positions[-1].hand.result
    name = PROFILES[opponent or playing_on.STAND_IN].name
    return PlayedOn(
        table=Position(**position_fields(view)),
        moves=[move_of(played, view.seat) for played in view.history],
        position=None if result else coach.Position.of(view, opponent).line,
        review=Review.of(reviews.Review(result, positions, reasons), view.seat, name) if result else None,
    )
