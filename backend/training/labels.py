"""Examples for the belief, deadwood and defence networks, labelled by the other seat's true hand."""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation import belief
from gin_rummy.evaluation.arrays import CARDS, Floats, Ints
from gin_rummy.evaluation.knocking import DEFENCE_SHARES, Declarations
from gin_rummy.evaluation.position import KNOWN, OWN
from training import rules
from training.compiled import compiled, least_after_discard, least_deadwood, points_of
from training.tables import Decisions

_LEAST_PRIOR = 1e-9


class Examples(NamedTuple):
    inputs: Floats
    targets: Floats
    weights: Floats
    """By example and output. For beliefs, whether the question applies; for values, the stakes; else log priors."""


def merged(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


@compiled
def true_answers(hands: Ints) -> tuple[Floats, Ints]:
    """What each card is to each hand of ten, but for its next discard, and each hand's deadwood."""
    answers, deadwoods = np.zeros((len(hands), CARDS, belief.QUESTIONS), np.float32), np.empty_like(hands)
    for at, hand in enumerate(hands):
        deadwood = deadwoods[at] = least_deadwood(hand)
        melding = meld_makers(hand)
        for card in range(CARDS):
            if hand >> card & 1:
                answers[at, card, belief.HELD] = 1
                answers[at, card, belief.LOOSE] = least_deadwood(hand ^ 1 << card) == deadwood - points_of(card)
            elif melding >> card & 1 and least_deadwood(hand | 1 << card) < deadwood + points_of(card):
                after = least_after_discard(hand | 1 << card, card)
                answers[at, card, belief.WANTED] = 1
                answers[at, card, belief.STARTS_MELD] = least_deadwood(hand | 1 << card) < deadwood
                answers[at, card, belief.GIVES_KNOCK] = after <= KNOCK_LIMIT
                answers[at, card, belief.GIVES_GIN] = after == 0
    return answers, deadwoods


def belief_examples(decisions: Decisions, truth: Floats, watched: Ints) -> Examples:
    """By watched position and card, with the next discard still to be filled in."""
    marks, answers = decisions.positions.marks[watched], truth[watched]
    unseen = decisions.appraisal.beliefs.drawn_next[watched] > 0
    applies = np.empty_like(answers)
    applies[..., belief.HELD] = unseen
    applies[..., belief.LOOSE] = applies[..., belief.THROWN_NEXT] = unseen + marks[..., KNOWN]
    # The questions from here on are about a card that the other seat might yet be given.
    applies[..., belief.WANTED :] = (unseen * (1 - answers[..., belief.HELD]) + marks[..., OWN])[..., None]
    return Examples(decisions.appraisal.inputs.belief[watched], answers, applies)


def add_next_discards(examples: Examples, discards: Ints) -> Examples:
    """Finish `belief_examples`. A discard of -1 is none, and -2 is not known."""
    examples.targets[..., belief.THROWN_NEXT] = discards[:, None] == np.arange(CARDS)
    examples.weights[..., belief.THROWN_NEXT] *= discards[:, None] != -2
    return examples


def deadwood_examples(decisions: Decisions, watched: Ints, other_deadwood: Ints) -> Examples:
    targets = DEFENCE_SHARES[other_deadwood[watched]]
    return Examples(decisions.appraisal.inputs.deadwood[watched], targets, np.zeros_like(targets))


def defence_examples(decisions: Decisions, chosen: Ints, other_hands: Ints) -> Examples:
    """For some declarations. Each count's prior is shared among the `DEFENCES` as the count itself is."""
    knocks, defences = decisions.appraisal.knocks, _defences(decisions.declarations, other_hands, chosen)
    log_priors = np.log(knocks.priors[chosen] @ DEFENCE_SHARES + _LEAST_PRIOR)
    return Examples(knocks.inputs[chosen], DEFENCE_SHARES[defences], log_priors)


@compiled
def _defences(declarations: Declarations, other_hands: Ints, chosen: Ints) -> Ints:
    at, deadwood, runs, sets = declarations
    defences = np.empty_like(chosen)
    for place, one in enumerate(chosen):
        defences[place] = rules.defence(other_hands[at[one]], deadwood[one], runs[one], sets[one])
    return defences
