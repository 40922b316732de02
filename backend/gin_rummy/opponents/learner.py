"""Learner: a beginner who looks only at its own cards, is fond of pairs and knocks as soon as it can."""

from gin_rummy.engine.cards import Card, CardSet, mask_cards
from gin_rummy.engine.draws import above, below, least_after_discard, meld_makers, same_rank
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.moves import Discard, Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.explain.wording import counted, listed, meld_name
from gin_rummy.opponents.choice import Choice, Reason, require_turn
from gin_rummy.opponents.dice import roll
from gin_rummy.opponents.plain_moves import (
    DRAW_STOCK,
    TAKE_UPCARD,
    deadwood_with_upcard,
    go_gin,
    knock_with,
    leave_costly_meld,
    take_for_meld,
    upcard_meld,
)

# How often it overlooks an upcard that would meld. It never overlooks one that lets it knock.
OVERSIGHT_RATE = 0.3
# Even a beginner won't throw a card lower than this to keep a pair of high ones.
LOWEST_SACRIFICE = 3


def choose(view: View) -> Choice:
    require_turn(view)
    return _draw(view) if view.phase is Phase.DRAW else _discard(view)


def _draw(view: View) -> Choice:
    upcard = view.discard_pile[-1]
    meld = upcard_meld(view)
    if meld is not None:
        if deadwood_with_upcard(view) <= KNOCK_LIMIT or roll(view) >= OVERSIGHT_RATE:
            return take_for_meld(view, meld)
        text = f"Drew from the stock, and missed that {upcard.label} would have given me {meld_name(meld)}."
        return Choice(DRAW_STOCK, Reason(text, "upcard_overlooked", (upcard, *(meld - upcard))))

    if meld_makers(view.cards.mask) & upcard.bit:
        return leave_costly_meld(view)

    loose = best_layout(view.cards).deadwood_cards
    partners = mask_cards(_partners(upcard, loose))
    if partners and _stray_to_spare(loose | upcard, upcard):
        text = f"Took {upcard.label} to go with my {listed(partners)}, hoping to make a meld later."
        return Choice(TAKE_UPCARD, Reason(text, "upcard_partners", (upcard, *partners)))

    text = f"Left {upcard.label} and drew from the stock: it made no meld with my cards."
    return Choice(DRAW_STOCK, Reason(text, "upcard_no_meld", (upcard,)))


def _discard(view: View) -> Choice:
    held, locked = view.cards.mask, view.locked_card
    if least_after_discard(held, locked.bit if locked else 0) <= KNOCK_LIMIT:
        return _knock(view)

    loose = best_layout(view.cards).deadwood_cards
    highest = max((card for card in loose if card is not locked), key=_height)
    stray = _stray_to_spare(loose, locked)
    card = stray or highest
    left = least_deadwood(held ^ card.bit)
    figures = {"points": card.points, "deadwood": left}
    if card.points < highest.points:
        partners = mask_cards(_partners(highest, loose))
        text = f"Threw {card.label} and kept the higher {highest.label} to go with my {listed(partners)}."
        return Choice(Discard(card), Reason(text, "keeps_pair", (card, highest, *partners), figures))
    points = counted(card.points, "point")
    if stray:
        text = f"Threw {card.label}: none of my loose cards paired it or sat next to it, and it counted {points}."
        return Choice(Discard(card), Reason(text, "stray_card", (card,), figures))
    text = f"Threw {card.label}, which counted {points}: I had no higher loose card to throw."
    return Choice(Discard(card), Reason(text, "highest_loose", (card,), figures))


def _knock(view: View) -> Choice:
    options = view.discard_options()
    card = min(options, key=options.__getitem__)
    left = options[card]
    if left == 0:
        return go_gin(view, card)
    text = f"Threw {card.label} and knocked with {left} deadwood: I knock as soon as I can."
    return Choice(knock_with(view, card), Reason(text, "knock_at_once", (card,), {"deadwood": left}))


def _stray_to_spare(loose: CardSet, locked: Card | None) -> Card | None:
    """The highest loose card without a partner, unless it is too low to be worth throwing."""
    strays = [
        card for card in loose if card.points >= LOWEST_SACRIFICE and card is not locked and not _partners(card, loose)
    ]
    return max(strays, key=_height, default=None)


def _partners(card: Card, loose: CardSet) -> int:
    """The loose cards that pair a card or sit next to it. It never checks whether a third is still to be had."""
    return loose.mask & (same_rank(card.bit) | above(card.bit) | below(card.bit)) & ~card.bit


def _height(card: Card) -> int:
    return card.rank
