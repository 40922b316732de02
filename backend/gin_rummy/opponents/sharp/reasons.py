"""Sharp's reason for a move that wasn't its best: what drew it to that one, and which was better."""

from gin_rummy.engine.moves import Phase
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.facts import draws_after, move_in_brief, thrown_by
from gin_rummy.explain.wording import any_of, cards_named, counted, percent
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.sharp.motives import Motive

_CLOSE = 1.0
_ABSURDITIES = {
    Motive.SPARES_MELD: "it would have broken a meld and brought gin no nearer",
    Motive.SHUNS_USELESS_UPCARD: "the upcard would then have left me no less deadwood and no more draws that meld",
}


def explain_lesser(evaluation: Evaluation, chosen: Candidate, motive: Motive) -> Reason:
    best, draws = evaluation.best, evaluation.view.phase is Phase.DRAW
    loss, action = best.value - chosen.value, _action(evaluation, chosen)
    if motive in _ABSURDITIES:
        avoided = f"{'Taking it to throw' if draws else 'Throwing'} {thrown_by(best).label}"
        text = f"{action}. {avoided} looked better on paper, but {_ABSURDITIES[motive]}."
    else:
        text = f"{action}, {_temptation(evaluation, chosen, motive)}. {_admission(move_in_brief(best, chosen), loss)}"
    return Reason(text, motive.name.lower(), cards_named(text), {"loss": round(loss, 4), "deadwood": chosen.deadwood})


def _action(evaluation: Evaluation, chosen: Candidate) -> str:
    if evaluation.view.phase is Phase.DRAW:
        upcard = evaluation.view.discard_pile[-1].label
        return f"Took {upcard}" if chosen.discard else f"Left {upcard} and drew from the stock"
    throw = f"Threw {thrown_by(chosen).label}"
    if chosen.knock:
        return f"{throw} and knocked with {chosen.deadwood}"
    return f"{throw} and played on" if evaluation.best.knock else throw


def _temptation(evaluation: Evaluation, chosen: Candidate, motive: Motive) -> str:
    view, best = evaluation.view, evaluation.best
    if motive is Motive.KNOCKS:
        draws = view.phase is Phase.DRAW
        return f"as it let me knock with {chosen.deadwood}" if draws else "to end the hand while I could"
    if motive is Motive.WAITS_FOR_GIN:
        return f"as {any_of(draws_after(view, chosen).gin_cards)} would give me gin"
    if motive is Motive.LEAVES_IDLE_UPCARD:
        return "as it would put no more of my cards in melds"
    if motive is Motive.SAFER:
        low, high = (percent(evaluation.danger(thrown_by(each))) for each in (chosen, best))
        return f"as it was safer: it would meld for you {low} of the time, not {high}"
    if motive is Motive.MORE_OUTS:
        more, fewer = (len(draws_after(view, each).outs) for each in (chosen, best))
        return f"as that left {counted(more, 'draw')} that would meld for me, not {fewer}"
    melds = "melded more cards and " if motive is Motive.MELDS_UPCARD else ""
    return f"as that {melds}left {chosen.deadwood} deadwood, not {best.deadwood}"


def _admission(better: str, loss: float) -> str:
    if loss < _CLOSE:
        return f"It was close, but {better} was a little better."
    return f"That was a slip: {better} was better by about {counted(round(loss), 'point')}."
