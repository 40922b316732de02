"""Why the upcard is worth taking, or leaving. Each function gives the rest of a sentence."""

from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.draws import Draws, draws_to, most_melded
from gin_rummy.engine.melds import best_layout, deadwood, meld_with
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate
from gin_rummy.explain.facts import (
    added_outs,
    draws_after,
    kept_by,
    melds_of,
    partners_of,
    relatives,
    thrown_by,
    trios_with,
    with_outs_gone,
)
from gin_rummy.explain.wording import Voice, any_of, by_rank, listed, meld_name, spelled

_WORTH_A_SWAP = 4
"""Less deadwood saved than this is no reason to take a card."""
_WORTH_TAKING = 3
"""An upcard that melds nothing usually has to add this many outs."""
_MANY_OUTS = 6


def why_take(view: View, take: Candidate, voice: Voice) -> str | None:
    """None if there is no simple reason."""
    upcard, kept, before = view.discard_pile[-1], kept_by(view, take), deadwood(view.cards)
    meld, now, then = meld_with(upcard, kept), draws_to(view.cards, view.unseen_cards), draws_after(view, take)
    replaced = meld and _replaced_by(meld, view.cards, kept)
    instead = f" in place of {meld_name(replaced)}" if replaced else ""
    makes = [f"{voice.verb('makes', 'made')} {meld_name(meld)}{instead}"] if meld else []
    has_better_draws = sum(then.gains.values()) > sum(now.gains.values())
    cuts = f"{voice.verb('cuts', 'cut')} {voice.my} deadwood from {before} to {take.deadwood}"
    outs = CardSet(melds_of(upcard, kept, added_outs(then, now)))
    partners = partners_of(upcard, kept, outs)
    if take.is_gin:
        gains = [f"{voice.verb('gives', 'gave')} {voice.me} gin"]
    elif take.knock is not None and take.deadwood < before:
        gains = [f"{voice.verb('lets', 'let')} {voice.me} knock with {take.deadwood}"]
    elif len(then.gin_cards) > len(now.gin_cards):
        gains = [f"{voice.verb('leaves', 'left')} {voice.me} needing {any_of(then.gin_cards)} for gin"]
    elif replaced and has_better_draws and before - take.deadwood < _WORTH_A_SWAP:
        out = max(by_rank(then.outs), key=lambda card: then.gains[card] - now.gains.get(card, 0))
        gains = [f"{voice.verb('leaves', 'left')} {voice.me} better draws, such as {out.label}"]
    elif not meld and partners and len(then.outs) > len(now.outs):
        return _why_take_a_match(view, take, partners, voice)
    else:
        is_worth_saying = before - take.deadwood >= (1 if meld or take.deadwood <= KNOCK_LIMIT else _WORTH_A_SWAP)
        gains = [cuts] if is_worth_saying else []
    if not (makes or gains) and (partners := partners_of(upcard, kept, then.outs)):
        return _pairs_up(partners, take, voice)
    return f"it {' and '.join(makes + gains)}" if makes or gains else None


def _why_take_a_match(view: View, take: Candidate, partners: CardSet, voice: Voice) -> str:
    """An upcard that melds nothing is worth the outs that it adds, beside those that a blind draw already has."""
    now, then, saved = (
        draws_to(view.cards, view.unseen_cards),
        draws_after(view, take),
        deadwood(view.cards) - take.deadwood,
    )
    sentences = [
        _pairs_up(partners, take, voice),
        f"That {voice.verb('takes', 'took')} {_outs_moved(now, then, voice)}",
    ]
    if saved >= _WORTH_A_SWAP:
        sentences.append(f"It also {voice.verb('saves', 'saved')} {saved} deadwood")
    elif len(now.outs) < _MANY_OUTS:
        sentences.append(f"With so few to begin with, a blind draw {voice.verb('offers', 'offered')} less")
    return ". ".join(sentences)


def _pairs_up(partners: CardSet, take: Candidate, voice: Voice) -> str:
    goes = f"{voice.verb('goes', 'went')} with {listed(by_rank(partners))}"
    return f"it {goes} and {voice.verb('lets', 'let')} {voice.me} throw {thrown_by(take).label}"


def _robbed_by(meld: CardSet, held: CardSet) -> list[CardSet]:
    """The melds in hand that would give some of their cards, but not all, to a new one."""
    return [old for old in best_layout(held).melds if old & meld and old - meld]


def _replaced_by(meld: CardSet, held: CardSet, kept: CardSet) -> CardSet | None:
    """A robbed meld that has all its other cards left loose or thrown."""
    melded = kept - best_layout(kept).deadwood_cards
    return next((old for old in _robbed_by(meld, held) if not (old - meld) & melded), None)


def why_leave(view: View, take: Candidate, voice: Voice) -> str:
    upcard, kept = view.discard_pile[-1], kept_by(view, take)
    meld, trios = meld_with(upcard, kept), trios_with(upcard, view.cards)
    if not trios and (partners := relatives(upcard, best_layout(view.cards).deadwood_cards & kept)):
        return _why_leave_a_match(view, take, partners, voice)
    if not trios:
        flaw = f"{upcard.label} {voice.verb('makes', 'made')} no meld"
        if deadwood(view.cards) > take.deadwood:
            flaw += f" and would save only {deadwood(view.cards) - take.deadwood} deadwood"
    elif meld and most_melded(kept.mask) - most_melded(view.cards.mask) > 1:
        flaw = f"{upcard.label} would make {meld_name(meld)}, but at the cost of {thrown_by(take).label} and a draw"
    elif meld and meld - upcard in best_layout(view.cards).melds:
        flaw = f"{upcard.label} would only lengthen {meld_name(meld - upcard)}"
    else:
        made = meld or trios[0]
        robbed = _robbed_by(made, view.cards)
        flaw = f"{upcard.label} would make {meld_name(made)}"
        flaw += f" only with cards from {meld_name(robbed[0])}" if robbed else " for little gain"
    hope = _stock_hope(view, take, voice)
    if hope is None:
        return f"{flaw}, and taking it would show {voice.them} what {voice.i} {voice.verb('hold', 'held')}"
    return f"{flaw}, while drawing {hope}"


def _why_leave_a_match(view: View, take: Candidate, partners: CardSet, voice: Voice) -> str:
    """Weighs an upcard that goes with loose cards as `_why_take_a_match` does, so that the two compare."""
    upcard, now, then = view.discard_pile[-1], draws_to(view.cards, view.unseen_cards), draws_after(view, take)
    added, gone = len(then.outs) - len(now.outs), with_outs_gone(view, upcard, view.cards | upcard)
    hope = _stock_hope(view, take, voice)
    stock = (
        f"Drawing {hope}"
        if hope
        else f"Taking it would also show {voice.them} what {voice.i} {voice.verb('hold', 'held')}"
    )
    if added > 0:
        flaw = f"would take {_outs_moved(now, then, voice, 'only ' * (added < _WORTH_TAKING))}{gone}"
        flaw += f", and raise {voice.my} deadwood" * (take.deadwood > deadwood(view.cards))
        if len(now.outs) >= _MANY_OUTS and not now.knock_cards:
            stock = f"With that many already, a blind draw {voice.verb('offers', 'offered')} more"
    elif now.outs - then.outs:
        flaw = f"throwing {thrown_by(take).label} for it would lose as many draws as it {voice.verb('adds', 'added')}"
    else:
        flaw = f"would add no draw that melds{gone}"
    return f"{upcard.label} {voice.verb('goes', 'went')} with {listed(by_rank(partners))}, but {flaw}. {stock}"


def _outs_moved(now: Draws, then: Draws, voice: Voice, only: str = "") -> str:
    before, after = (spelled(len(draws.outs)) if draws.outs else "none" for draws in (now, then))
    if after.isdigit():
        before = str(len(now.outs))
    return f"the draws that meld for {voice.me} {only}from {before} to {after}"


def _stock_hope(view: View, take: Candidate, voice: Voice) -> str | None:
    """The best that a draw from the stock could do."""
    draws = draws_to(view.cards, view.unseen_cards)
    if draws.gin_cards:
        return f"{any_of(draws.gin_cards)} would give {voice.me} gin"
    if draws.knock_cards and min(deadwood(view.cards), take.deadwood) > KNOCK_LIMIT:
        return f"{any_of(draws.knock_cards, draws.knock_cards & draws.outs)} would let {voice.me} knock"
    return f"{any_of(draws.new_meld_cards)} would meld at once" if draws.new_meld_cards else None
