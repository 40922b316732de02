"""How Careful weighs a discard, and a knock."""

from collections.abc import Mapping
from typing import NamedTuple

from gin_rummy.engine.cards import Card
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.opponents.inference import Memory
from gin_rummy.opponents.lookahead import Outlook, outlook

# What handing the other seat a meld costs, in points of its own deadwood.
FEEDING_COST = 5.0
# A discard that leaves this much more deadwood than the lightest one isn't worth looking into.
WIDEST_SACRIFICE = 5
# The greatest risk of an undercut that it accepts.
ACCEPTED_RISK = 1 / 3
# Its read of the other hand is rough, so it doesn't act on finer differences than this.
_FEED_CHANCE_STEPS = 20


class Candidate(NamedTuple):
    """A discard, and the figures that it is judged by."""

    card: Card
    kept: Outlook
    feed_chance: float

    @property
    def cost(self) -> float:
        return self.kept.expected_deadwood + FEEDING_COST * self.feed_chance


class WeighedKnock(NamedTuple):
    option: KnockOption
    undercut_chance: float

    @property
    def is_worth_it(self) -> bool:
        return self.undercut_chance <= ACCEPTED_RISK


def rank_discards(view: View, memory: Memory, options: Mapping[Card, int]) -> list[Candidate]:
    """The discards worth a thought, best first."""
    heaviest = min(options.values()) + WIDEST_SACRIFICE
    candidates = [
        Candidate(card, outlook(view.cards.mask ^ card.bit, memory.unseen), _roughly(memory.meld_chance(card)))
        for card, deadwood in options.items()
        if deadwood <= heaviest
    ]
    return sorted(candidates, key=lambda candidate: (candidate.cost, -candidate.card.rank))


def safest_knock(view: View, memory: Memory) -> WeighedKnock:
    """The declaration least likely to be undercut, in a position that has one."""

    def risk(option: KnockOption) -> float:
        return memory.undercut_chance(option.layout.deadwood, len(option.layoff_cards))

    option = min(view.knock_options(), key=risk)
    return WeighedKnock(option, risk(option))


def _roughly(chance: float) -> float:
    """A chance to the nearest step, without making a certainty of it."""
    if chance in (0, 1):
        return chance
    return min(max(round(chance * _FEED_CHANCE_STEPS), 1), _FEED_CHANCE_STEPS - 1) / _FEED_CHANCE_STEPS
