"""The weights of a level. Written by `python -m training.level --seed 1`."""

from gin_rummy.game.level import Fit, Weights

FITTED_TO = "1ed04393c944"
"""The fingerprint of the networks that graded the hands."""
FIT = Fit(
    weights={
        # base, points, turns, hasty_knock, missed_knock, upcard, discard
        "learner": Weights(-2.0696, 0.0182, 0.4926, -0.3626, -0.3359, -0.1922, -0.2229),
        "careful": Weights(-1.1573, 0.0192, 0.3024, -0.1041, -0.1469, -0.1821, -0.1815),
        "sharp": Weights(0.1686, 0.0068, 0.118, -0.2077, 0.0, -0.1367, -0.1379),
        "master": Weights(-0.3167, 0.0118, 0.2025, -0.2075, 0.0, -0.1701, -0.139),
    },
    style_error=0.198,
    opponent_error=0.158,
    opponents={"learner": 0.18, "careful": 0.5, "sharp": 0.65, "master": 0.75},
)
