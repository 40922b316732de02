"""The plain facts of a position that sentences are made from."""

from functools import reduce
from operator import or_

from gin_rummy.engine.cards import DECK, FULL_MASK, LANE, Card, CardSet, mask_cards
from gin_rummy.engine.draws import Draws, draws_to
from gin_rummy.engine.melds import best_layout, meld_masks, meld_with, rank_mask
from gin_rummy.engine.moves import Draw, Phase
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate
from gin_rummy.explain.wording import by_rank, listed

_ALL_TRIOS = [meld for meld in meld_masks(FULL_MASK) if meld.bit_count() == 3]
_TRIOS = tuple([trio for trio in _ALL_TRIOS if trio & card.bit] for card in DECK)
_RELATIVES = tuple(reduce(or_, _TRIOS[card.index]) ^ card.bit for card in DECK)
_RANK_AND_SUIT = tuple(rank_mask(card.bit) | LANE << 13 * card.suit for card in DECK)


def thrown_by(candidate: Candidate) -> Card:
    assert candidate.discard is not None
    return candidate.discard


def move_in_brief(move: Candidate, other: Candidate) -> str:
    """Names a move in just enough words to tell it from another."""
    if isinstance(move.move, Draw):
        return "the stock" if move.discard is None else "the upcard"
    throwing = f"throwing {thrown_by(move).label}"
    if move.knock is None:
        return throwing if other.knock is None else f"{throwing} and playing on"
    return "another declaration" if other.knock and other.discard == move.discard else f"{throwing} and knocking"


def kept_by(view: View, candidate: Candidate) -> CardSet:
    """The ten cards that a move leaves in the hand: for the upcard, after the discard that is planned with it."""
    if candidate.discard is None:
        return view.cards
    return (view.cards | view.discard_pile[-1] if view.phase is Phase.DRAW else view.cards) - candidate.discard


def draws_after(view: View, candidate: Candidate) -> Draws:
    return draws_to(kept_by(view, candidate), view.unseen_cards)


def trios_with(card: Card, cards: CardSet) -> list[CardSet]:
    """Each meld of three that the card makes with two of the cards."""
    missing = ~(cards.mask | card.bit)
    return [CardSet.from_mask(trio) for trio in _TRIOS[card.index] if not trio & missing]


def relatives(card: Card, cards: CardSet) -> CardSet:
    """Those of the cards that could share a meld of three with this one."""
    return CardSet.from_mask(cards.mask & _RELATIVES[card.index])


def melds_of(card: Card, kept: CardSet, draws: CardSet) -> dict[Card, CardSet]:
    """Those of the draws that would share a meld with a kept card, each with that meld."""
    melds = {}
    for draw in mask_cards(draws.mask & _RANK_AND_SUIT[card.index]):
        meld = meld_with(draw, kept | draw)
        if meld is not None and meld.mask & card.bit:
            melds[draw] = meld
    return melds


def partners_of(card: Card, kept: CardSet, draws: CardSet) -> CardSet:
    """The loose cards that these draws would meld together with a kept card."""
    together = CardSet(each for meld in melds_of(card, kept, draws).values() for each in meld)
    return (together & best_layout(kept).deadwood_cards) - card


def added_outs(draws: Draws, other: Draws) -> CardSet:
    """The draws that meld more for one hand than for another."""
    return CardSet.from_mask(sum([out.bit for out, gain in draws.gains.items() if gain > other.gains.get(out, 0)]))


def with_outs_gone(view: View, card: Card, kept: CardSet) -> str:
    """`, with 7♥ gone`, if cards in the pile or the other hand would have melded this loose card with another."""
    loose = best_layout(kept).deadwood_cards
    if card not in loose or not relatives(card, loose):
        return ""
    near = relatives(card, ~(view.unseen_cards | view.cards))
    gone = [out for out in near if any(card in trio for trio in trios_with(out, loose))]
    return f", with {listed(by_rank(gone))} gone" if gone else ""
