"""Master: infers the other hand, forecasts how each move would end the hand, and picks the best for the score."""

from functools import lru_cache

from gin_rummy.engine.moves import Draw, Phase, Source
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Evaluation, OpponentKind, Stakes, evaluate
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.master.reasons import explain

__all__ = ["choose", "evaluate_turn"]


def choose(view: View) -> Choice:
    evaluation = evaluate_turn(view)
    return Choice(evaluation.best.move, explain(evaluation))


def evaluate_turn(view: View) -> Evaluation:
    """Values every move for the match, against a player known only by the earlier hands."""
    # A view made by hand may hold lists, which the cache can't take.
    pile, history, results = tuple(view.discard_pile), tuple(view.history), tuple(view.results)
    return _evaluation(view._replace(discard_pile=pile, history=history, results=results))


# Kept from the draw to the discard, for the few turns that may be under way at once.
@lru_cache(maxsize=16)
def _evaluation(view: View) -> Evaluation:
    upcard, last_move = view.locked_card, view.history[-1].move if view.history else None
    if upcard is None or view.phase is not Phase.DISCARD or last_move != Draw(Source.UPCARD):
        return evaluate(view, Stakes.MATCH, OpponentKind.UNKNOWN)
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
