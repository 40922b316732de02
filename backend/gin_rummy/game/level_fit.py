"""The weights of a level. Written by `python -m training.level --seed 1`."""

from gin_rummy.game.level import Fit, Weights

FITTED_TO = "1ed04393c944"
"""The fingerprint of the networks that graded the hands."""
FIT = Fit(
    weights={
        # base, points, turns, hasty_knock, missed_knock, upcard, discard
        "learner": Weights(-2.065, 0.0177, 0.4923, -0.3655, -0.3361, -0.1904, -0.2228),
        "careful": Weights(-1.1567, 0.0186, 0.3029, -0.1057, -0.149, -0.1804, -0.1818),
        "sharp": Weights(-0.0099, 0.0068, 0.1452, -0.2164, -0.0014, -0.1478, -0.1384),
        "master": Weights(0.0652, 0.0085, 0.1458, -0.2169, 0.0, -0.1486, -0.1388),
    },
    style_error=0.2,
    opponent_error=0.161,
    opponents={"learner": 0.18, "careful": 0.5, "sharp": 0.65, "master": 0.75},
)
