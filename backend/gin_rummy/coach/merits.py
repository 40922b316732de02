"""What there is to say for a sound move."""

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.melds import best_layout, deadwood, meld_masks
from gin_rummy.engine.moves import Phase
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation, kept_cards, meld_with
from gin_rummy.explain.wording import listed, meld_name, percent

_NAMED_CARDS = 4


def merit(evaluation: Evaluation, candidate: Candidate) -> str:
    view, card = evaluation.view, candidate.discard
    if card is None:
        return _stock_merit(evaluation)
    if view.phase is Phase.DRAW:
        return f"{view.discard_pile[-1].label} {upcard_use(view, candidate)}."
    if candidate.is_gin:
        return "Gin: 25 points and all of their deadwood, with no layoffs and no undercut."
    if candidate.knock is not None:
        return f"Knocking with {candidate.deadwood} ends the hand, with {undercut_risk(candidate)}."
    if view.is_last_turn:
        return "A plain discard cancels the hand, so nobody scores."
    outs = evaluation.outs(card)
    draws = f", with {some_of(outs, 'or')} to draw to" if outs else ""
    danger = f"The chance that it melds for them is {percent(evaluation.danger(card))}."
    return f"Throwing {card.label} leaves {candidate.deadwood} deadwood{draws}. {danger}"


def _stock_merit(evaluation: Evaluation) -> str:
    view = evaluation.view
    upcard, meld = view.discard_pile[-1], _upcard_meld(view)
    if meld is None:
        return f"{upcard.label} melds nothing, and a card from the stock stays hidden."
    if evaluation.best.discard is None:
        return f"{upcard.label} {upcard_flaw(view, evaluation.candidates[1])}."
    return f"A card from the stock stays hidden, but {upcard.label} would make {meld_name(meld)}."


def _upcard_meld(view: View) -> CardSet | None:
    """A meld that the upcard could make, whether or not the hand would be better for it."""
    upcard = view.discard_pile[-1]
    possible = (CardSet.from_mask(meld) for meld in meld_masks((view.cards | upcard).mask) if meld & upcard.bit)
    return meld_with(upcard, view.cards | upcard) or min(possible, key=len, default=None)


def upcard_flaw(view: View, take: Candidate) -> str:
    """Why the upcard is worth leaving, as the rest of a sentence about it."""
    meld, saved = _upcard_meld(view), deadwood(view.cards) - take.deadwood
    if meld is None:
        if saved > 0:
            return f"saves {saved} deadwood but melds nothing, and costs you a draw that might"
        return "melds nothing, and taking it shows them a card of yours"
    for held in best_layout(view.cards).melds:
        if held & meld and held - meld:
            return f"makes {meld_name(meld)}, but only with cards from {meld_name(held)}"
    return f"makes {meld_name(meld)}, but shows them your cards and costs a draw that could do more"


def upcard_use(view: View, take: Candidate) -> str:
    """What the upcard does for the hand, as the rest of a sentence about it."""
    meld, before = meld_with(view.discard_pile[-1], kept_cards(view, take)), deadwood(view.cards)
    if meld is not None:
        return f"makes {meld_name(meld)}{', and gin' if take.is_gin else ''}"
    if take.deadwood < before:
        return f"cuts your deadwood from {before} to {take.deadwood}{'' if take.knock is None else ', for a knock'}"
    spare = _upcard_meld(view)
    if spare is not None:
        return f"opens another way to meld, in {meld_name(spare)}"
    partners = relatives(view.discard_pile[-1], kept_cards(view, take))
    return f"melds nothing yet, but {f'goes with your {listed(partners)}' if partners else 'suits your hand'}"


def relatives(card: Card, cards: CardSet) -> list[Card]:
    """Those of the cards that could share a meld of three with this one."""
    return [
        other
        for other in cards - card
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) <= 2)
    ]


def undercut_risk(knock: Candidate) -> str:
    return f"the risk of an undercut at {percent(knock.risk)}"


def some_of(cards: list[Card], link: str) -> str:
    """The first few cards, and how many more there are."""
    if len(cards) <= _NAMED_CARDS:
        return listed(cards, link)
    named = cards[: _NAMED_CARDS - 1]
    return f"{', '.join(card.label for card in named)} {link} {len(cards) - len(named)} others"
