"""The weights of a level. Written by `python -m training.level --seed 1`."""

from gin_rummy.game.level import Fit, Weights

FITTED_TO = "1ed04393c944"
"""The fingerprint of the networks that graded the hands."""
FIT = Fit(
    weights={
        # base, points, turns, gin, hasty_knock, missed_knock, missed_upcard, needless_upcard, discard
        "learner": Weights(-0.7776, 0.0, 0.1984, 3.961, -0.1061, -0.1565, -0.0964, -0.1401, -0.1848),
        "careful": Weights(-0.0029, 0.0, 0.0591, 2.9763, -0.0524, -0.0743, -0.107, -0.1306, -0.157),
        "sharp": Weights(-0.3679, 0.0008, 0.1699, 0.5569, -0.1485, -0.0, -0.1615, -0.1505, -0.1348),
        "master": Weights(-0.333, 0.0021, 0.1694, 0.5569, -0.1481, 0.0, -0.1614, -0.1521, -0.1349),
    },
    style_error=0.047,
    opponent_error=0.025,
    opponents={"learner": 0.2, "careful": 0.5, "sharp": 0.64, "master": 0.73},
)
