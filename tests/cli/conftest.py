import os

import pytest

from gin_rummy.cli import main


@pytest.fixture
def gin_rummy(capsys, monkeypatch):
    """Runs the command in this process, and gives its status, output and errors."""
    monkeypatch.setattr(os, "environ", {name: value for name, value in os.environ.items() if "GIN_RUMMY" not in name})

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
