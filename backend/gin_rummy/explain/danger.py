"""The evidence, in cards, that a discard would or wouldn't meld for the other seat."""

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.moves import Discard
from gin_rummy.engine.view import View
from gin_rummy.explain.facts import relatives, trios_with
from gin_rummy.explain.wording import Voice, by_rank, listed

_RANKS = (
    "aces",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
    "jacks",
    "queens",
    "kings",
)
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_TEN = 9
"""The lowest rank that counts as high."""


def fear(view: View, card: Card, instead: Card, voice: Voice) -> str | None:
    """What their pickups say against throwing the card, and not the one to throw instead."""
    known = view.known_cards
    if sure := trios_with(card, known):
        return f"{voice.they} took {listed(sure[0] - card)}, so {card.label} would meld for {voice.them}"
    if near := _wanted_with(view, card):
        return f"{voice.they} took {listed(by_rank(near))}, so {voice.they} may well want {card.label}"
    high = [pickup for pickup in known if pickup.rank >= _TEN]
    if high and card.rank >= _TEN > instead.rank:
        return f"{voice.they} took {listed(by_rank(high))}, so high cards {voice.verb('are', 'were')} dangerous"
    return None


def wildness(view: View, card: Card, voice: Voice) -> str | None:
    """That nothing in the pile says whether they want the card."""
    if relatives(card, view.pile_cards):
        return None
    kin = f"{_RANKS[card.rank]} or nearby {_SUITS[card.suit]}"
    return f"{card.label} {voice.verb('is', 'was')} risky with no {kin} in the pile"


def comfort(view: View, card: Card, voice: Voice, how_safe: str = "safer") -> str | None:
    """Why they probably don't."""
    if not trios_with(card, view.unseen_cards | view.known_cards):
        return f"{card.label} {voice.verb('cannot', 'could not')} meld for {voice.them}"
    if _wanted_with(view, card):
        return None
    safer = f"{card.label} {voice.verb('is', 'was')} {how_safe}"
    thrown, passed = refused_by_them(view)
    if card in thrown:
        return f"{safer}, as {voice.they} threw it first"
    for verb, refused in (("threw", thrown), ("passed", passed)):
        if twins := [other for other in refused - card if other.rank == card.rank]:
            return f"{safer}, as {voice.they} {verb} {listed(twins)}"
    if gone := relatives(card, view.pile_cards):
        return f"{safer} with {listed(by_rank(gone)[:3])} in the pile"
    return None


def _wanted_with(view: View, card: Card) -> CardSet:
    """Their pickups that could still be in a meld with the card."""
    possible = view.unseen_cards | view.known_cards
    near = relatives(card, view.known_cards)
    return CardSet(pickup for pickup in near if any(pickup in trio for trio in trios_with(card, possible)))


def refused_by_them(view: View) -> tuple[CardSet, CardSet]:
    """The cards that the other seat discarded, and the discards of this seat's that it didn't take."""
    thrown = passed = offered = 0
    for seat, move, card in view.history:
        if seat is view.seat:
            offered = card.bit if card else 0
        elif isinstance(move, Discard):
            thrown |= move.card.bit
        elif card is None:
            passed |= offered
    return CardSet.from_mask(thrown) - view.known_cards, CardSet.from_mask(passed)
