"""What each card of the stock would be worth as the next draw: a quick estimate, for luck.

The other hand is inferred once for a draw, not once for each card, cards that are alike to the hand share a value,
and only the likeliest discards are tried.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gin_rummy.engine.cards import LANE, Card
from gin_rummy.engine.draws import draws_to, meld_makers
from gin_rummy.engine.hand import is_last_turn
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.view import View
from gin_rummy.evaluation.appraisal import outlook_of
from gin_rummy.evaluation.arrays import CARD_BITS, NO_CARD, Flags, Floats, Ints
from gin_rummy.evaluation.batching import batch_logits
from gin_rummy.evaluation.belief import Beliefs, belief_facts, bounded, context_of, infer, table_inputs
from gin_rummy.evaluation.certainty import meld_bounds, note_defences
from gin_rummy.evaluation.knocking import Declarations, forecast_knocks
from gin_rummy.evaluation.lookahead import Outlook
from gin_rummy.evaluation.masks import in_runs, in_sets
from gin_rummy.evaluation.model import Model, shipped_model, softmax
from gin_rummy.evaluation.position import OWN, PILE, SHOWN, Positions, positions_of
from gin_rummy.evaluation.prospects import value_inputs
from gin_rummy.evaluation.rows import deadwood_after_draw, describe_rows
from gin_rummy.evaluation.stakes import PLAIN_STAKES
from gin_rummy.evaluation.terms import OpponentKind, Stakes

_POINTS_IN_BAND = 3
_DISCARDS_TRIED = 3


def draw_values(view: View, draws: Sequence[Card]) -> list[float]:
    """The best move's plain points, against a sound player, after each of these draws from the stock."""
    return all_draw_values([view], [draws])[0]


def all_draw_values(views: Sequence[View], draws: Sequence[Sequence[Card]]) -> list[list[float]]:
    """`draw_values` for several views at once, which is much quicker."""
    if not views:
        return []
    stand_ins = [_stand_ins(view, cards) for view, cards in zip(views, draws, strict=True)]
    cases = sorted({(at, card.index) for at, chosen in enumerate(stand_ins) for card in chosen.values()})
    of_view, drawn = np.array(cases).T
    model, before = shipped_model(), _drawing(views)
    beliefs = infer(model.belief, before, belief_facts(before, table_inputs(before)))
    plays_on = np.array([not is_last_turn(view.stock_count - 1, len(view.history)) for view in views])
    best = _best_values(model, _holding(before, of_view, drawn), _without(beliefs, of_view, drawn), plays_on[of_view])
    values = dict(zip(cases, best.tolist(), strict=True))
    return [[values[at, stand_ins[at][card].index] for card in cards] for at, cards in enumerate(draws)]


def _stand_ins(view: View, draws: Sequence[Card]) -> dict[Card, Card]:
    """For each draw, the middle one of those that are alike to the hand, whatever the order of the draws.

    A card that melds is like no other. The rest are told apart by their points, and by bringing an out or a knock.
    """
    loose, melding = best_layout(view.cards).deadwood_cards.mask, meld_makers(view.cards.mask)
    no_outs_yet = view.unseen_cards.mask & ~meld_makers(loose)
    knock_cards = draws_to(view.cards, view.unseen_cards).knock_cards.mask
    alike: defaultdict[Card | tuple[int, bool, bool], list[Card]] = defaultdict(list)
    # Suits go by what has been seen of them, and not by name.
    seen = (view.cards.mask, view.pile_cards.mask, view.known_cards.mask)
    suits = [[cards >> 13 * suit & LANE for cards in seen] for suit in range(4)]
    for card in sorted(draws, key=lambda card: (card.rank, suits[card.suit], card.suit)):
        brings_out = meld_makers(loose | card.bit) & no_outs_yet != 0
        kind = ((card.points - 1) // _POINTS_IN_BAND, brings_out, card.bit & knock_cards != 0)
        alike[card if card.bit & melding else kind].append(card)
    return {card: cards[len(cards) // 2] for cards in alike.values() for card in cards}


def _drawing(views: Sequence[View]) -> Positions:
    """The positions with the upcard left, and the card from the stock not yet seen."""
    positions = positions_of(views, Stakes.POINTS, OpponentKind.SOUND)
    positions.marks[np.arange(len(views))[:, None], positions.upcard[:, None], [OWN, SHOWN, PILE]] = (0, 0, 1)
    positions.hand[:] ^= CARD_BITS[positions.upcard]
    positions.upcard[:], positions.stock_count[:] = NO_CARD, positions.stock_count - 1
    return positions


def _holding(drawing: Positions, at: Ints, drawn: Ints) -> Positions:
    positions = Positions._make(array[at] for array in drawing)
    positions.hand[:] |= CARD_BITS[drawn]
    positions.unseen[:] ^= CARD_BITS[drawn]
    positions.marks[np.arange(len(at)), drawn, OWN] = 1
    return positions


def _without(drawing: Beliefs, at: Ints, drawn: Ints) -> Beliefs:
    """The beliefs once each drawn card is known to be neither in the other hand nor in the stock."""
    beliefs = Beliefs._make(array[at] for array in drawing)
    for chances in (beliefs.held, beliefs.loose, beliefs.thrown_next, beliefs.drawn_next):
        chances[np.arange(len(at)), drawn] = 0
    beliefs.drawn_next[:] /= beliefs.drawn_next.sum(axis=1, keepdims=True)
    return beliefs


def _best_values(model: Model, positions: Positions, beliefs: Beliefs, plays_on: Flags) -> Floats:
    beliefs = bounded(beliefs, positions, meld_bounds(positions.known, positions.unseen))
    context = context_of(positions, table_inputs(positions), beliefs)
    cards, outlook = outlook_of(positions, beliefs)
    knocks = _lowest_knocks(outlook)
    knock_forecasts = forecast_knocks(model.defence, positions, knocks, beliefs, context, note_defences).forecasts
    other_deadwood = softmax(model.deadwood.logits(context))
    likeliest = _likeliest_discards(outlook, beliefs)
    for_value = value_inputs(positions, cards, likeliest, beliefs, other_deadwood, context, describe_rows)
    values: Floats = (softmax(batch_logits(model.value, for_value)) @ PLAIN_STAKES).max(axis=1) * plays_on
    # Gin is always taken.
    values[knocks.position[knocks.deadwood == 0]] = -np.inf
    np.maximum.at(values, knocks.position, knock_forecasts @ PLAIN_STAKES)
    return values


def _likeliest_discards(outlook: Outlook, beliefs: Beliefs) -> Outlook:
    """The rows that can expect the least deadwood after their next draw."""
    expected = (deadwood_after_draw(outlook).astype(np.float32) @ beliefs.drawn_next[..., None])[..., 0]
    return outlook.of_rows(expected.round(2).argsort(axis=1, kind="stable")[:, :_DISCARDS_TRIED])


def _lowest_knocks(outlook: Outlook) -> Declarations:
    """A declaration with the least deadwood, for each position that can knock."""
    at = np.flatnonzero(outlook.deadwood.min(axis=1) <= KNOCK_LIMIT)
    row = (at, outlook.deadwood[at].argmin(axis=1))
    sets = in_sets(outlook.in_melds[row])
    return Declarations(at, outlook.deadwood[row], in_runs(outlook.in_melds[row] & ~sets), sets)
