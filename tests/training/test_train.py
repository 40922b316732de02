"""Short training runs, from nothing."""

import numpy as np
import pytest

from gin_rummy.evaluation.model import Model
from training.__main__ import main
from training.policy import NO_EXPLORATION, pick
from training.styles import SCRIPTED
from training.tables import advance, face, open_tables
from training.train import Plan, new_model, train

GREEDY = (SCRIPTED, 200, 0, 0, 0, 0.01, 0)


def points_a_hand(model):
    rng, points = np.random.default_rng(0), []
    tables = open_tables(64, rng, GREEDY)
    for _ in range(100):
        decisions = face(model, tables)
        endings = advance(tables, decisions, pick(tables, decisions, NO_EXPLORATION, rng).moves, rng, mixed=False)
        points += list(endings.points[endings.hand_over])
    return np.mean(points)


@pytest.mark.slow
def test_the_command_writes_weights_that_have_learned_something(tmp_path):
    main(["--rounds", "5", "--coach-rounds", "1", "--out", str(tmp_path)])
    master, coach = (Model.load(tmp_path / name) for name in ("weights.npz", "coach-weights.npz"))
    untrained = new_model(Plan(), np.random.default_rng(1))
    assert min(points_a_hand(master), points_a_hand(coach)) > points_a_hand(untrained) + 15
    assert not np.array_equal(master.value.layers[0], coach.value.layers[0])


@pytest.mark.slow
def test_a_seed_makes_the_same_weights_every_time():
    def value_weights(seed):
        *_, model = train(Plan(rounds=2, tables=16, steps=60), seed)
        return model.value.layers[0]

    assert np.array_equal(value_weights(1), value_weights(1))
    assert not np.array_equal(value_weights(1), value_weights(2))


@pytest.mark.parametrize("arguments", [["--rounds", "0"], ["--seed", "-1"], ["--out", "no/such/folder"]])
def test_bad_arguments_are_refused_before_any_training(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert "error:" in capsys.readouterr().err
