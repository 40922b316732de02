"""The moves that need no judgement, with their reasons. Learner and Careful share them."""

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.draws import least_after_discard, meld_makers
from gin_rummy.engine.melds import best_layout, meld_with
from gin_rummy.engine.moves import Draw, Knock, Source
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.explain.wording import meld_name
from gin_rummy.opponents.choice import Choice, Reason

DRAW_STOCK = Draw(Source.STOCK)
TAKE_UPCARD = Draw(Source.UPCARD)


def deadwood_with_upcard(view: View) -> int:
    """The least deadwood after taking the upcard and discarding another card."""
    upcard = view.discard_pile[-1].bit
    return least_after_discard(view.cards.mask | upcard, locked=upcard)


def upcard_meld(view: View) -> CardSet | None:
    """The meld that the upcard would join, if melding it lowers the deadwood or gives gin."""
    upcard, held = view.discard_pile[-1], view.cards.mask
    if not meld_makers(held) & upcard.bit or deadwood_with_upcard(view) >= max(least_deadwood(held), 1):
        return None
    eleven = view.cards | upcard
    discard = min(view.cards, key=lambda card: least_deadwood(eleven.mask ^ card.bit))
    return meld_with(upcard, eleven - discard)


def take_for_meld(view: View, meld: CardSet) -> Choice:
    upcard = view.discard_pile[-1]
    before, after = least_deadwood(view.cards.mask), deadwood_with_upcard(view)
    if after == 0:
        gain = "which gave me gin"
    elif after <= KNOCK_LIMIT < before:
        gain = f"which could cut my deadwood from {before} to {after}, low enough to knock"
    else:
        gain = f"which could cut my deadwood from {before} to {after}"
    text = f"Took {upcard.label} for {meld_name(meld)}, {gain}."
    figures = {"deadwood": before, "deadwood_after": after}
    return Choice(TAKE_UPCARD, Reason(text, "upcard_melds", (upcard, *(meld - upcard)), figures))


def leave_costly_meld(view: View) -> Choice:
    """Pass an upcard that makes a meld, but none that pays."""
    upcard = view.discard_pile[-1]
    text = f"Left {upcard.label} and drew from the stock: melding it wasn't worth breaking up a meld I already had."
    return Choice(DRAW_STOCK, Reason(text, "upcard_no_gain", (upcard,), {"deadwood": least_deadwood(view.cards.mask)}))


def knock_with(view: View, discard: Card) -> Knock:
    """The knock that declares the least deadwood after this discard."""
    return Knock(discard, best_layout(view.cards - discard).melds)


def go_gin(view: View, discard: Card) -> Choice:
    text = f"Threw {discard.label} and went gin: the other ten cards all melded."
    return Choice(knock_with(view, discard), Reason(text, "gin", (discard,), {"deadwood": 0}))
