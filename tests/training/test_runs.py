"""Both stages of training, in runs of a few seconds."""

import numpy as np
import pytest

from gin_rummy.evaluation.model import NETWORKS, Model, Network, shipped_model, softmax
from gin_rummy.evaluation.stakes import RESULTS
from training import fit
from training.__main__ import main
from training.fitting import fitted
from training.luck import LuckFilter
from training.plan import Plan
from training.playouts import merged, play_hands
from training.policy import NO_EXPLORATION, play_step
from training.start import random_model
from training.styles import BASELINE, fixed_style
from training.tables import face, open_tables
from training.train import train

pytestmark = pytest.mark.slow
SMALL = Plan(rounds=23, tables=64, steps=50, widths=((16,),) * len(NETWORKS), first_rate=0.02)


def points_a_hand(model):
    rng, points = np.random.default_rng(0), []
    tables = open_tables(64, rng, fixed_style(BASELINE))
    for _ in range(60):
        *_, events = play_step(model, tables, NO_EXPLORATION, rng)
        points += list(events.points[events.hand_over])
    return np.mean(points)


def test_self_play_teaches_random_networks_to_play():
    *_, last = train(SMALL, seed=1)
    assert points_a_hand(last.model) > points_a_hand(random_model(SMALL.widths, np.random.default_rng(1))) + 15


def test_a_seed_makes_the_same_weights_every_time_and_a_longer_run_passes_through_a_shorter():
    def second_round(seed, rounds):
        run = train(SMALL._replace(rounds=rounds, tables=16), seed)
        return [next(run) for _ in range(2)][-1].model.value.layers[0]

    assert np.array_equal(second_round(1, rounds=2), second_round(1, rounds=9))
    assert not np.array_equal(second_round(1, rounds=2), second_round(2, rounds=2))


def test_the_command_writes_the_weights_that_it_trained(tmp_path):
    random_model(SMALL.widths, np.random.default_rng(0)).save(path := tmp_path / "start.npz")
    main(["--rounds", "4", "--tables", "8", "--start", str(path), "--out", str(tmp_path)])
    written, start = Model.load(tmp_path / "weights.npz"), Model.load(path)
    assert not np.array_equal(written.value.layers[0], start.value.layers[0])
    assert written.average_deal.all()


def test_the_fit_lessens_a_bias():
    *hidden, last = (layer.copy() for layer in shipped_model().value.layers)
    last[-1] += RESULTS > 0
    hopeful, rng = shipped_model()._replace(value=Network((*hidden, last))), np.random.default_rng(0)
    playouts = play_hands(hopeful, open_tables(256, rng), LuckFilter(), rng)
    unmet = face(hopeful, open_tables(64, rng)).appraisal.inputs.value

    def hope_of(model):
        return (softmax(model.value.logits(unmet)) @ (RESULTS > 0)).mean()

    # The fit's steps are small, so it needs copies to take enough of them.
    assert hope_of(fitted(hopeful, merged([playouts] * 50), rng)) < hope_of(hopeful) - 0.005


def test_the_fit_goes_on_from_its_checkpoints_to_the_same_weights(tmp_path):
    def run(name, *rounds):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        fit.main([str(folder), "--out", str(folder), "--tables", "4", "--workers", "1", "--rounds", *rounds])
        return Model.load(folder / "weights.npz").value.layers[0]

    stopped, resumed, whole = run("stopped", "1"), run("stopped", "1", "1"), run("whole", "1", "1")
    assert np.array_equal(resumed, whole)
    assert not np.array_equal(stopped, whole)
