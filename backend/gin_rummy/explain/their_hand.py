"""Why the opponent is likelier to hold some unseen cards than others."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.view import View
from gin_rummy.explain.danger import refused_by_them
from gin_rummy.explain.facts import relatives
from gin_rummy.explain.wording import by_rank, counted, joined, listed, percent

_LIKELY, _UNLIKELY = 1.25, 0.75
"""A chance is worth a word once it is this many times that of a card with no clue."""
_EXAMPLES = 3
_LOW, _HIGH = 4, 10
"""In points."""


def reasons_for(view: View, beliefs: Mapping[Card, float]) -> list[str]:
    """Sentences on the chances that the opponent holds each unseen card, with the plainest clue first."""
    hidden = HAND_SIZE - len(view.known_cards)
    if not hidden:
        return ["They took all ten of their cards from the pile, so every unseen card is in the stock."]
    even = hidden / len(beliefs)
    clues = [_pickups(view, beliefs, even), _refusals(view, beliefs, even), _low_cards(beliefs, even)]
    baseline = (
        f"They hold {counted(hidden, 'card')} of the {len(beliefs)} that you haven't seen, "
        f"so a card with no clue for or against it is theirs {percent(even)} of the time."
    )
    return [*filter(None, clues), baseline]


def _pickups(view: View, beliefs: Mapping[Card, float], even: float) -> str | None:
    likely = [card for card in beliefs if beliefs[card] >= _LIKELY * even and relatives(card, view.known_cards)]
    examples = sorted(likely, key=lambda card: -beliefs[card])[:_EXAMPLES]
    if not examples:
        return None
    taken = _clues_to(examples, view.known_cards)
    return f"They took {listed(taken)}, which points to {_with_chances(examples, beliefs)}."


def _refusals(view: View, beliefs: Mapping[Card, float], even: float) -> str | None:
    thrown, passed = refused_by_them(view)
    unlikely = [card for card in beliefs if beliefs[card] <= _UNLIKELY * even and relatives(card, thrown | passed)]
    examples = sorted(unlikely, key=lambda card: beliefs[card])[:_EXAMPLES]
    if not examples:
        return None
    clues = (("threw", _clues_to(examples, thrown)), ("passed", _clues_to(examples, passed - thrown)))
    deeds = ", and ".join(f"{verb} {listed(cards)}" for verb, cards in clues if cards)
    return f"They {deeds}, so they probably don't hold {_with_chances(examples, beliefs, 'or')}."


def _low_cards(beliefs: Mapping[Card, float], even: float) -> str | None:
    low = [chance for card, chance in beliefs.items() if card.points <= _LOW]
    high = [chance for card, chance in beliefs.items() if card.points >= _HIGH]
    if not low or not high or fmean(low) - fmean(high) < (_LIKELY - 1) * even:
        return None
    return (
        f"Players keep their low cards: an unseen ace to four is theirs {percent(fmean(low))} of the time, "
        f"and a ten or a picture {percent(fmean(high))}."
    )


def _clues_to(examples: Iterable[Card], seen: CardSet) -> list[Card]:
    return by_rank({clue for card in examples for clue in relatives(card, seen)})


def _with_chances(cards: Iterable[Card], beliefs: Mapping[Card, float], last_link: str = "and") -> str:
    return joined([f"{card.label} ({percent(beliefs[card])})" for card in cards], last_link)
