"""Every move open to one `View`, valued and ranked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import DECK, Card, CardSet
from gin_rummy.engine.hand import is_last_turn
from gin_rummy.engine.melds import best_layout, deadwood, is_set
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Source
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.opponents.choice import require_turn
from gin_rummy.opponents.master.appraisal import CANCELED, Appraisal, appraise
from gin_rummy.opponents.master.arrays import WHOLE_POINTS, Floats
from gin_rummy.opponents.master.knocking import Declarations
from gin_rummy.opponents.master.model import coach_model, shipped_model
from gin_rummy.opponents.master.position import positions_of
from gin_rummy.opponents.master.stakes import PLAIN_STAKES, RESULTS

_HIGHEST_CARD = 10
_LOSSES = RESULTS < 0
REAL_RISK = 0.15
"""A smaller chance of an undercut is seldom why a knock is passed up."""


class Candidate(NamedTuple):
    move: Move
    value: float
    """What moves are ranked by: the expected points, weighted by what they mean at the score if that counts."""
    forecast: Floats
    deadwood: int
    """After the discard, as declared in a knock. For a draw from the stock, the deadwood before it."""
    discard: Card | None
    """The card that goes, which for taking the upcard is the one planned."""
    knock: KnockOption | None = None
    """The declaration, which for taking the upcard is the one planned."""

    @property
    def expected_points(self) -> float:
        return float(self.forecast @ PLAIN_STAKES)

    @property
    def risk(self) -> float:
        """The chance of losing the hand: for a knock, of an undercut."""
        return float(self.forecast @ _LOSSES)

    @property
    def is_gin(self) -> bool:
        return self.knock is not None and self.deadwood == 0


class Judgement(NamedTuple):
    view: View
    candidates: list[Candidate]
    """Best first: both draws, or each legal discard and distinct declaration."""
    appraisal: Appraisal
    at: int
    """The view's place in the appraisal's batch."""

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    def danger(self, card: Card) -> float:
        """The chance that a card would meld for the other seat."""
        return float(self.appraisal.beliefs.wanted[self.at, card.index])

    def outs(self, discard: Card) -> list[Card]:
        """The unseen cards that would meld and lower the deadwood after this discard, the most helpful first."""
        outlook, row = self.appraisal.outlook, self.appraisal.cards[self.at].tolist().index(discard.index)
        after = outlook.deadwood_after[self.at, row]
        unmelded = np.minimum(outlook.deadwood[self.at, row], outlook.deadwood_of_nine[self.at, row] + WHOLE_POINTS)
        order = after.argsort(kind="stable")
        return [DECK[card] for card in order[(after < unmelded)[order]]]

    def gin_cards(self, discard: Card) -> list[Card]:
        """The outs that would give gin."""
        kept = self.view.cards - discard
        return [out for out in self.outs(discard) if any(deadwood((kept | out) - card) == 0 for card in kept)]


def judge(view: View, *, to_the_score: bool) -> Judgement:
    """Value every move. Not `to_the_score`, it is in plain points against a sound player, whatever the match so far."""
    return judge_all([view], to_the_score=to_the_score)[0]


def judge_all(views: Sequence[View], *, to_the_score: bool) -> list[Judgement]:
    """`judge` for several views at once, which is quicker."""
    for view in views:
        require_turn(view)
    positions = positions_of(views, to_the_score=to_the_score)
    knocks = [_knocks_in_reach(view) for view in views]
    appraisal = appraise(shipped_model() if to_the_score else coach_model(), positions, _declarations(knocks))
    knock_forecasts = iter(appraisal.knock_forecasts)

    judgements = []
    for at, view in enumerate(views):
        stakes = positions.stakes[at]
        candidates = [
            Candidate(knock.move, float(forecast @ stakes), forecast, knock.layout.deadwood, knock.discard, knock)
            for knock, forecast in zip(knocks[at], knock_forecasts, strict=False)
        ]
        candidates += _row_candidates(view, appraisal, at, stakes)
        judgements.append(Judgement(view, _ranked(view, candidates), appraisal, at))
    return judgements


def _knocks_in_reach(view: View) -> list[KnockOption]:
    """The declarations open now, or after taking the upcard."""
    if view.phase is Phase.DRAW:
        *pile, upcard = view.discard_pile
        view = view._replace(
            phase=Phase.DISCARD, cards=view.cards | upcard, discard_pile=tuple(pile), locked_card=upcard
        )
    return view.knock_options() if least_deadwood(view.cards.mask) <= KNOCK_LIMIT + _HIGHEST_CARD else []


def _declarations(knocks: list[list[KnockOption]]) -> Declarations:
    def melded(knock: KnockOption, in_sets: bool) -> int:
        return sum(meld.mask for meld in knock.layout.melds if is_set(meld.mask) == in_sets)

    rows = [
        (at, knock.layout.deadwood, melded(knock, in_sets=False), melded(knock, in_sets=True))
        for at, options in enumerate(knocks)
        for knock in options
    ]
    return Declarations(*np.array(rows, np.int64).reshape(-1, len(Declarations._fields)).T)


def _row_candidates(view: View, appraisal: Appraisal, at: int, stakes: Floats) -> list[Candidate]:
    forecasts = appraisal.row_forecasts[at]
    values, deadwoods = (forecasts @ stakes).tolist(), appraisal.outlook.deadwood[at].tolist()
    cancels = is_last_turn(view.stock_count, len(view.history))
    candidates = []
    for row, index in enumerate(appraisal.cards[at].tolist()):
        card = DECK[index]
        if card is not view.locked_card:
            value, forecast = (0.0, CANCELED) if cancels else (values[row], forecasts[row])
            move, discard = (Discard(card), card) if card in view.cards else (Draw(Source.STOCK), None)
            candidates.append(Candidate(move, value, forecast, deadwoods[row], discard))
    return candidates


def _ranked(view: View, candidates: list[Candidate]) -> list[Candidate]:
    gin = next((candidate for candidate in candidates if candidate.is_gin), None)
    if gin is not None:
        # Nothing beats gin, whatever a network's error may say.
        candidates = [candidate._replace(value=min(candidate.value, gin.value)) for candidate in candidates]
    ranked = sorted(candidates, key=lambda candidate: (not candidate.is_gin, -candidate.value, candidate.deadwood))
    if view.phase is Phase.DISCARD:
        return ranked
    take = next(candidate for candidate in ranked if isinstance(candidate.move, Discard | Knock))
    return [
        candidate._replace(move=Draw(Source.UPCARD)) if candidate is take else candidate
        for candidate in ranked
        if candidate is take or isinstance(candidate.move, Draw)
    ]


def kept_cards(view: View, candidate: Candidate) -> CardSet:
    """The ten cards that a candidate leaves in the hand."""
    if candidate.discard is None:
        return view.cards
    return (view.cards | view.discard_pile[-1] if view.phase is Phase.DRAW else view.cards) - candidate.discard


def meld_with(card: Card, cards: CardSet) -> CardSet | None:
    """The card's meld in the best layout of the cards."""
    return next((meld for meld in best_layout(cards).melds if card in meld), None)
