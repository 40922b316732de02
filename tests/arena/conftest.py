import os
import random
import sys
from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def _restore_process_state(monkeypatch):
    """A contest run in this process sets BLAS variables, seeds `random` and adds to the import path."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    state = random.getstate()
    with patch.dict(os.environ):
        yield
    random.setstate(state)
