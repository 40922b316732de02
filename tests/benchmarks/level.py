"""Is the level honest? Bots that it wasn't fitted on meet each opponent, and their levels are set beside the truth."""

import argparse
from itertools import combinations

from training.level import draw_bot, sample_of  # isort: split

import numpy as np

from gin_rummy.evaluation.model import shipped_model
from gin_rummy.game.level import LEAST_HANDS, LEVEL_HANDS, change_between, level_of
from gin_rummy.game.level_fit import FIT
from training import styles
from training.graded_play import OPPONENTS, Bot

BOTS = {
    **OPPONENTS,
    "baseline": Bot(styles.fixed_style(styles.BASELINE)),
    "patient": Bot(styles.fixed_style(styles.PATIENT)),
    "gin-only": Bot(styles.fixed_style(styles.GIN_ONLY)),
    "hasty Master": OPPONENTS["master"]._replace(knock_limit=10),
}
RUNS, HANDS = 200, 100
WIDEST_GAP, LEAST_COVERAGE = 0.08, 0.8


def runs_of(sample, opponent, hands, rng):
    """Runs of hands, drawn with replacement from those that were graded."""
    pool = sample.graded[opponent].hands(opponent)
    return [[pool[at] for at in run] for run in rng.integers(len(pool), size=(RUNS, hands)).tolist()]


def coverage(sample, hands, rng):
    levels = [level_of(run, FIT) for opponent in OPPONENTS for run in runs_of(sample, opponent, hands, rng)]
    return np.mean([level.low <= sample.chance <= level.high for level in levels])


def report(samples, rng):
    """Prints a row for each bot, in percent, and returns whether the level is as honest as it claims."""
    print(f"Each bot's mean level after {HANDS} hands against each opponent. `gap` is the widest between two of those")
    print("means, `apart` the widest mean distance between two single runs, and `held` how often the range was true.")
    print("`changed` is how often two runs against one opponent were said to differ.")
    print(f"{'bot':<14}", *(f"{title:>8}" for title in ("truth", *OPPONENTS, "gap", "apart", "held", "changed")))
    gaps, misses = [], []
    for name, sample in samples.items():
        runs = {opponent: runs_of(sample, opponent, HANDS, rng) for opponent in OPPONENTS}
        levels = np.array([[level_of(run, FIT).chance for run in each] for each in runs.values()])
        apart = max(np.abs(one - other).mean() for one, other in combinations(levels, 2))
        pairs = [pair for each in runs.values() for pair in zip(each[::2], each[1::2], strict=True)]
        changed = np.mean([change_between(*pair, FIT) is not None for pair in pairs])
        gaps.append(np.ptp(levels.mean(axis=1)))
        misses.append(levels - sample.chance)
        row = (sample.chance, *levels.mean(axis=1), gaps[-1], apart, coverage(sample, HANDS, rng), changed)
        print(f"{name:<14}", *(f"{100 * figure:>8.1f}" for figure in row))
    print(f"typical error after {HANDS} hands: {100 * np.sqrt(np.mean(np.square(misses))):.1f} points")
    held = {
        hands: np.mean([coverage(sample, hands, rng) for sample in samples.values()])
        for hands in (LEAST_HANDS, 30, HANDS, LEVEL_HANDS)
    }
    print("the range held the truth:", ", ".join(f"{share:.0%} after {hands} hands" for hands, share in held.items()))
    return max(gaps) < WIDEST_GAP and min(held.values()) >= LEAST_COVERAGE


def print_points_lost(samples):
    scale = {
        name: round(float(np.mean([each.losses.sum(axis=1).mean() for each in samples[name].graded.values()])), 1)
        for name in OPPONENTS
    }
    print("POINTS_LOST_SCALE:", scale)


def measure(matches, drawn, seed):
    rng = np.random.default_rng(seed)
    bots = BOTS | {f"random {number + 1}": draw_bot(rng) for number in range(drawn)}
    return {name: sample_of(shipped_model(), bot, matches, rng, truth_matches=1000) for name, bot in bots.items()}


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="graded, for each bot against each opponent")
    parser.add_argument("--drawn", type=int, default=8, help="bots of random habits, beside the named ones")
    parser.add_argument("--seed", type=int, default=3012, help="another than the fit's")
    arguments = parser.parse_args(command_line)
    samples = measure(arguments.matches, arguments.drawn, arguments.seed)
    print_points_lost(samples)
    return 0 if report(samples, np.random.default_rng(arguments.seed)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
