"""The part of training that needs PyTorch, which is too large a download for CI.

pytest collects this file only by name: `pytest tests/training/with_torch.py`.
"""

import numpy as np

from gin_rummy.evaluation.model import Model, Network, shipped_model
from gin_rummy.evaluation.stakes import RESULTS
from training import fit
from training.__main__ import main
from training.labels import Examples
from training.learner import Learner, defence_loss
from training.plan import Plan
from training.policy import NO_EXPLORATION, play_step
from training.start import random_model
from training.styles import BASELINE, fixed_style
from training.tables import face, open_tables
from training.train import train


def points_a_hand(model):
    rng, points = np.random.default_rng(0), []
    tables = open_tables(64, rng, fixed_style(BASELINE))
    for _ in range(100):
        *_, events = play_step(model, tables, NO_EXPLORATION, rng)
        points += list(events.points[events.hand_over])
    return np.mean(points)


def test_a_learner_fits_what_no_straight_line_can():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2000, 2)).astype(np.float32)
    classes = (inputs.prod(axis=1) > 0).astype(int)
    network = Network(tuple(rng.normal(0, 0.5, shape).astype(np.float32) for shape in ((3, 16), (17, 2))))
    learner = Learner(network, defence_loss, capacity=2000, batch_size=100, reuse=20)
    learner.learn(Examples(inputs, np.eye(2, dtype=np.float32)[classes], np.zeros((2000, 1), np.float32)), 0.01, rng)
    assert (network.logits(inputs).argmax(axis=1) == classes).mean() > 0.95


def test_the_command_writes_weights_that_have_learned_something(tmp_path):
    # The rate of learning is still warming up for the first 15 rounds.
    main(["--rounds", "25", "--out", str(tmp_path)])
    untrained = random_model(Plan().widths, np.random.default_rng(1))
    assert points_a_hand(Model.load(tmp_path / "weights.npz")) > points_a_hand(untrained) + 15


def test_a_seed_makes_the_same_weights_every_time_and_a_longer_run_passes_through_a_shorter():
    def second_round(seed, rounds):
        run = train(Plan(rounds=rounds, tables=16, steps=60), seed)
        return [next(run) for _ in range(2)][-1].model.value.layers[0]

    assert np.array_equal(second_round(1, rounds=2), second_round(1, rounds=9))
    assert not np.array_equal(second_round(1, rounds=2), second_round(2, rounds=2))


def test_the_fit_lessens_a_bias_and_goes_on_from_its_checkpoints_to_the_same_weights(tmp_path):
    *hidden, hopeful = (layer.copy() for layer in shipped_model().value.layers)
    hopeful[-1] += RESULTS > 0
    shipped_model()._replace(value=Network((*hidden, hopeful))).save(start := tmp_path / "hopeful.npz")

    def run(name, *rounds):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        fit.main(
            [
                str(folder),
                "--start",
                str(start),
                "--out",
                str(folder),
                "--tables",
                "32",
                "--workers",
                "1",
                "--rounds",
                *rounds,
            ]
        )
        return Model.load(folder / "weights.npz")

    def hope_of(model):
        return face(model, open_tables(64, np.random.default_rng(0))).appraisal.row_forecasts[..., RESULTS > 0].sum()

    run("stopped", "1")
    resumed, whole = run("stopped", "1", "1"), run("whole", "1", "1")
    assert np.array_equal(resumed.value.layers[0], whole.value.layers[0])
    assert hope_of(whole) < hope_of(Model.load(start))
