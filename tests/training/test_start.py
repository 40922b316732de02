"""Release 1's weights in today's networks are release 1's Master, to start from and to measure against."""

import subprocess
import sys

import numpy as np
import pytest

from gin_rummy import Phase, apply, new_match, next_hand
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate, judgement, position
from tests.support.release_1 import WEIGHTS, unpack_release_1
from training.plan import Plan
from training.start import earlier_model

pytestmark = pytest.mark.slow
RELEASE_1_MATCH = """
from gin_rummy import Phase, apply, new_match, next_hand
from gin_rummy.opponents.master.judgement import judge

match = new_match("start")
while match.winner is None:
    best = judge(match.view(), to_the_score=True).best
    print(best.expected_points, best.move)
    match = apply(match, best.move)
    match = next_hand(match) if match.phase is Phase.HAND_OVER else match
"""


def test_widened_weights_play_a_whole_match_as_release_1_does(tmp_path, monkeypatch):
    unpack_release_1(tmp_path)
    played = subprocess.check_output([sys.executable, "-c", RELEASE_1_MATCH], cwd=tmp_path / "backend", text=True)
    model = earlier_model(tmp_path / WEIGHTS, np.random.default_rng(0), Plan().widths)
    for module in (judgement, position):
        monkeypatch.setattr(module, "shipped_model", lambda: model)
    monkeypatch.setattr(position, "_stakes", position._stakes.__wrapped__)

    match = new_match("start")
    for points, move in (line.split(" ", 1) for line in played.splitlines()):
        evaluation = evaluate(match.view(), Stakes.MATCH, OpponentKind.UNKNOWN)
        [chosen] = [each for each in evaluation.candidates if str(each.move) == move]
        # Between two moves of one value, such as a loose K♦ and K♠, the processor's rounding decides.
        assert (chosen.value, chosen.expected_points) == pytest.approx((evaluation.best.value, float(points)), abs=1e-3)
        match = apply(match, chosen.move)
        match = next_hand(match) if match.phase is Phase.HAND_OVER else match
    assert match.winner is not None
