"""Master: infers the other hand, forecasts how each move would end the hand, and picks the best for the score."""

from gin_rummy.engine.view import View
from gin_rummy.evaluation import Faced, Stakes, evaluate
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.master.reasons import explain

__all__ = ["choose"]


def choose(view: View) -> Choice:
    evaluation = evaluate(view, Stakes.MATCH, Faced.UNKNOWN)
    return Choice(evaluation.best.move, explain(evaluation))
