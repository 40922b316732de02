"""What an evaluation answers: each move's worth, and the evidence behind it."""

from typing import NamedTuple

from gin_rummy.engine.cards import Card
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.moves import Move
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.evaluation.appraisal import Appraisal
from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.belief import with_total
from gin_rummy.evaluation.endings import Endings
from gin_rummy.evaluation.stakes import PLAIN_STAKES, RESULTS

_LOSSES = RESULTS < 0


class Candidate(NamedTuple):
    """A move, and what it is worth to a seat that plays its best from then on."""

    move: Move
    value: float
    """What moves are ranked by. For the match, it is `win_chance` on the scale of `stakes.in_points`."""
    win_chance: float
    """For the match, from 0 to 1."""
    forecast: Floats
    """The chance of each of the `RESULTS`."""
    ending_chances: Floats
    """The `endings`, as an array."""
    deadwood: int
    """After the discard, as declared in a knock. For a draw from the stock, the deadwood before it."""
    discard: Card | None
    """The card that goes, which for taking the upcard is the one planned."""
    knock: KnockOption | None = None
    """The declaration, which for taking the upcard is the one planned."""

    @property
    def expected_points(self) -> float:
        """The hand's plain points."""
        return float(self.forecast @ PLAIN_STAKES)

    @property
    def endings(self) -> Endings:
        return Endings(*self.ending_chances.tolist())

    @property
    def risk(self) -> float:
        """The chance of losing the hand."""
        return float(self.forecast @ _LOSSES)

    @property
    def undercut_chance(self) -> float | None:
        """None unless the move is a knock, or takes the upcard for one."""
        return None if self.knock is None else self.risk

    @property
    def is_gin(self) -> bool:
        return self.knock is not None and self.deadwood == 0


class Evaluation(NamedTuple):
    view: View
    candidates: list[Candidate]
    """Best first: both draws, or each legal discard and distinct declaration."""
    appraisal: Appraisal
    at: int
    """The view's place in the appraisal's batch."""
    after_upcard: list[Candidate]
    """Before a draw: the candidates of the view that follows taking the upcard. Otherwise empty."""
    at_start: "Evaluation | None" = None
    """The same cards at 0–0, which the coach adds at any other score, to tell what the score changes."""

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def beliefs(self) -> dict[Card, float]:
        """For each unseen card, the chance that the other seat holds it. They add up to its hidden cards."""
        unseen = list(self.view.unseen_cards)
        held = self.appraisal.beliefs.held[self.at, [card.index for card in unseen]]
        return dict(zip(unseen, with_total(held, HAND_SIZE - len(self.view.known_cards)).tolist(), strict=True))

    def danger(self, card: Card) -> float:
        """The chance that a card would meld for the other seat."""
        return float(self.appraisal.beliefs.wanted[self.at, card.index])
