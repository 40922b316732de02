"""What there is to say for a sound move."""

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.melds import best_layout, deadwood
from gin_rummy.engine.moves import Phase
from gin_rummy.engine.view import View
from gin_rummy.opponents.master.judgement import Candidate, Judgement, kept_cards
from gin_rummy.opponents.wording import listed, meld_name, percent

_NAMED_CARDS = 4


def merit(judgement: Judgement, candidate: Candidate) -> str:
    view, card = judgement.view, candidate.discard
    if card is None:
        return _stock_merit(view)
    if view.phase is Phase.DRAW:
        return f"{view.discard_pile[-1].label} {upcard_use(view, candidate)}."
    if candidate.is_gin:
        return "Gin: 25 points and all of their deadwood, with no layoffs and no undercut."
    if candidate.knock is not None:
        return f"Knocking with {candidate.deadwood} ends the hand, with {undercut_risk(candidate)}."
    if view.is_last_turn:
        return "A plain discard cancels the hand, so nobody scores."
    outs = judgement.outs(card)
    draws = f", with {some_of(outs, 'or')} to draw to" if outs else ""
    danger = f"The chance that it melds for them is {percent(judgement.danger(card))}."
    return f"Throwing {card.label} leaves {candidate.deadwood} deadwood{draws}. {danger}"


def _stock_merit(view: View) -> str:
    upcard = view.discard_pile[-1]
    if meld_with(upcard, view.cards | upcard) is None:
        return f"{upcard.label} melds nothing, and a card from the stock stays hidden."
    return f"{upcard.label} would meld, but a card from the stock promises about as much or more."


def upcard_use(view: View, take: Candidate) -> str:
    """What the upcard does for the hand, as the rest of a sentence about it."""
    meld, before = meld_with(view.discard_pile[-1], kept_cards(view, take)), deadwood(view.cards)
    if meld is not None:
        return f"makes {meld_name(meld)}{', and gin' if take.is_gin else ''}"
    if take.deadwood < before:
        return f"cuts your deadwood from {before} to {take.deadwood}{'' if take.knock is None else ', for a knock'}"
    return "melds nothing yet, but suits your hand"


def meld_with(card: Card, cards: CardSet) -> CardSet | None:
    """The card's meld in the best layout of the cards."""
    return next((meld for meld in best_layout(cards).melds if card in meld), None)


def undercut_risk(knock: Candidate) -> str:
    return f"the risk of an undercut at {percent(knock.risk)}"


def some_of(cards: list[Card], link: str) -> str:
    """The first few cards, and how many more there are."""
    if len(cards) <= _NAMED_CARDS:
        return listed(cards, link)
    named = cards[: _NAMED_CARDS - 1]
    return f"{', '.join(card.label for card in named)} {link} {len(cards) - len(named)} others"
