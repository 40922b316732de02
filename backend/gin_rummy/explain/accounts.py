"""The case for a move, on its own or against another: what the coach and Master both say."""

from typing import NamedTuple

from gin_rummy.engine.melds import best_layout, meld_with
from gin_rummy.engine.moves import Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.danger import comfort
from gin_rummy.explain.discards import Edge, edge_over, slight_edge_over
from gin_rummy.explain.facts import draws_after, thrown_by, trios_with, with_outs_gone
from gin_rummy.explain.knocks import why_declare, why_knock, why_play_on
from gin_rummy.explain.outcomes import chance_to_win, knock_or_play_on
from gin_rummy.explain.score import ScoreEffect, score_note
from gin_rummy.explain.upcards import why_leave, why_take
from gin_rummy.explain.wording import Voice, any_of, by_rank, listed, meld_name, percent

_SMALL_MARGIN = 2.0
_TELLING_CHANCE = 0.02
"""A smaller difference in the chance of winning the hand explains nothing."""
_SAFE = 0.1
"""A card with less danger than this can be called a safe one."""


class Account(NamedTuple):
    text: str
    factor: str | None
    """What the text gives as the reason. None where it has no simple one."""


def account_against(
    evaluation: Evaluation, chosen: Candidate, other: Candidate, voice: Voice, effect: ScoreEffect | None = None
) -> Account:
    """Why the chosen move is better than the other. The score is named only if it has an `effect`."""
    view, endings = evaluation.view, ""
    if view.phase is Phase.DRAW:
        action, factor, why = _draw(evaluation, chosen, other, voice)
    elif chosen.knock is not None or other.knock is not None:
        action, factor, why = _knock_or_not(evaluation, chosen, other, voice)
        if factor in ("knock", "play_on") and not view.is_last_turn:
            endings = knock_or_play_on(*((chosen, other) if chosen.knock else (other, chosen)))
    else:
        decisive = edge_over(evaluation, chosen, other, voice)
        edge = decisive or slight_edge_over(evaluation, chosen, other, voice)
        action, factor, why = _discard(view, chosen, other, edge, voice)
        # The score can make a slight edge decide.
        if why and not (decisive or effect):
            return Account(f"{action}. {_hedge(chosen, other, voice)}, but {why}.", None)
    note = score_note(view, effect, voice) if effect else ""
    if not (why or endings or note):
        return Account(f"{action}{_without_a_reason(chosen, other, voice)}.", None)
    sentences = (f"{action}: {why}." if why else f"{action}.", endings, note)
    return Account(" ".join(filter(None, sentences)), factor if why or endings else None)


def _hedge(chosen: Candidate, other: Candidate, voice: Voice) -> str:
    if chosen.value - other.value < _SMALL_MARGIN:
        return f"It {voice.verb('is', 'was')} close"
    return f"No one thing {voice.verb('decides', 'decided')} it"


def _without_a_reason(chosen: Candidate, other: Candidate, voice: Voice) -> str:
    """The most that can be said when the cards show no plain difference."""
    more, less = chance_to_win(chosen), chance_to_win(other)
    if more - less >= _TELLING_CHANCE:
        wins = f"that would win the hand {percent(more)} of the time, not {percent(less)}"
        return f". {_hedge(chosen, other, voice)}, but {wins}"
    if chosen.value - other.value < _SMALL_MARGIN:
        return f", though the difference {voice.verb('is', 'was')} small"
    return f", though the difference {voice.verb('has', 'had')} no simple reason"


def account_of(evaluation: Evaluation, chosen: Candidate, voice: Voice, effect: ScoreEffect | None = None) -> Account:
    """The case for a sound move: against the one that a player would think of instead, if it beats that one."""
    view, rival = evaluation.view, _rival(evaluation, chosen)
    if chosen.is_gin and view.phase is Phase.DISCARD:
        return Account(f"{_going_gin(chosen, voice)}: the other ten cards all {voice.verb('meld', 'melded')}.", "gin")
    if effect and chosen.value >= effect.other.value:
        return account_against(evaluation, chosen, effect.other, voice, effect)
    if effect:
        text, factor = account_of(evaluation, chosen, voice)
        return Account(f"{text} {score_note(view, effect, voice)}", factor)
    if rival and (view.phase is Phase.DRAW or chosen.knock or rival.knock):
        return account_against(evaluation, chosen, rival, voice)
    throw = _throwing(chosen, voice)
    if view.is_last_turn:
        return Account(f"{throw}: with too much deadwood to knock, any discard would cancel the hand.", "cancel")
    flaws = _flaws(evaluation, chosen, voice)
    # A card with nothing against it is best explained by the one that would go next.
    rivals = [rival] if rival else []
    rivals += [] if flaws else [other for other in evaluation.candidates if other.value < chosen.value][:1]
    for other in rivals:
        if (account := account_against(evaluation, chosen, other, voice)).factor:
            return account
    if not flaws and chosen.deadwood == min(other.deadwood for other in evaluation.candidates):
        flaws = [f"no discard {voice.verb('leaves', 'left')} less deadwood"]
    return Account(f"{throw}: {', and '.join([*flaws, _hope(view, chosen, voice)][:2])}.", "plain")


def _rival(evaluation: Evaluation, chosen: Candidate) -> Candidate | None:
    """The other draw, a smaller declaration, the other side of a knock, or the discard with the least deadwood."""
    others = [other for other in evaluation.candidates if other is not chosen]
    if evaluation.view.phase is Phase.DRAW:
        return others[0]
    smaller = [other for other in others if other.knock and other.deadwood < chosen.deadwood]
    if chosen.knock and smaller and smaller[0].value < chosen.value:
        return smaller[0]
    if opposite := [other for other in others if (other.knock is None) != (chosen.knock is None)]:
        return opposite[0]
    if evaluation.view.is_last_turn:
        return None
    lightest = min(others, key=lambda other: other.deadwood)
    return lightest if lightest.deadwood < chosen.deadwood and lightest.value < chosen.value else None


def _draw(evaluation: Evaluation, chosen: Candidate, other: Candidate, voice: Voice) -> tuple[str, str, str | None]:
    view = evaluation.view
    if chosen.discard is None:
        return f"{voice.verb('Draw', 'Drew')} from the stock", "stock", why_leave(view, other, voice)
    return f"{voice.verb('Take', 'Took')} {view.discard_pile[-1].label}", "upcard", why_take(view, chosen, voice)


def _knock_or_not(
    evaluation: Evaluation, chosen: Candidate, other: Candidate, voice: Voice
) -> tuple[str, str, str | None]:
    view, throw, knock = evaluation.view, _throwing(chosen, voice), voice.verb("knock", "knocked")
    if chosen.is_gin:
        return _going_gin(chosen, voice), "gin", "that scores the bonus and all of their deadwood, at no risk"
    if chosen.knock is None:
        ending = "let the hand be canceled" if view.is_last_turn else f"{voice.verb('play', 'played')} on"
        return f"{throw} and {ending} rather than knock", "play_on", why_play_on(view, chosen, other, voice)
    if other.knock is None:
        return f"{throw} and {knock} with {chosen.deadwood}", "knock", why_knock(view, chosen, other, voice)
    changed = [meld for meld in chosen.knock.layout.melds if meld not in other.knock.layout.melds]
    how = f", declaring {' and '.join(map(meld_name, changed))}" if changed else ""
    return f"{throw} and {knock}{how}", "declaration", why_declare(chosen, other, voice)


def _discard(
    view: View, chosen: Candidate, other: Candidate, edge: Edge | None, voice: Voice
) -> tuple[str, str, str | None]:
    partners = f" with {listed(by_rank(edge.partners))}" if edge and edge.partners else ""
    meld = meld_with(thrown_by(chosen), view.cards)
    source = f" out of {meld_name(meld)}," if meld and chosen.deadwood > other.deadwood else ""
    action = f"{_throwing(chosen, voice)}{source} and {voice.verb('keep', 'kept')} {thrown_by(other).label}{partners}"
    return (action, edge.factor, edge.evidence + edge.second) if edge else (action, "", None)


def _flaws(evaluation: Evaluation, chosen: Candidate, voice: Voice) -> list[str]:
    """What makes a card a natural one to throw."""
    view, card, flaws = evaluation.view, thrown_by(chosen), []
    loose = best_layout(view.cards).deadwood_cards
    if card in loose and all(len(trio & loose) == 1 for trio in trios_with(card, loose | view.unseen_cards)):
        flaws.append(f"no draw would meld it with {voice.my} other loose cards{with_outs_gone(view, card, view.cards)}")
    if evaluation.danger(card) < _SAFE and (safety := comfort(view, card, voice, "fairly safe")):
        flaws.append(safety.replace(card.label, "it", 1))
    return flaws


def _hope(view: View, chosen: Candidate, voice: Voice) -> str:
    """The best that can be said of the cards that a discard leaves."""
    draws = draws_after(view, chosen)
    if draws.gin_cards:
        return f"{any_of(draws.gin_cards)} would then give {voice.me} gin"
    if draws.knock_cards and chosen.deadwood > KNOCK_LIMIT:
        return f"{any_of(draws.knock_cards, draws.knock_cards & draws.outs)} would then let {voice.me} knock"
    if draws.new_meld_cards:
        return f"{any_of(draws.new_meld_cards)} would still meld for {voice.me}"
    return f"it {voice.verb('leaves', 'left')} {chosen.deadwood} deadwood"


def _throwing(chosen: Candidate, voice: Voice) -> str:
    return f"{voice.verb('Throw', 'Threw')} {thrown_by(chosen).label}"


def _going_gin(chosen: Candidate, voice: Voice) -> str:
    return f"{_throwing(chosen, voice)} and {voice.verb('go', 'went')} gin"
