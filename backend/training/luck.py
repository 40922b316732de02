"""Takes luck out of the value network's targets.

Most of a target's noise is which cards happened to be drawn, and what the other seat happened to hold. A draw's
effects, less their average over the stock, have a mean of zero whatever came before. So has the truth about the other
hand, less what the networks believed of it. Any multiple of such a term can be taken from a target without bias, and
least squares finds the multiples that leave the least noise.
"""

import numpy as np

from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.appraisal import Appraisal
from gin_rummy.evaluation.arrays import NO_CARD, Flags, Floats, Ints, columns
from gin_rummy.evaluation.belief import GIVES_GIN, GIVES_KNOCK, HELD, LOOSE, STARTS_MELD, WANTED
from gin_rummy.evaluation.knocking import DEFENCES
from training.compiled import compiled, least_after_discard, least_deadwood, points_of

_EFFECTS, _CIRCUMSTANCES = 11, 10
LUCK_TERMS = _EFFECTS * _CIRCUMSTANCES
_DEADWOOD_MARKS = np.array([2, 5, 10, 19, 35])
_AT_MOST = (DEFENCES[:, None] <= _DEADWOOD_MARKS).astype(np.float32)
_USES = (WANTED, STARTS_MELD, GIVES_KNOCK, GIVES_GIN)
_MEMORY = 0.97


@compiled
def _after_draw(hand: int, card: int, now: int, of_nine: int) -> tuple[int, bool]:
    """The least deadwood after a draw and a discard, and whether that is for melding the card."""
    unmelded = min(now, of_nine + points_of(card))
    after = least_after_discard(hand | 1 << card, NO_CARD) if meld_makers(hand) >> card & 1 else unmelded
    return after, after < unmelded


@compiled
def note_luck(terms: Floats, hand: int, other_hand: int, stock: Ints, would_knock: bool) -> None:
    """Fill in the terms for drawing the first card of the stock: each effect, under each circumstance."""
    now, of_nine = least_deadwood(hand), least_after_discard(hand, NO_CARD)
    other, other_of_nine = least_deadwood(other_hand), least_after_discard(other_hand, NO_CARD)
    surprise, gin_share, other_gin_share = np.zeros(_EFFECTS), 0.0, 0.0
    for place, card in enumerate(stock):
        after, melds = _after_draw(hand, card, now, of_nine)
        # A card that the other seat could use is now either kept from it, or thrown to it.
        other_after, other_melds = _after_draw(other_hand, card, other, other_of_nine)
        saved, joins, use = (now - after) / 10, 1.0 * melds, other_melds * (other**0.5 - other_after**0.5)
        effects = (
            1.0 * (after == 0),
            1.0 * (after <= 4),
            1.0 * (after <= KNOCK_LIMIT),
            saved,
            joins,
            joins * saved,
            after**0.5,
            use * joins,
            use * (1 - joins),
            (other_after == 0) * (1 - joins),
            other_melds * (1 - joins),
        )
        weight = (place == 0) - 1 / len(stock)
        for kind in range(_EFFECTS):
            surprise[kind] += effects[kind] * weight
        gin_share += (after == 0) / len(stock)
        other_gin_share += (other_after == 0) / len(stock)
    circumstances = (
        1.0,
        len(stock) / 31,
        now**0.5 / 5,
        other**0.5 / 5,
        1.0 * (now <= KNOCK_LIMIT),
        1.0 * (other <= KNOCK_LIMIT),
        1.0 * would_knock,
        gin_share**0.5,
        other_gin_share**0.5,
        3 / len(stock),
    )
    for kind in range(_CIRCUMSTANCES):
        for effect in range(_EFFECTS):
            terms[kind * _EFFECTS + effect] = circumstances[kind] * surprise[effect]


def hidden_luck(appraisal: Appraisal, rows: Ints, draws_next: Flags, truth: Floats, other_deadwood: Ints) -> Floats:
    """By position: how the other hand differs from what was believed, in the ways that matter to the row played."""
    beliefs, outlook, played = appraisal.beliefs, appraisal.outlook, (np.arange(len(rows)), rows)
    in_stock = (beliefs.drawn_next > 0) * (1 - truth[..., HELD])
    drawn_next = in_stock / in_stock.sum(axis=1, keepdims=True)
    saved = np.sqrt(outlook.deadwood[played], dtype=np.float32)[:, None] - np.sqrt(outlook.deadwood_after[played])
    helps = (np.maximum(saved, 0), outlook.deadwood_after[played] == 0)
    loose = truth[..., LOOSE] - beliefs.loose
    whereabouts = (
        drawn_next - beliefs.drawn_next,
        loose / 10,
        loose * beliefs.thrown_next / (beliefs.loose + 0.01) / 5,
    )
    thrown = (played[0], appraisal.cards[played])
    surprises = [
        *((other_deadwood[:, None] <= _DEADWOOD_MARKS) - appraisal.other_deadwood @ _AT_MOST).T,
        *(10 * np.vecdot(place, effect) for place in whereabouts for effect in helps),
        *(
            5 * (np.vecdot(drawn_next, truth[..., question]) - np.vecdot(beliefs.drawn_next, beliefs[question]))
            for question in _USES
        ),
        *((truth[..., question][thrown] - beliefs[question][thrown]) * ~draws_next for question in _USES),
    ]
    return columns(surprises)


def draw_terms(draws: Floats, values: Floats) -> Floats:
    """By example: the terms of each seat's draw, and their effects again by the value that was expected."""
    scaled = draws[..., :_EFFECTS] * (values[:, None, None] / np.float32(20))
    return np.hstack([draws[:, 0], draws[:, 1], scaled[:, 0], scaled[:, 1]])


def with_circumstances(
    draws: Floats, hidden: Floats, values: Floats, deadwood: Ints, stock_counts: Ints, draws_next: Flags
) -> Floats:
    """By example: all the terms. How much a surprise changes depends on what was expected before it."""
    factors = columns(
        [
            np.ones(len(values)),
            values / 20,
            np.sqrt(deadwood / 25),
            deadwood <= KNOCK_LIMIT,
            stock_counts / 31,
            draws_next,
        ]
    )
    surprises = (hidden[:, None] * factors[..., None]).reshape(len(values), factors.shape[1] * hidden.shape[1])
    # Beliefs can be a little off on the whole, which must not move every target.
    surprises -= surprises.sum(axis=0) / max(len(values), 1)
    return np.hstack([draw_terms(draws, values), surprises])


class LuckFilter:
    """A running least-squares fit of the forecasts' errors to the luck terms."""

    def __init__(self) -> None:
        self.covariance = self.agreement = np.zeros((1, 1))

    def steady(self, surprises: Floats, terms: Floats) -> Floats:
        """The surprises without their luck. A target made from them still adds up to 1, but may go below 0."""
        self.covariance = _MEMORY * self.covariance + terms.T @ terms
        self.agreement = _MEMORY * self.agreement + terms.T @ surprises
        multiples = np.linalg.solve(self.covariance + np.eye(len(self.covariance)), self.agreement)
        return surprises - terms @ multiples.astype(np.float32)
