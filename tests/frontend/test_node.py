"""Runs the page's DOM-free tests with the rest."""

import shutil
import subprocess
import sys
from pathlib import Path

import playwright
import pytest

from tests.support.server import clean_environment

HERE = Path(__file__).parent
FILES = [
    pytest.param(file, marks=[pytest.mark.slow] if file.name == "simulation.test.js" else [])
    for file in sorted(HERE.glob("*.test.js"))
]


def node():
    """Playwright carries a current Node.js, so these tests need none installed."""
    found = shutil.which("node", path=Path(playwright.__file__).with_name("driver")) or shutil.which("node")
    return found or pytest.skip("Node.js is missing: install version 20.19 or later")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file, server):
    environment = clean_environment(PYTHON=sys.executable, SERVER_URL=server.url)
    run = subprocess.run([node(), "--test", file], cwd=HERE.parents[1], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
