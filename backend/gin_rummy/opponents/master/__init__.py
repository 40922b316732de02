"""Master: infers the other hand, forecasts how each move would end the hand, and picks the best for the score."""

from functools import lru_cache

from gin_rummy.engine.moves import Phase
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Evaluation, Faced, Stakes, evaluate
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.master.reasons import explain

__all__ = ["choose"]


def choose(view: View) -> Choice:
    evaluation = _evaluation(view)
    return Choice(evaluation.best.move, explain(evaluation))


# Kept from the draw to the discard, for the few turns that may be under way at once.
@lru_cache(maxsize=16)
def _evaluation(view: View) -> Evaluation:
    upcard = view.locked_card
    if upcard is None:
        return evaluate(view, Stakes.MATCH, Faced.UNKNOWN)
    # The draw's evaluation has valued every move that can follow the upcard.
    before = _evaluation(
        view._replace(
            phase=Phase.DRAW,
            cards=view.cards - upcard,
            discard_pile=(*view.discard_pile, upcard),
            locked_card=None,
            history=view.history[:-1],
        )
    )
    return before._replace(view=view, candidates=before.after_upcard, after_upcard=[])
