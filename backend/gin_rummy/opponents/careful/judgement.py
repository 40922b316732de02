"""How Careful weighs a discard, and a knock."""

from collections.abc import Mapping
from typing import NamedTuple

from gin_rummy.engine.cards import Card
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.opponents.inference import Memory
from gin_rummy.opponents.lookahead import Outlook, outlook

# The draws that it counts on to fill its melds: this many at the deal, and fewer as the hand goes on.
OPENING_DRAWS = 4.0
DRAWS_LOST_A_TURN = 0.3
FEWEST_DRAWS = 2.0
# What handing the other seat a meld costs, in points of its own deadwood.
FEEDING_COST = 5.0
# A discard that leaves this much more deadwood than the lightest one isn't worth looking into.
WIDEST_SACRIFICE = 7
# The greatest risk of an undercut that it accepts, and the same when the alternative is a canceled hand.
ACCEPTED_RISK = 0.08
ACCEPTED_RISK_ON_LAST_TURN = 0.2


class Candidate(NamedTuple):
    """A discard, and the figures that it is judged by."""

    card: Card
    kept: Outlook
    own_cost: float
    """The deadwood left, less what the coming draws should save."""
    feed_chance: float

    @property
    def cost(self) -> float:
        return self.own_cost + FEEDING_COST * self.feed_chance


class WeighedKnock(NamedTuple):
    option: KnockOption
    undercut_chance: float
    is_worth_it: bool


def rank_discards(view: View, memory: Memory, options: Mapping[Card, int]) -> list[Candidate]:
    """The discards worth a thought, best first."""
    draws = max(FEWEST_DRAWS, OPENING_DRAWS - DRAWS_LOST_A_TURN * memory.turns)
    heaviest = min(options.values()) + WIDEST_SACRIFICE
    candidates = []
    for card, deadwood in options.items():
        if deadwood <= heaviest:
            kept = outlook(view.cards.mask ^ card.bit, memory.unseen)
            own_cost = kept.expected_deadwood - (draws - 1) * kept.meld_saving
            candidates.append(Candidate(card, kept, own_cost, memory.meld_chance(card)))
    return sorted(candidates, key=lambda candidate: (candidate.cost, -candidate.card.rank))


def safest_knock(view: View, memory: Memory) -> WeighedKnock:
    """The declaration least likely to be undercut, in a position that has one."""

    def risk(option: KnockOption) -> float:
        return memory.undercut_chance(option.layout.deadwood, len(option.layoff_cards))

    option = min(view.knock_options(), key=risk)
    accepted = ACCEPTED_RISK_ON_LAST_TURN if view.is_last_turn else ACCEPTED_RISK
    return WeighedKnock(option, risk(option), risk(option) <= accepted)
