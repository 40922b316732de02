"""The training command's arguments."""

import pytest

from training.__main__ import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rounds", "0"], "--rounds"),
        (["--seed", "-1"], "--seed"),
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
