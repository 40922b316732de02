"""Plays the tables for a while, and turns the play into examples for the three networks."""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import RANK_POINTS
from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation import belief
from gin_rummy.evaluation.arrays import CARDS, Flags, Floats, Ints, card_flags
from gin_rummy.evaluation.knocking import DEFENCES, Declarations
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.position import KNOWN, OWN
from gin_rummy.evaluation.stakes import RESULTS, certain_forecast
from training import rules
from training.compiled import compiled, least_deadwood
from training.luck import LUCK_TERMS, LuckFilter
from training.policy import Exploration, Picks, pick
from training.scripted import least_after_discard
from training.styles import FOR_POINTS, RULED
from training.tables import Decisions, Endings, Tables, advance, face

TRACE_DECAY = 0.6
"""The λ of TD(λ), for each decision: how much of a target comes from later than the next forecast."""
_BELIEF_SHARE = 16
"""One position in this many teaches the belief network. Each has 52 cards to teach with."""
_MOST_POINTS = 130
_CERTAIN = certain_forecast(np.arange(-_MOST_POINTS, _MOST_POINTS + 1))
_DEFENCE_TARGETS = np.stack(
    [np.interp(np.arange(101), DEFENCES, only) for only in np.eye(len(DEFENCES))], axis=-1
).astype(np.float32)


class Examples(NamedTuple):
    inputs: Floats
    targets: Floats
    weights: Floats
    """By example and output. For beliefs, whether the question applies; for values, the stakes."""


class Experience(NamedTuple):
    belief: Examples
    value: Examples
    defence: Examples
    hand_points: Ints
    """The results of the hands of self-play for points."""


class _Step(NamedTuple):
    """What is kept of one decision at every table, until its outcome is known."""

    seat: Ints
    teaches: Flags
    row_inputs: Floats
    forecast: Floats
    stakes: Floats
    picks: Picks
    endings: Endings
    watched: Ints
    """The tables whose positions teach the belief network."""
    beliefs: Examples


def gather(
    model: Model,
    tables: Tables,
    steps: int,
    exploration: Exploration,
    luck_filter: LuckFilter,
    rng: np.random.Generator,
    *,
    mixed: bool,
) -> Experience:
    """Play so many decisions at every table: against `mixed` styles, or else against sound play alone."""
    history, defences, hand_points = [], [], []
    everyone = np.arange(len(tables))
    for _ in range(steps):
        decisions = face(model, tables)
        picks = pick(tables, decisions, exploration, rng)
        seat, kind = tables["seat"].copy(), tables["style"]["kind"].copy()
        other_hands = tables["hands"][everyone, 1 - seat]
        learns = (kind != RULED) | (seat == 0)
        if not mixed:
            # A hand spoiled unseen would teach that the other seat is weaker than it is, by some 3 points.
            learns &= tables["played_wild"][everyone, 1 - seat] == 0
            tables["played_wild"][everyone, seat] |= picks.wild
        watched = np.flatnonzero(learns & (rng.integers(0, _BELIEF_SHARE, len(tables)) == 0))
        beliefs = _belief_examples(decisions, other_hands, watched)
        defences.append(_defence_examples(decisions, other_hands, learns, rng))

        endings = advance(tables, decisions, picks.moves, rng, mixed)
        teaches = learns & (picks.moves.knock < 0) & (decisions.positions.stock_count > STOCK_RESERVE)
        row_inputs = decisions.appraisal.inputs.value[everyone, picks.moves.row]
        forecast, stakes = decisions.appraisal.row_forecasts[everyone, picks.moves.row], decisions.positions.stakes
        history.append(_Step(seat, teaches, row_inputs, forecast, stakes, picks, endings, watched, beliefs))
        hand_points.append(endings.points[endings.hand_over & (kind == FOR_POINTS)])
    return Experience(
        _with_next_discards(history),
        _value_examples(history, luck_filter),
        _merge(defences),
        np.concatenate(hand_points),
    )


def _merge(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def _value_examples(history: list[_Step], luck_filter: LuckFilter) -> Examples:
    """Work back from the last step, carrying for each seat the target of its previous move, and the luck in it."""
    count = len(history[0].seat)
    everyone = np.arange(count)
    carried, is_known = np.zeros((count, 2, len(RESULTS)), np.float32), np.zeros((count, 2), np.bool_)
    luck = np.zeros((count, 2, 2, LUCK_TERMS), np.float32)
    parts = []
    for step in reversed(history):
        over, wild, mover = step.endings.hand_over, step.picks.wild, (everyone, step.seat)
        carried[over] = _CERTAIN[_MOST_POINTS + np.outer(step.endings.points[over], (1, -1))]
        is_known[over], luck[over] = True, 0
        luck[:, 0] += step.endings.luck
        luck[:, 1] += step.endings.luck[:, ::-1]
        used = step.teaches & is_known[mover]
        parts.append(
            [each[used] for each in (step.row_inputs, carried[mover], step.stakes, step.forecast, luck[mover])]
        )

        # A knock's forecast is learned from the true hands, and is far steadier than its one result.
        decay = np.float32(TRACE_DECAY) * (is_known[mover] & ~wild & (step.picks.moves.knock < 0))[:, None]
        carried[mover] = decay * carried[mover] + (1 - decay) * step.picks.best_forecast
        luck[mover] *= decay[..., None]
        is_known[mover] = True
        # Nor should the other seat learn to count on a wild move.
        is_known[wild, 1 - step.seat[wild]] = False
    inputs, targets, stakes, forecasts, terms = map(np.concatenate, zip(*parts, strict=True))
    return Examples(inputs, luck_filter.steady(targets, forecasts, terms.reshape(len(terms), -1)), stakes)


def _belief_examples(decisions: Decisions, other_hands: Ints, watched: Ints) -> Examples:
    """By position and card, with the next discard still to be filled in."""
    marks, hands = decisions.positions.marks[watched], other_hands[watched]
    unseen, held = belief.unseen_flags(decisions.positions)[watched], card_flags(hands)
    applies = np.empty((len(watched), CARDS, belief.QUESTIONS), np.float32)
    applies[..., belief.HELD] = unseen
    applies[..., belief.LOOSE] = applies[..., belief.THROWN_NEXT] = unseen + marks[..., KNOWN]
    # The questions from here on are about a card that the other seat might yet be given.
    applies[..., belief.WANTED :] = ((unseen & ~held) + marks[..., OWN])[..., None]
    return Examples(decisions.appraisal.inputs.belief[watched], true_answers(hands), applies)


def _with_next_discards(history: list[_Step]) -> Examples:
    # -1 is no discard before the hand ended, and -2 is not played yet.
    upcoming = np.full_like(history[0].endings.discards, -2)
    for step in reversed(history):
        upcoming[step.endings.hand_over] = -1
        upcoming = np.where(step.endings.discards >= 0, step.endings.discards, upcoming)
        discards = upcoming[step.watched, 1 - step.seat[step.watched], None]
        step.beliefs.targets[..., belief.THROWN_NEXT] = discards == np.arange(CARDS)
        step.beliefs.weights[..., belief.THROWN_NEXT] *= discards != -2
    by_position = _merge([step.beliefs for step in history])
    in_play = by_position.weights.any(axis=-1)
    return Examples(*(array[in_play] for array in by_position))


@compiled
def true_answers(hands: Ints) -> Floats:
    """What each card is to each hand of ten, but for its next discard."""
    answers = np.zeros((len(hands), CARDS, belief.QUESTIONS), np.float32)
    for at, hand in enumerate(hands):
        deadwood = least_deadwood(hand)
        for card in range(CARDS):
            points, answer = RANK_POINTS[card % 13], answers[at, card]
            if hand >> card & 1:
                answer[belief.HELD] = 1
                answer[belief.LOOSE] = least_deadwood(hand ^ 1 << card) == deadwood - points
            elif least_deadwood(hand | 1 << card) < deadwood + points:
                answer[belief.WANTED] = 1
                answer[belief.STARTS_MELD] = least_deadwood(hand | 1 << card) < deadwood
                after = least_after_discard(hand | 1 << card, card)
                answer[belief.GIVES_KNOCK], answer[belief.GIVES_GIN] = after <= KNOCK_LIMIT, after == 0
    return answers


def _defence_examples(decisions: Decisions, other_hands: Ints, learns: Flags, rng: np.random.Generator) -> Examples:
    """One declaration from each position that has any: the true hand tells what it would have met."""
    at = decisions.declarations.position
    tables, first, counts = np.unique(at, return_index=True, return_counts=True)
    chosen = (first + rng.integers(0, counts))[learns[tables]]
    defences = _defences(decisions.declarations, other_hands, chosen)
    return Examples(
        decisions.appraisal.inputs.defence[chosen], _DEFENCE_TARGETS[defences], np.ones((len(chosen), 1), np.float32)
    )


@compiled
def _defences(declarations: Declarations, other_hands: Ints, chosen: Ints) -> Ints:
    at, deadwood, runs, sets = declarations
    return np.array(
        [rules.defence(other_hands[at[one]], deadwood[one], runs[one], sets[one]) for one in chosen], np.int64
    )
