"""The training run: play, learn from the play, and again."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import Ints
from gin_rummy.evaluation.belief import PLACES
from gin_rummy.evaluation.model import NETWORKS, Model
from training.deals import with_average_deal
from training.descent import belief_slopes, defence_slopes, value_slopes
from training.equity import equity_tables
from training.experience import Experience, gather
from training.learner import Learner
from training.luck import LuckFilter
from training.plan import Plan
from training.policy import Exploration, answer_with
from training.start import random_model
from training.styles import FROZEN, fixed_style
from training.tables import Events, open_tables

_EXPLORATION = Exploration(noise=0.03, explorer_noise=0.6, blind_share=0.06)
_FROZEN_EVERY = 4
"""One round in this many is played against a frozen model: by turns the rival three times, and then a later self."""
_WARMING_ROUNDS = 15
_ROUNDS_IN_STAGE = 25
"""After each stage the match equity is worked out anew, and a copy of the model is frozen."""
# Running averages of the weights are steadier than the latest ones. These are the shares of the run that they span.
_PLAYING_SPAN, _FINAL_SPAN = 0.02, 0.14


class Progress(NamedTuple):
    model: Model
    """Its networks go on changing in place."""
    points: Ints
    """What it won in each of the round's hands against the rival, if it played any."""


def train(plan: Plan, seed: int, start: Path | None = None, rival: Path | None = None) -> Iterator[Progress]:
    """Yield after each round. A longer run passes through every shorter one. The rival is by default the start."""
    rng = np.random.default_rng(seed)
    model = Model.load(start) if start else random_model(plan.widths, rng)
    rival = rival or start
    frozen = [Model.load(rival) if rival else deepcopy(model)]
    latest, final = (_with_own_networks(model) for _ in range(2))
    learners = (
        Learner(latest.belief, belief_slopes, capacity=300_000, batch_size=96, reuse=1.0, places=PLACES),
        Learner(latest.deadwood, defence_slopes, capacity=500_000, batch_size=512, reuse=3.0),
        Learner(latest.value, value_slopes, capacity=2_500_000, batch_size=2048, reuse=4.0),
        Learner(latest.defence, defence_slopes, capacity=1_000_000, batch_size=512, reuse=3.0),
    )
    rounds, results = _rounds_of_play(model, frozen, bool(rival), plan, *rng.spawn(1)), []
    experience, points = next(rounds)
    # The next round is played on a second core while this one is learned from. Neither changes what the other reads.
    with ThreadPoolExecutor(1) as player:
        for done in range(1, plan.rounds + 1):
            following = player.submit(next, rounds)
            rate = plan.first_rate / (1 + done / plan.halving_rounds) * min(done / _WARMING_ROUNDS, 1)
            lessons = (experience.belief, experience.deadwood, experience.value, experience.defence)
            for learner, examples in zip(learners, lessons, strict=True):
                learner.learn(examples, rate, rng)
            results.append(experience.results)
            progress, (experience, points) = Progress(final, points), following.result()

            _follow(model, latest, 1 / (1 + _PLAYING_SPAN * done))
            _follow(final, latest, 1 / (1 + _FINAL_SPAN * done))
            if done % _ROUNDS_IN_STAGE == 0:
                model.equity[:] = equity_tables(np.concatenate(results[done // 3 :]))
                frozen.append(deepcopy(model))
            yield progress


def _rounds_of_play(
    model: Model, frozen: list[Model], has_rival: bool, plan: Plan, rng: np.random.Generator
) -> Iterator[tuple[Experience, Ints]]:
    """Each round, with the points won in it against the rival, which is the first of the `frozen`."""
    mixed, duels = open_tables(plan.tables, rng), open_tables(plan.tables, rng, fixed_style(FROZEN))
    answer_with(frozen[0], duels, Events.blank(plan.tables), rng)
    luck_filter = LuckFilter()
    for number in count(1):
        other = None
        if number % _FROZEN_EVERY == 0:
            meets_rival = has_rival and number % (4 * _FROZEN_EVERY)
            other = frozen[0 if meets_rival else rng.integers(len(frozen) // 2, len(frozen))]
        experience = gather(model, mixed if other is None else duels, plan.steps, _EXPLORATION, luck_filter, rng, other)
        yield experience, experience.results[: None if other is frozen[0] else 0, -1]


def _with_own_networks(model: Model) -> Model:
    """A copy that shares the match equity."""
    return deepcopy(model)._replace(equity=model.equity)


def _follow(average: Model, latest: Model, share: float) -> None:
    for name in NETWORKS:
        for layer, newer in zip(getattr(average, name).layers, getattr(latest, name).layers, strict=True):
            layer += share * (newer - layer)


def finished(models: Sequence[Model], seed: int) -> Model:
    """The mean of the models' weights, with the last one's match equity and the worth of its own average deal."""
    model = deepcopy(models[-1])
    for place, earlier in enumerate(list(models)[:-1], 2):
        _follow(model, earlier, 1 / place)
    return with_average_deal(model, np.random.default_rng(seed))
