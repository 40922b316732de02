"""Is the coach honest? Its ranking of the three opponents, the average of luck, its calibration and its speed."""

import argparse
import os
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # BLAS reads this as numpy loads.

import numpy as np

from gin_rummy import Draw, Seat, Source, apply, new_match, next_hand, opponent
from gin_rummy.coach import Grade, analyse
from gin_rummy.coach.analysis import place_of
from gin_rummy.coach.grades import NOISE, accuracy_of, grade_of
from gin_rummy.coach.luck import draw_luck
from gin_rummy.evaluation import Faced, Stakes, evaluate_all
from tests.coach.hands import play_out

PAIRINGS = (("learner", "careful"), ("master", "master"))
TIMED_HANDS = 100


def measure_match(names, seed, with_luck=True):
    """For each player's name: its losses, its accuracy by hand and its draws' luck. Then values against results."""
    figures, values = defaultdict(list), []
    match = new_match(seed)
    while True:
        moves, finished = play_out(match, [opponent(name) for name in names])
        views = []
        for move in moves:
            views.append(match.view())
            # One Master's draws are as many as each other player has.
            if with_luck and move == Draw(Source.STOCK) and (names[0] != names[1] or match.turn is Seat.FIRST):
                figures[names[match.turn], "luck"].append(draw_luck(match))
            match = apply(match, move)

        result, losses = finished.results[-1], ([], [])
        for evaluation, move in zip(evaluate_all(views, Stakes.POINTS, Faced.SOUND), moves, strict=True):
            seat, value = evaluation.view.seat, evaluation.candidates[place_of(evaluation, move)].value
            losses[seat].append(evaluation.best.value - value)
            values.append((value, result.points if result.winner is seat else -result.points))
        for name, own in zip(names, losses, strict=True):
            figures[name, "loss"] += own
            figures[name, "accuracy"] += [accuracy_of(own)] if own else []
        if finished.winner is not None:
            return figures, values
        match = next_hand(finished)


def self_play_values(seed):
    return measure_match(("master", "master"), seed, with_luck=False)[1]


def with_interval(by_match):
    """The mean of all the figures and its 95% margin, taking only whole matches as independent."""
    sums, counts = np.array([(np.sum(figures), len(figures)) for figures in by_match]).T
    mean = sums.sum() / counts.sum()
    return mean, 1.96 * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()


def print_players(measured):
    print(f"{'player':<9}{'loss a move':>16}{'accuracy':>10}{'luck a draw':>17}", *(f"{grade:>11}" for grade in Grade))
    for names, matches in measured.items():
        for name in dict.fromkeys(names):
            loss, accuracy, luck = (
                with_interval([figures[name, kind] for figures, _ in matches]) for kind in ("loss", "accuracy", "luck")
            )
            grades = [grade_of(each) for figures, _ in matches for each in figures[name, "loss"]]
            print(
                f"{name:<9}{loss[0]:>8.3f} ± {loss[1]:.3f}{accuracy[0]:>10.1f}{luck[0]:>+9.3f} ± {luck[1]:.3f}",
                *(f"{grades.count(grade) / len(grades):>11.1%}" for grade in Grade),
            )


def print_spread(matches, names):
    errors = [loss for figures, _ in matches for name in names for loss in figures[name, "loss"] if loss >= NOISE]
    median, worst_fifth = np.quantile(errors, (0.5, 0.8))
    print(f"\nthe errors of {' and '.join(names)}: half lose over {median:.1f} points, a fifth over {worst_fifth:.1f}")


def print_calibration(matches):
    by_match = [np.array(values) for values in matches]
    edges = np.quantile(np.concatenate(by_match)[:, 0], np.arange(1, 10) / 10)
    print(f"{'decile':<8}{'predicted':>10}{'actual':>8}{'difference':>14}")
    for decile in range(10):
        chosen = [values[np.digitize(values[:, 0], edges) == decile] for values in by_match]
        predicted, actual = np.concatenate(chosen).mean(axis=0)
        difference, margin = with_interval([values[:, 1] - values[:, 0] for values in chosen])
        print(f"{decile + 1:<8}{predicted:>+10.1f}{actual:>+8.1f}{difference:>+8.1f} ± {margin:.1f}")


def print_speed(seed):
    times = []
    for number in range(TIMED_HANDS):
        dealt = new_match(f"coach-speed-{seed}-{number}")
        moves, _ = play_out(dealt, (opponent("careful"), opponent("master")))
        started = time.process_time()
        analyse(dealt, moves, Seat.FIRST)
        times.append((time.process_time() - started) * 1000)
    print(f"\nanalysing a hand: median {np.median(times):.0f} ms of CPU, longest of {TIMED_HANDS} {max(times):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("players", "calibration"))
    parser.add_argument("--matches", type=int, help="default: 500 for players, 2000 for calibration")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    # With 500 matches, the margin of the lowest decile is as wide as the 2 points that it should be within.
    matches = arguments.matches or (500 if arguments.part == "players" else 2000)
    seeds = [f"coach-{arguments.seed}-{number}" for number in range(matches)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        if arguments.part == "calibration":
            print_calibration(list(pool.map(self_play_values, seeds)))
            return
        measured = {names: list(pool.map(measure_match, [names] * len(seeds), seeds)) for names in PAIRINGS}
    print_players(measured)
    print_spread(measured[PAIRINGS[0]], PAIRINGS[0])
    print_speed(arguments.seed)


if __name__ == "__main__":
    main()
