"""The training commands' arguments."""

import pytest

from training import fit
from training.__main__ import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rounds", "0"], "--rounds"),
        (["--seed", "-1"], "--seed"),
        (["--tables", "0"], "--tables"),
        (["--out", "no/such/folder"], "not a folder"),
        (["--checkpoints", "no/such/folder"], "not a folder"),
        (["--start", "no/such/file"], "not a file"),
        (["--rival", "no/such/file"], "not a file"),
    ],
)
def test_bad_arguments_are_refused_before_any_training(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err.partition("error:")[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([".", "--rounds", "4", "0"], "--rounds"),
        ([".", "--workers", "0"], "--workers"),
        (["no/such/folder"], "not a folder"),
        ([".", "--start", "no/such/file"], "not a file"),
    ],
)
def test_bad_arguments_are_refused_before_any_fitting(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        fit.main(arguments)
    assert cause in capsys.readouterr().err.partition("error:")[2]
