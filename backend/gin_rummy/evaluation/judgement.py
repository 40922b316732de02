"""Every move open to a `View`, valued and ranked."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import DECK
from gin_rummy.engine.draws import draws_to
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.hand import is_last_turn
from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.melds import is_set
from gin_rummy.engine.moves import Discard, Draw, Phase, Play, Source
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.evaluation.appraisal import CANCELED, Appraisal, appraise
from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.batching import batch_logits
from gin_rummy.evaluation.candidates import Candidate, Evaluation
from gin_rummy.evaluation.endings import endings_of_knocks, endings_of_rows
from gin_rummy.evaluation.knocking import Declarations, Knocks, knock_worths
from gin_rummy.evaluation.model import shipped_model
from gin_rummy.evaluation.position import positions_of, worths_at
from gin_rummy.evaluation.stakes import ALL_POINTS, AT_RESULTS, equity_at
from gin_rummy.evaluation.terms import OpponentKind, Stakes

_HIGHEST_CARD = 10
_DISCARDS = tuple(map(Discard, DECK))


class AverageDeal(NamedTuple):
    """What a deal is worth on average to the seat that leads, in plain points against a sound player."""

    with_upcard: float
    from_stock: float


def evaluate(view: View, stakes: Stakes, opponent: OpponentKind) -> Evaluation:
    """Value every move. Raises `WrongPhase` unless the seat is to move."""
    return evaluate_all([view], stakes, opponent)[0]


def evaluate_all(views: Sequence[View], stakes: Stakes, opponent: OpponentKind) -> list[Evaluation]:
    """`evaluate` for several views at once, which is much quicker."""
    if any(view.turn is not view.seat or view.phase not in (Phase.DRAW, Phase.DISCARD) for view in views):
        raise WrongPhase("There is no move to make: it isn't this seat's turn in a hand.")
    if not views:
        return []
    model, stakes, opponent = shipped_model(), Stakes(stakes), OpponentKind(opponent)
    positions = positions_of(views, stakes, opponent)
    knocks = [_knocks_in_reach(view) for view in views]
    declarations = _declarations(knocks)
    appraisal = appraise(model, positions, declarations)
    # By position and number of points: the value, and the chance of winning the match.
    worths = np.array([worths_at(opponent, view.score, view.other_score) for view in views]).transpose(0, 2, 1)
    if stakes is Stakes.POINTS:
        worths[..., 0] = ALL_POINTS
    knock_candidates = _knock_candidates(knocks, declarations, appraisal.knocks, worths)
    forecasts = appraisal.row_forecasts.copy()
    forecasts[[is_last_turn(view.stock_count, len(view.history)) for view in views]] = CANCELED
    endings = endings_of_rows(forecasts, batch_logits(model.endings, appraisal.inputs.value))

    evaluations = []
    for at, view in enumerate(views):
        candidates = [
            *islice(knock_candidates, len(knocks[at])),
            *_row_candidates(view, appraisal, at, forecasts[at], endings[at], worths[at, AT_RESULTS]),
        ]
        if view.phase is Phase.DRAW and is_last_turn(view.stock_count - 1, len(view.history)):
            chances = appraisal.beliefs.drawn_next[at]
            candidates = [
                each if each.discard else _last_draw(each, view, chances, stakes, opponent) for each in candidates
            ]
        ranked = _ranked(candidates)
        open_now, after_upcard = _draws_among(ranked) if view.phase is Phase.DRAW else (ranked, [])
        evaluations.append(Evaluation(view, open_now, appraisal, at, after_upcard))
    return evaluations


def win_chance_at(score: int, other_score: int, opponent: OpponentKind) -> float:
    """The chance of winning the match from a score, before the next deal is seen."""
    faced = np.array(OpponentKind(opponent).number)
    return float(equity_at(shipped_model().equity, faced, min(score, WINNING_SCORE), min(other_score, WINNING_SCORE)))


def average_deal() -> AverageDeal:
    return AverageDeal(*shipped_model().average_deal.tolist())


def _knocks_in_reach(view: View) -> list[KnockOption]:
    """The declarations open now, or after taking the upcard."""
    if view.phase is Phase.DRAW:
        *pile, upcard = view.discard_pile
        view = view._replace(
            phase=Phase.DISCARD, cards=view.cards | upcard, discard_pile=tuple(pile), locked_card=upcard
        )
    return view.knock_options() if least_deadwood(view.cards.mask) <= KNOCK_LIMIT + _HIGHEST_CARD else []


def _declarations(knocks: list[list[KnockOption]]) -> Declarations:
    def melded(knock: KnockOption, in_sets: bool) -> int:
        return sum(meld.mask for meld in knock.layout.melds if is_set(meld.mask) == in_sets)

    rows = [
        (at, knock.layout.deadwood, melded(knock, in_sets=False), melded(knock, in_sets=True))
        for at, options in enumerate(knocks)
        for knock in options
    ]
    return Declarations(*np.array(rows, np.int64).reshape(-1, len(Declarations._fields)).T)


def _knock_candidates(
    options: list[list[KnockOption]], declarations: Declarations, knocks: Knocks, worths: Floats
) -> Iterator[Candidate]:
    figures = (knocks.defences[:, None] @ knock_worths(declarations, worths))[:, 0].tolist()
    endings = endings_of_knocks(knocks.forecasts, declarations.deadwood)
    for at, knock in enumerate(chain.from_iterable(options)):
        (value, win_chance), outcome = figures[at], (knocks.forecasts[at], endings[at])
        yield Candidate(knock.move, value, min(win_chance, 1.0), *outcome, knock.layout.deadwood, knock.discard, knock)


def _last_draw(draw: Candidate, view: View, chances: Floats, stakes: Stakes, opponent: OpponentKind) -> Candidate:
    """Values a draw after which the hand must end by trying every card, where any other draw is forecast."""
    knock_cards = draws_to(view.cards, view.unseen_cards).knock_cards
    # The other cards all cancel the hand, so one stands for them.
    others = list(view.unseen_cards - knock_cards)
    groups = [*([card] for card in knock_cards), *([others] if others else [])]
    views = [
        view._replace(
            phase=Phase.DISCARD,
            cards=view.cards | card,
            stock_count=view.stock_count - 1,
            history=(*view.history, Play(view.seat, draw.move, card)),
        )
        for card, *_ in groups
    ]
    weights = np.array([sum(chances[card.index] for card in group) for group in groups], np.float32)
    moves = [each.best for each in evaluate_all(views, stakes, opponent)]
    value, win_chance = (weights @ [(each.value, each.win_chance) for each in moves]).tolist()
    forecast = weights @ np.stack([each.forecast for each in moves])
    endings = weights @ np.stack([each.ending_chances for each in moves])
    return draw._replace(value=value, win_chance=min(win_chance, 1.0), forecast=forecast, ending_chances=endings)


def _row_candidates(
    view: View, appraisal: Appraisal, at: int, forecasts: Floats, endings: Floats, worths: Floats
) -> Iterator[Candidate]:
    figures, deadwoods = (forecasts @ worths).tolist(), appraisal.outlook.deadwood[at].tolist()
    for row, index in enumerate(appraisal.cards[at].tolist()):
        card, (value, win_chance) = DECK[index], figures[row]
        if card is not view.locked_card:
            move, discard = (_DISCARDS[index], card) if card.bit & view.cards.mask else (Draw(Source.STOCK), None)
            yield Candidate(move, value, min(win_chance, 1.0), forecasts[row], endings[row], deadwoods[row], discard)


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    gin = next((candidate for candidate in candidates if candidate.is_gin), None)
    if gin is not None:
        # Nothing beats gin, whatever a network's error may say.
        candidates = [
            each._replace(value=min(each.value, gin.value), win_chance=min(each.win_chance, gin.win_chance))
            for each in candidates
        ]
    return sorted(candidates, key=lambda candidate: (not candidate.is_gin, -candidate.value, candidate.deadwood))


def _draws_among(ranked: list[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    """The two draws in their order, and the moves that could follow the upcard. It is worth the best of those."""
    stock = next(candidate for candidate in ranked if candidate.discard is None)
    after_upcard = [candidate for candidate in ranked if candidate is not stock]
    take = after_upcard[0]._replace(move=Draw(Source.UPCARD))
    return [stock, take] if stock is ranked[0] else [take, stock], after_upcard
