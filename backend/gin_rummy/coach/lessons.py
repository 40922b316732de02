"""A sentence that teaches, for a move that lost points: the plainest true difference from the best move."""

from gin_rummy.coach.merits import relatives, some_of, undercut_risk, upcard_flaw, upcard_use
from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.melds import is_set, meld_masks
from gin_rummy.engine.moves import Phase
from gin_rummy.evaluation import Candidate, Evaluation, meld_with
from gin_rummy.explain.wording import REAL_RISK, listed, meld_name, percent

# Rough worths in points, used only to pick which difference between two discards to speak of.
_PER_DANGER, _PER_OUT, _PER_DEADWOOD = 12.0, 1.0, 0.25
_WORTH_SAYING = 0.4
_LOW_CARD = 4


def lesson(evaluation: Evaluation, played: Candidate) -> tuple[str, str]:
    """The kind of error, and the sentence."""
    sentence = _sentence(evaluation, played)
    if evaluation.best.is_gin:
        return "missed_gin", sentence
    if evaluation.view.phase is Phase.DRAW:
        return ("missed_upcard" if played.discard is None else "needless_upcard"), sentence
    if evaluation.best.knock is not None:
        return ("missed_knock" if played.knock is None else "poor_declaration"), sentence
    if played.knock is not None:
        return "hasty_knock", sentence
    signs = {"throw: throwing": "broken_meld", "safer": "unsafe_discard", "draw": "lost_outs", "leaves": "high_cards"}
    return next((kind for sign, kind in signs.items() if sign in sentence), "judgement"), sentence


def _sentence(evaluation: Evaluation, played: Candidate) -> str:
    best = evaluation.best
    if evaluation.view.phase is Phase.DRAW:
        return _wrong_draw(evaluation, played)
    assert best.discard is not None
    assert played.discard is not None
    if best.is_gin:
        return f"Throwing {best.discard.label} and knocking was gin: 25 points and all of their deadwood, at no risk."
    if best.knock is not None:
        return _missed_knock(evaluation, best.discard) if played.knock is None else _wrong_declaration(best, played)
    if played.knock is not None:
        return _hasty_knock(evaluation, played, best.discard)
    return _wrong_discard(evaluation, played, played.discard, best.discard)


def _wrong_draw(evaluation: Evaluation, played: Candidate) -> str:
    view = evaluation.view
    upcard = view.discard_pile[-1]
    if played.discard is None:
        return f"{upcard.label} was worth taking: it {upcard_use(view, evaluation.best)}."
    return f"The stock was better: {upcard.label} {upcard_flaw(view, played)}."


def _missed_knock(evaluation: Evaluation, better: Card) -> str:
    best = evaluation.best
    advice = f"Throwing {better.label} and knocking with {best.deadwood} was better, with {undercut_risk(best)}"
    cost = "a plain discard cancels the hand" if evaluation.view.is_last_turn else "waiting gives them time to improve"
    return f"{advice}: {cost}."


def _hasty_knock(evaluation: Evaluation, played: Candidate, better: Card) -> str:
    if evaluation.view.is_last_turn:
        return f"Letting the hand be canceled was better than knocking, with {undercut_risk(played)}."
    assert played.discard is not None
    is_safer = better.points < played.discard.points and evaluation.danger(better) < evaluation.danger(played.discard)
    advice = f"Throwing {better.label}{', the safer card,' if is_safer else ''} and playing on was better"
    if played.risk >= REAL_RISK:
        return f"{advice}: knocking with {played.deadwood} put {undercut_risk(played)}."
    gin_cards = evaluation.gin_cards(better)
    if gin_cards:
        return f"{advice}: {some_of(gin_cards, 'or')} would give you gin, and its 25 extra points."
    return f"{advice}: a hand this low can still earn the 25 extra points for gin, or for an undercut."


def _wrong_declaration(best: Candidate, played: Candidate) -> str:
    assert best.knock is not None
    assert played.knock is not None
    changed = [meld for meld in best.knock.layout.melds if meld not in played.knock.layout.melds]
    how = f"declaring {' and '.join(map(meld_name, changed))}" if changed else "knocking"
    advice = f"Throwing {best.knock.discard.label} and {how} was better"
    opened = list(played.knock.layoff_cards - best.knock.layoff_cards)
    if opened and best.deadwood >= played.deadwood:
        return f"{advice}: your melds let them lay off {some_of(opened, 'or')}."
    if best.deadwood < played.deadwood:
        return f"{advice}: it counts {best.deadwood} deadwood, not {played.deadwood}."
    return f"{advice}: they are likely to lay off less on it."


def _wrong_discard(evaluation: Evaluation, played: Candidate, card: Card, better: Card) -> str:
    view, best = evaluation.view, evaluation.best
    broken = meld_with(card, view.cards - better)
    if broken is not None and played.deadwood > best.deadwood:
        harm = "takes it out of" if meld_with(min(broken - card), view.cards - card) else "breaks"
        cost = f"leaves {played.deadwood} deadwood, not {best.deadwood}"
        return f"{better.label} was the card to throw: throwing {card.label} {harm} {meld_name(broken)}, and {cost}."

    outs, better_outs = evaluation.outs(card), evaluation.outs(better)
    safety = _PER_DANGER * (evaluation.danger(card) - evaluation.danger(better))
    draws = _PER_OUT * (len(better_outs) - len(outs))
    lightness = _PER_DEADWOOD * (played.deadwood - best.deadwood)
    greatest = max(safety, draws, lightness, _WORTH_SAYING)
    if greatest == safety:
        return _safer(evaluation, card, better)
    if greatest == draws:
        lost = [out for out in better_outs if out not in outs]
        why = f"keeping {card.label} gives you a meld if you draw {some_of(lost, 'or')}"
    elif greatest == lightness:
        why = f"it leaves {best.deadwood} deadwood, not {played.deadwood}, which costs less if they go out first"
    else:
        why = _worth_keeping(card, view.cards - better)
    return f"{better.label} was the card to throw: {why}."


def _worth_keeping(card: Card, kept: CardSet) -> str:
    meld, partners = meld_with(card, kept), relatives(card, kept)
    if meld is not None:
        return f"{card.label} belongs in {meld_name(meld)}"
    if partners:
        return f"{card.label} goes with your {some_of(partners, 'and')}, which gives more ways to meld later"
    if card.points <= _LOW_CARD:
        return f"{card.label} is a low card to knock with"
    return f"{card.label} is the better one to hold for now"


def _safer(evaluation: Evaluation, card: Card, better: Card) -> str:
    known = evaluation.view.known_cards
    melds = [meld for meld in meld_masks((known | card).mask) if meld & card.bit]
    if melds:
        meld = min(melds, key=int.bit_count)
        taken, kind = listed(CardSet.from_mask(meld) - card), "set" if is_set(meld) else "run"
        return f"{better.label} was safer: they took {taken}, and your {card.label} makes a {kind} with them."
    near = relatives(card, known)
    clue = f"they took {listed(near)}, and " if near else ""
    odds = f"{percent(evaluation.danger(card))}, against {percent(evaluation.danger(better))}"
    return f"{better.label} was safer: {clue}the chance that {card.label} melds for them is {odds}."
