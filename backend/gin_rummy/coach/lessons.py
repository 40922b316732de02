"""What the coach says of a move: the case for a sound one, and for an error its kind and what was better."""

from gin_rummy.engine.moves import Phase
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.accounts import account_against, account_of
from gin_rummy.explain.facts import thrown_by
from gin_rummy.explain.wording import COACH

_DISCARD_KINDS: dict[str | None, str] = {
    "broken_meld": "broken_meld",
    "gin": "lost_outs",
    "knock": "lost_outs",
    "outs": "lost_outs",
    "danger": "unsafe_discard",
    "deadwood": "high_cards",
}


def lesson(evaluation: Evaluation, played: Candidate) -> tuple[str, str]:
    """The kind of an error, and its sentence."""
    best = evaluation.best
    text, factor = account_against(evaluation, best, played, COACH)
    if best.is_gin:
        return "missed_gin", text
    if evaluation.view.phase is Phase.DRAW:
        return ("missed_upcard" if played.discard is None else "needless_upcard"), text
    if best.knock is not None:
        return ("missed_knock" if played.knock is None else "poor_declaration"), text
    if played.knock is not None:
        return "hasty_knock", text
    return _DISCARD_KINDS.get(factor, "judgement"), text


def merit(evaluation: Evaluation, sound: Candidate) -> str:
    text = account_of(evaluation, sound, COACH).text
    return text if sound is evaluation.best else f"Nearly as good as {_in_brief(evaluation, sound)}. {text}"


def _in_brief(evaluation: Evaluation, sound: Candidate) -> str:
    """The best move, in just enough words to tell it from the sound one."""
    view, best = evaluation.view, evaluation.best
    if view.phase is Phase.DRAW:
        return "the stock" if best.discard is None else "the upcard"
    throwing = f"throwing {thrown_by(best).label}"
    if best.knock is None:
        return throwing if sound.knock is None else f"{throwing} and playing on"
    return "another declaration" if sound.knock and sound.discard == best.discard else f"{throwing} and knocking"
