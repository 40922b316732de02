"""Why to knock, to play on, or to declare one way and not another. Each function gives the rest of a sentence."""

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.showdown import GIN_BONUS, UNDERCUT_BONUS
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate
from gin_rummy.explain.facts import draws_after, thrown_by
from gin_rummy.explain.wording import LONGEST_LIST, Voice, any_of, by_rank, counted, listed, percent

REAL_RISK = 0.15
"""A smaller chance of an undercut is seldom why a knock is passed up."""
_ORDINARY_KNOCK = 10
"""The points that a knock can be expected to win, if it wins."""
_FEW_GIN_CARDS = 2
_EARLY_STOCK, _LATE_STOCK = 20, 14
_HARD_TO_BEAT = 4
"""A count this low undercuts most knocks."""


def why_knock(view: View, knock: Candidate, waiting: Candidate, voice: Voice) -> str:
    """Why the knock beats a plain discard. It has one figure at most, beside the count of the knock."""
    needed, risk = WINNING_SCORE - view.score, _risk(knock, voice)
    if needed <= max(knock.expected_points, _ORDINARY_KNOCK):
        return f"{voice.i} {voice.verb('need', 'needed')} only {counted(needed, 'point')} to win the match"
    if view.is_last_turn:
        return f"a plain discard would cancel the hand, and {risk}"
    if knock.value < waiting.value:
        return risk
    gin_cards = draws_after(view, waiting).gin_cards
    if len(gin_cards) > _FEW_GIN_CARDS:
        prospects = f"waiting for gin would give {voice.them} time to go out first"
    else:
        hope = f"only {any_of(gin_cards)}" if gin_cards else "no draw"
        card = thrown_by(waiting)
        instead = "" if card is knock.discard else f" if {voice.i} threw {card.label} and waited"
        prospects = f"{hope} would give {voice.me} gin{instead}"
    if knock.risk >= REAL_RISK:
        return f"{risk}, but playing on {voice.verb('is', 'was')} worse, as {prospects}"
    if view.stock_count >= _EARLY_STOCK:
        return f"this early {voice.they} probably {voice.verb('hold', 'held')} plenty of deadwood, and {prospects}"
    return f"{risk}, and {prospects}"


def why_play_on(view: View, waiting: Candidate, knock: Candidate, voice: Voice) -> str | None:
    """Why the plain discard beats the knock. None if there is no simple reason."""
    if view.is_last_turn:
        return _undercut_fear(view, knock, voice)
    draws, reasons = draws_after(view, waiting), []
    lower = draws.outs & draws.leaving(min(knock.deadwood, waiting.deadwood) - 1)
    if draws.gin_cards:
        reasons.append(f"{any_of(draws.gin_cards)} would give {voice.me} gin")
    elif lower:
        reasons.append(f"{any_of(lower)} would meld and lower {voice.my} count")
    if knock.risk >= (REAL_RISK if draws.gin_cards else REAL_RISK / 2):
        reasons.append(_undercut_fear(view, knock, voice))
    elif waiting.deadwood <= _HARD_TO_BEAT:
        reasons.append(f"with {waiting.deadwood} deadwood {voice.i} could undercut {voice.their} knock")
    why = ", and ".join(reasons)
    if draws.gin_cards and knock.risk < REAL_RISK and _ORDINARY_KNOCK < WINNING_SCORE - view.score <= GIN_BONUS:
        why += f". Gin would win {voice.me} the match, while a knock might fall short"
    return why or None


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
    return f"the risk of an undercut {voice.verb('is', 'was')} {percent(knock.risk)}"


def _undercut_fear(view: View, knock: Candidate, voice: Voice) -> str:
    assert knock.knock is not None
    fear = _risk(knock, voice)
    if layoffs := knock.knock.layoff_cards & view.known_cards:
        fear += f", with {voice.their} {listed(by_rank(layoffs))} to lay off"
    elif view.stock_count <= _LATE_STOCK:
        fear += " this late in the hand"
    if view.other_score + UNDERCUT_BONUS >= WINNING_SCORE:
        fear += f". An undercut would lose {voice.me} the match"
    return fear
