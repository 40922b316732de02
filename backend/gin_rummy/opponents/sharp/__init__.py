"""Sharp: sees what Master sees, but now and then gives in to a move that only looks better."""

import numpy as np

from gin_rummy.engine.hand import is_last_turn
from gin_rummy.engine.moves import Draw, Phase, Source
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.evaluation.arrays import NO_CARD
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.dice import roll
from gin_rummy.opponents.master import evaluate_turn
from gin_rummy.opponents.master.reasons import explain
from gin_rummy.opponents.sharp.motives import KNOCK, Motive, motives_of, pick
from gin_rummy.opponents.sharp.reasons import explain_lesser

__all__ = ["choose"]


def choose(view: View) -> Choice:
    evaluation = evaluate_turn(view)
    chosen, motive = _decide(evaluation)
    if motive is Motive.IS_BEST:
        return Choice(evaluation.best.move, explain(evaluation))
    if view.phase is Phase.DRAW and chosen.discard:
        chosen = chosen._replace(move=Draw(Source.UPCARD))
    return Choice(chosen.move, explain_lesser(evaluation, chosen, motive))


def _decide(evaluation: Evaluation) -> tuple[Candidate, Motive]:
    view, appraisal = evaluation.view, evaluation.appraisal
    is_last_discard = view.phase is Phase.DISCARD and is_last_turn(view.stock_count, len(view.history))
    if evaluation.best.is_gin or is_last_discard:
        return evaluation.best, Motive.IS_BEST
    upcard = view.upcard if view.phase is Phase.DRAW else view.locked_card
    stock_row = NO_CARD if upcard is None else upcard.index
    rows: list[int] = appraisal.cards[evaluation.at].tolist()
    # Backwards, so that the best knock is the one that stays.
    moves = {
        KNOCK if each.knock else rows.index(each.discard.index if each.discard else stock_row): each
        for each in reversed([*evaluation.candidates, *evaluation.after_upcard])
    }
    values = np.array([[moves[place].value if place in moves else -np.inf for place in range(KNOCK + 1)]], np.float32)
    motives = motives_of(appraisal, values, np.array([stock_row]))
    [place] = pick(values, motives, np.array([roll(view)])).tolist()
    return moves[place], Motive(motives[0, place])
