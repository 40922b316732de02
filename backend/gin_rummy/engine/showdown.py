"""The end of a hand: the knocker's declaration, the defender's best answer, and the points."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gin_rummy.engine.cards import Card, Cards, CardSet, card_list, mask_cards, mask_of
from gin_rummy.engine.errors import CardNotHeld, InvalidMeld, TooMuchDeadwood
from gin_rummy.engine.melds import Layout, best_layout, extension_mask, is_meld
from gin_rummy.engine.solver import least_deadwood

KNOCK_LIMIT = 10
GIN_BONUS = 25
UNDERCUT_BONUS = 25


class Outcome(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    UNDERCUT = "undercut"
    CANCELED = "canceled"


class Layoff(NamedTuple):
    """A defender's card, and the index of the knocker's meld that it joins."""

    card: Card
    onto: int


class Showdown(NamedTuple):
    """A scored knock. The points go to the defender after an undercut, and otherwise to the knocker."""

    outcome: Outcome
    points: int
    knocker: Layout
    defender: Layout
    layoffs: tuple[Layoff, ...]
    """In an order in which they can be laid. These cards are in neither layout."""


def showdown(knocker: Cards, melds: Iterable[Cards], defender: Cards) -> Showdown:
    """Score the melds that the knocker declares against the defender's best melds and layoffs.

    Raises `CardNotHeld`, `InvalidMeld` or `TooMuchDeadwood` for an illegal declaration, and `ValueError` if the
    hands share a card.
    """
    knocker, defender = CardSet.from_mask(mask_of(knocker)), CardSet.from_mask(mask_of(defender))
    if shared := knocker & defender:
        raise ValueError(f"Both hands hold {shared}.")
    declared = _declare(knocker, [card_list(meld) for meld in melds])
    if declared.deadwood == 0:
        defence = best_layout(defender)
        return Showdown(Outcome.GIN, GIN_BONUS + defence.deadwood, declared, defence, ())

    layoffs = _best_layoffs(defender.mask, [meld.mask for meld in declared.melds])
    defence = best_layout(defender - CardSet(layoff.card for layoff in layoffs))
    margin = defence.deadwood - declared.deadwood
    if margin > 0:
        return Showdown(Outcome.KNOCK, margin, declared, defence, layoffs)
    # A tie goes to the defender too.
    return Showdown(Outcome.UNDERCUT, UNDERCUT_BONUS - margin, declared, defence, layoffs)


def require_held(cards: Iterable[Card], held: CardSet) -> None:
    for card in cards:
        if card not in held:
            raise CardNotHeld(f"{card} is not in the hand.")


def _declare(cards: CardSet, melds: Sequence[Sequence[Card]]) -> Layout:
    require_held((card for meld in melds for card in meld), cards)
    rest = cards
    for meld in melds:
        for card in meld:
            if card not in rest:
                raise InvalidMeld(f"{card} is used twice: a card belongs to one meld at most.")
            rest -= card
        if not is_meld(CardSet(meld)):
            raise InvalidMeld(
                f"{CardSet(meld) or 'An empty list'} is not a meld: that takes three or four cards of one rank, "
                "or three or more in a row of one suit, with the ace low."
            )
    if rest.points > KNOCK_LIMIT:
        raise TooMuchDeadwood(f"These melds leave {rest.points} deadwood, and a knock needs {KNOCK_LIMIT} or less.")
    return Layout(tuple(map(CardSet, melds)), rest)


def _best_layoffs(held: int, melds: Sequence[int]) -> tuple[Layoff, ...]:
    """The fewest layoffs that reach the least deadwood.

    Laying off all that fits can break a better meld, so each choice is judged by what it leaves.
    """
    choices: list[tuple[int, tuple[Layoff, ...]]] = [(held, ())]
    for onto, meld in enumerate(melds):
        for first in mask_cards(extension_mask(meld) & held):
            choices += [
                (rest & ~CardSet(chain).mask, (*layoffs, *(Layoff(card, onto) for card in chain)))
                for rest, layoffs in choices
                for chain in _chains(first, meld, rest)
            ]
    return min(choices, key=lambda choice: (least_deadwood(choice[0]), len(choice[1])))[1]


def _chains(first: Card, meld: int, held: int) -> Iterator[tuple[Card, ...]]:
    """Each way to grow one end of a meld from the cards held: 8, then 8 and 9, on 5-6-7."""
    chain: tuple[Card, ...] = ()
    following = first.bit
    while following & held:
        chain += mask_cards(following)
        yield chain
        following, meld = extension_mask(meld | following) & ~extension_mask(meld), meld | following
