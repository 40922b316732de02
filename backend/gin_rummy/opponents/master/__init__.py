"""Master: infers the other hand, forecasts how each move would end the hand, and picks the best for the score."""

from gin_rummy.engine.view import View
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.master.judgement import judge
from gin_rummy.opponents.master.reasons import explain

__all__ = ["choose"]


def choose(view: View) -> Choice:
    judgement = judge(view, to_the_score=True)
    return Choice(judgement.best.move, explain(judgement))
