"""The training run: play, learn from the play, and again."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.belief import QUESTIONS
from gin_rummy.evaluation.knocking import DEFENCES
from gin_rummy.evaluation.model import Model, Network
from gin_rummy.evaluation.stakes import RESULTS
from training.equity import match_equity
from training.experience import gather
from training.learner import Learner, belief_gradient, defence_gradient, new_network, value_gradient
from training.luck import LuckFilter
from training.policy import Exploration
from training.styles import FOR_POINTS
from training.tables import face, open_tables

_SELF_PLAY = (FOR_POINTS, 0, 0, 0, 0, 0, 0)
_LAST_NOISE = 0.1
_EQUITY_EVERY = 50
_EQUITY_ROUNDS = 300
"""How many of the latest rounds the match equity is worked out from."""


class Plan(NamedTuple):
    rounds: int = 600
    tables: int = 192
    steps: int = 80
    """The decisions at each table in a round."""
    belief_widths: tuple[int, ...] = (64, 32)
    value_widths: tuple[int, ...] = (128, 64)
    defence_widths: tuple[int, ...] = (64, 48)
    first_rate: float = 1.5e-3
    last_rate: float = 2e-5
    value_reuse: float = 3.0
    extra_noise: float = 0.3
    """How much more noise, in points, is added to each move's value at first than at last."""


COACH_PLAN = Plan(rounds=200, first_rate=4e-4, extra_noise=0.1)


class _Silent(Network):
    """Answers zeros to any number of inputs, which lets them be counted."""

    def logits(self, inputs: Floats) -> Floats:
        return np.zeros((*inputs.shape[:-1], self.layers[0].size), np.float32)


def new_model(plan: Plan, rng: np.random.Generator) -> Model:
    """An untrained model."""
    outputs = (QUESTIONS, len(RESULTS), len(DEFENCES))
    belief, value, defence = (_Silent((np.zeros(size, np.float32),)) for size in outputs)
    silent = Model(belief, value, defence, match_equity(np.arange(1, 50)), np.zeros(2, np.float32))
    inputs = face(silent, open_tables(1, rng)).appraisal.inputs
    return silent._replace(
        belief=new_network((inputs.belief.shape[-1], *plan.belief_widths, QUESTIONS), rng),
        value=new_network((inputs.value.shape[-1], *plan.value_widths, len(RESULTS)), rng),
        defence=new_network((inputs.defence.shape[-1], *plan.defence_widths, len(DEFENCES)), rng),
    )


def train(plan: Plan, seed: int) -> Iterator[Model]:
    """Yield Master's model after each round. Its networks go on changing in place."""
    rng = np.random.default_rng(seed)
    return _rounds(new_model(plan, rng), plan, rng, mixed=True)


def train_coach(master: Model, plan: Plan, seed: int) -> Iterator[Model]:
    """Yield a copy of Master's model after each further round, of sound self-play for plain points alone."""
    return _rounds(deepcopy(master), plan, np.random.default_rng(seed), mixed=False)


def _rounds(model: Model, plan: Plan, rng: np.random.Generator, *, mixed: bool) -> Iterator[Model]:
    belief = Learner(model.belief, belief_gradient, 1_000_000, 2048, reuse=1.0)
    value = Learner(model.value, value_gradient, 1_500_000, 1024, plan.value_reuse)
    defence = Learner(model.defence, defence_gradient, 200_000, 512, reuse=2.0)
    hand_points: deque[Ints] = deque(maxlen=_EQUITY_ROUNDS)
    tables, luck_filter = open_tables(plan.tables, rng, None if mixed else _SELF_PLAY), LuckFilter()
    for done in range(1, plan.rounds + 1):
        left = 1 - done / plan.rounds
        exploration = Exploration(noise=_LAST_NOISE + plan.extra_noise * left, wild_share=0.015)
        experience = gather(model, tables, plan.steps, exploration, luck_filter, rng, mixed=mixed)
        rate = plan.last_rate + (plan.first_rate - plan.last_rate) * left**2
        belief.learn(experience.belief, rate, rng)
        value.learn(experience.value, rate, rng)
        defence.learn(experience.defence, rate, rng)
        hand_points.append(experience.hand_points)
        if done % _EQUITY_EVERY == 0:
            model = model._replace(equity=match_equity(np.concatenate(hand_points)))
        if done == plan.rounds:
            model = model._replace(average_deal=_average_deal(model, 200, plan.tables, rng))
        yield model


def _average_deal(model: Model, batches: int, size: int, rng: np.random.Generator) -> Floats:
    values = []
    for _ in range(batches):
        decisions = face(model, open_tables(size, rng, _SELF_PLAY))
        best = decisions.row_values.max(axis=1)
        np.maximum.at(best, decisions.declarations.position, decisions.knock_values)
        from_stock = decisions.row_values[decisions.appraisal.cards == decisions.positions.upcard[:, None]]
        values.append((best.mean(), from_stock.mean()))
    average: Floats = np.mean(values, axis=0, dtype=np.float32)
    return average
