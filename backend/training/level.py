"""Fits the weights of a player's level, to bots of many styles whose chances against Careful it measures."""

import argparse
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # BLAS reads this as numpy loads.

import numpy as np
from numpy.typing import NDArray

from gin_rummy import game
from gin_rummy.engine.hand import TURN_LIMIT
from gin_rummy.evaluation import weights_fingerprint
from gin_rummy.evaluation.model import Model, shipped_model
from gin_rummy.game.level import SETTLED_HANDS, Fit, Weights, chance_of, log_odds_of
from training import styles
from training.graded_play import OPPONENTS, Bot, Played, play

Doubles = NDArray[np.float64]
_SCRIPTED_MATCHES, _COSTLY_MATCHES = 1000, 500
"""Against Careful, to measure a bot. One that uses the networks takes some ten times as long."""
_BEGINNERS = 0.12
"""The share of bots that take their other turns as Learner does: no script has its love of pairs, or its oversights."""
_SIGNS = np.array([0, 1, 0, 1, -1, -1, -1, -1, -1])
"""By weight. Winning points or going gin may only raise a level, and an error may only lower it."""
_FAIRNESS = 2.0
"""How much more it matters that a bot's level is the same against every opponent, than that it is right.

A higher figure mostly squeezes every level toward the middle.
"""
_SHARING = 10.0


class Sample(NamedTuple):
    """What is measured of one bot."""

    chance: float
    matches: int
    """How many matches `chance` is of."""
    graded: Mapping[str, Played]
    """By opponent."""


def draw_bot(rng: np.random.Generator) -> Bot:
    """A bot of random habits. More than half of them take some or all of their turns as Sharp does."""
    if rng.random() < _BEGINNERS:
        return Bot(styles.fixed_style(styles.LEARNER), insight=rng.uniform(0.1, 0.9), temperature=rng.uniform(0, 3))
    style = styles.fixed_style(styles.SCRIPTED)
    style["eager_turns"] = rng.choice([TURN_LIMIT, int(rng.integers(3, 11)), 0], p=[0.4, 0.35, 0.25])
    style["late_limit"] = rng.choice([0, 0, 3, 6])
    style["foresight"] = 0 if rng.random() < 0.2 else rng.uniform(0.8, 2)
    style["caution"] = 0 if rng.random() < 0.4 else rng.uniform(0, 1.2)
    style["whim"] = 0.01 if rng.random() < 0.6 else rng.uniform(0.5, 4)
    style["low_upcard"] = 0 if rng.random() < 0.65 else rng.integers(1, 6)
    if rng.random() < 0.5:
        return Bot(style)
    return Bot(
        style,
        insight=min(rng.uniform(0.4, 1.4), 1),
        temperature=0 if rng.random() < 0.5 else rng.uniform(1, 4),
        knock_limit=None if rng.random() < 0.5 else int(rng.choice([0, 3, 10, 10])),
        adapts=rng.random() < 0.4,
        greed=0 if rng.random() < 0.55 else rng.uniform(-18, 10),
    )


def sample_of(model: Model, bot: Bot, graded_matches: int, rng: np.random.Generator, *, truth_matches: int) -> Sample:
    """Grades some matches against each opponent, and plays others against Careful for the bot's true chance."""
    graded = {opponent: play(model, bot, opponent, graded_matches, rng, graded=True) for opponent in OPPONENTS}
    won = play(model, bot, "careful", truth_matches, rng).won
    return Sample(float(won.mean()), len(won), graded)


def fit(samples: Sequence[Sample], opponents: Mapping[str, float]) -> Fit:
    chances = np.array([sample.chance for sample in samples])
    truths = np.array([log_odds_of(chance) for chance in chances])
    # An error in the log-odds matters most where it moves the chance most.
    importance = chances * (1 - chances) / (chances * (1 - chances)).sum()
    hands = [[_figures(sample.graded[opponent]) for opponent in OPPONENTS] for sample in samples]
    found = _regression(hands, truths, importance)
    weights = {name: Weights(*np.round(row, 4).tolist()) for name, row in zip(OPPONENTS, found, strict=True)}
    estimates = [[each @ row for each, row in zip(of_bot, found, strict=True)] for of_bot in hands]
    return Fit(weights, *_errors(samples, estimates), opponents)


def _errors(samples: Sequence[Sample], estimates: Sequence[Sequence[Doubles]]) -> tuple[float, float]:
    """Returns the style's error and the opponent's, given each hand's log-odds by bot and opponent.

    They are what is left of the misses once the luck of these hands, and of the matches against Careful, is taken out.
    """
    chances = np.array([sample.chance for sample in samples])
    levels = np.array([[chance_of(each.mean()) for each in of_bot] for of_bot in estimates]).T
    # A fit misses new bots by more than those that it was fitted to: this is Akaike's final prediction error.
    misses = (levels - chances) * np.sqrt((len(samples) + len(Weights._fields)) / (len(samples) - len(Weights._fields)))
    by_luck = np.array([[each.var() / len(each) for each in of_bot] for of_bot in estimates]).T
    in_truths = chances * (1 - chances) / [each.matches for each in samples]
    apart = np.var(misses, axis=0, ddof=1).mean()
    opponent_variance = apart - np.mean(by_luck * (levels * (1 - levels)) ** 2)
    style_variance = np.mean(misses.mean(axis=0) ** 2 - in_truths) - apart / len(OPPONENTS)
    style, opponent = (round(float(np.sqrt(max(each, 0))), 3) for each in (style_variance, opponent_variance))
    return style, opponent


def _figures(played: Played) -> Doubles:
    """A row for each hand, in the order of the `Weights`."""
    return np.column_stack([np.ones(len(played.points)), played.points, played.turns, played.went_gin, played.losses])


def _regression(hands: Sequence[Sequence[Doubles]], truths: Doubles, importance: Doubles) -> Doubles:
    """Least squares from the hands' figures, by bot and opponent, to the weights by opponent.

    A weight that would have the wrong sign is left at 0.
    """
    means = np.array([[each.mean(axis=0) for each in of_bot] for of_bot in hands])
    scatter = np.einsum("b,bofg->ofg", importance, [[np.cov(each.T) for each in of_bot] for of_bot in hands])
    bots, opponents, figures = means.shape
    # For each bot and opponent, the row that gives its level from every opponent's weights.
    levels = np.einsum("bof,op->bopf", means * np.sqrt(importance)[:, None, None], np.eye(opponents))
    gaps = np.sqrt(_FAIRNESS) * (levels - levels.mean(axis=1, keepdims=True))
    # A level's variance by luck counts as error too, so that a rare event, such as a gin, gets no wild weight.
    variances, axes = np.linalg.eigh(scatter / SETTLED_HANDS)
    luck = np.einsum("ofr,or,op->orpf", axes, np.sqrt(variances.clip(0)), np.eye(opponents))
    # Sharp has Master's habits, so the two share all but their bases, and each has twice the hands to go by.
    signed = np.array([(name == "sharp") - (name == "master") for name in OPPONENTS])
    shared = _SHARING * np.kron(signed, np.eye(figures)[1:])
    rows = np.concatenate([each.reshape(-1, opponents * figures) for each in (levels, gaps, luck, shared)])
    targets = np.pad((truths * np.sqrt(importance)).repeat(opponents), (0, len(rows) - bots * opponents))
    signs, used = np.tile(_SIGNS, opponents), np.ones(opponents * figures, np.bool_)
    while True:
        weights = np.zeros(opponents * figures)
        weights[used] = np.linalg.lstsq(rows[:, used], targets)[0]
        if (weights * signs >= 0).all():
            return weights.reshape(opponents, figures)
        used[(weights * signs).argmin()] = False


def source_of(found: Fit, command: str) -> str:
    weights = "".join(f'        "{opponent}": Weights{tuple(each)},\n' for opponent, each in found.weights.items())
    opponents = ", ".join(f'"{opponent}": {chance}' for opponent, chance in found.opponents.items())
    return (
        f'"""The weights of a level. Written by `{command}`."""\n\n'
        "from gin_rummy.game.level import Fit, Weights\n\n"
        f'FITTED_TO = "{weights_fingerprint()}"\n'
        '"""The fingerprint of the networks that graded the hands."""\n'
        f"FIT = Fit(\n    weights={{\n        # {', '.join(Weights._fields)}\n{weights}    }},\n"
        f"    style_error={found.style_error},\n    opponent_error={found.opponent_error},\n"
        f"    opponents={{{opponents}}},\n)\n"
    )


def main(command_line: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", type=int, default=180)
    parser.add_argument("--matches", type=int, default=40, help="graded, for each bot against each opponent")
    parser.add_argument("--opponent-matches", type=int, default=1000, help="of each opponent against Careful")
    parser.add_argument("--out", type=Path, default=Path(game.__file__).with_name("level_fit.py"))
    arguments, model = parser.parse_args(command_line), shipped_model()
    samples = []
    for number in range(arguments.bots):
        rng = np.random.default_rng([arguments.seed, number])
        bot = draw_bot(rng)
        truth_matches = _COSTLY_MATCHES if bot.insight else _SCRIPTED_MATCHES
        samples.append(sample_of(model, bot, arguments.matches, rng, truth_matches=truth_matches))
        print(f"bot {number + 1} wins {samples[-1].chance:.0%} against Careful", flush=True)
    rng, opponents = np.random.default_rng([arguments.seed, arguments.bots]), dict.fromkeys(OPPONENTS, 0.5)
    for name in (name for name in OPPONENTS if name != "careful"):
        won = play(model, OPPONENTS[name], "careful", arguments.opponent_matches, rng).won
        opponents[name] = round(float(won.mean()), 2)
    arguments.out.write_text(source_of(fit(samples, opponents), f"python -m training.level --seed {arguments.seed}"))
    print(f"wrote {arguments.out}")


if __name__ == "__main__":
    main()
