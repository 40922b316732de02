"""Why to knock, to play on, or to declare one way and not another. Each function gives the rest of a sentence."""

from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate
from gin_rummy.explain.facts import draws_after, thrown_by
from gin_rummy.explain.wording import LONGEST_LIST, Voice, any_of, by_rank, listed, percent

REAL_RISK = 0.15
"""A smaller chance of an undercut is seldom why a knock is passed up."""
_FEW_GIN_CARDS = 2
_EARLY_STOCK, _LATE_STOCK = 20, 14
_HARD_TO_BEAT = 4
"""A count this low undercuts most knocks."""


def why_knock(view: View, knock: Candidate, waiting: Candidate, voice: Voice) -> str | None:
    """What the cards say for the knock, against a plain discard. None if the discard is the better move."""
    if view.is_last_turn:
        return f"a plain discard would cancel the hand, and {_risk(knock, voice)}"
    if knock.value < waiting.value:
        return None
    gin_cards = draws_after(view, waiting).gin_cards
    if len(gin_cards) > _FEW_GIN_CARDS:
        return f"waiting for gin would give {voice.them} time to go out first"
    hope = f"only {any_of(gin_cards)}" if gin_cards else "no draw"
    card = thrown_by(waiting)
    instead = "" if card is knock.discard else f" if {voice.i} threw {card.label} and waited"
    prospects = f"{hope} would give {voice.me} gin{instead}"
    if view.stock_count >= _EARLY_STOCK and knock.risk < REAL_RISK:
        return f"this early {voice.they} probably {voice.verb('hold', 'held')} plenty of deadwood, and {prospects}"
    return prospects


def why_play_on(view: View, waiting: Candidate, knock: Candidate, voice: Voice) -> str | None:
    """What the cards say for the plain discard, against the knock. None if there is no simple reason."""
    fear = _undercut_fear(view, knock, voice)
    if view.is_last_turn:
        return f"{_risk(knock, voice)}, as {fear}" if fear else _risk(knock, voice)
    draws, reasons = draws_after(view, waiting), []
    lower = draws.outs & draws.leaving(min(knock.deadwood, waiting.deadwood) - 1)
    if draws.gin_cards:
        reasons.append(f"{any_of(draws.gin_cards)} would give {voice.me} gin")
    elif lower:
        reasons.append(f"{any_of(lower)} would meld and lower {voice.my} count")
    if fear and knock.risk >= (REAL_RISK if draws.gin_cards else REAL_RISK / 2):
        reasons.append(fear)
    elif waiting.deadwood <= _HARD_TO_BEAT:
        reasons.append(f"with {waiting.deadwood} deadwood {voice.i} could undercut {voice.their} knock")
    return ", and ".join(reasons) or None


def why_declare(better: Candidate, worse: Candidate, voice: Voice) -> str | None:
    """Why one knock beats another. None if there is no simple reason."""
    assert better.knock is not None
    assert worse.knock is not None
    if better.deadwood < worse.deadwood:
        return f"that {voice.verb('counts', 'counted')} {better.deadwood} deadwood, not {worse.deadwood}"
    if opened := worse.knock.layoff_cards - better.knock.layoff_cards:
        return f"the other way, {voice.they} could lay off {listed(by_rank(opened)[:LONGEST_LIST], 'or')}"
    return None


def _risk(knock: Candidate, voice: Voice) -> str:
    if knock.risk == 0:
        return f"no hand that {voice.they} could hold would undercut {voice.me}"
    return f"the risk of an undercut {voice.verb('is', 'was')} {percent(knock.risk)}"


def _undercut_fear(view: View, knock: Candidate, voice: Voice) -> str | None:
    """The visible cause of a knock's risk."""
    assert knock.knock is not None
    if layoffs := knock.knock.layoff_cards & view.known_cards:
        return f"{voice.they} could lay off the {listed(by_rank(layoffs))} that {voice.they} took"
    if view.stock_count <= _LATE_STOCK:
        return f"this late {voice.their} count {voice.verb('is', 'was')} probably low too"
    return None
