"""The weights of a level. Written by `python -m training.level --seed 1`."""

from gin_rummy.game.level import Fit, Weights

FITTED_TO = "1ed04393c944"
"""The fingerprint of the networks that graded the hands."""
FIT = Fit(
    weights={
        # base, points, turns, gin, hasty_knock, missed_knock, missed_upcard, needless_upcard, discard
        "learner": Weights(-0.6579, 0.0, 0.1541, 6.1619, 0.0, -0.2068, -0.0972, -0.143, -0.1902),
        "careful": Weights(0.791, 0.0, -0.0763, 4.3551, -0.0521, -0.0654, -0.1045, -0.1081, -0.1624),
        "sharp": Weights(0.021, 0.0022, 0.1281, 0.8425, -0.185, 0.0, -0.173, -0.1477, -0.1422),
        "master": Weights(0.06, 0.0036, 0.1276, 0.8424, -0.1845, 0.0, -0.1729, -0.1493, -0.1422),
    },
    style_error=0.04,
    opponent_error=0.024,
    opponents={"learner": 0.2, "careful": 0.5, "sharp": 0.64, "master": 0.73},
)
