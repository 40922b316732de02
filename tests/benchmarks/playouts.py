"""Are the coach's losses real? Each stated loss beside what the move cost in playouts on the same hidden cards."""

import argparse
from itertools import pairwise

from tests.benchmarks.simulated import add_weights_option, mean_and_margin, style_against  # isort: split

import numpy as np

from gin_rummy.coach.grades import LOSS_BELOW
from gin_rummy.evaluation import OpponentKind
from training.alternatives import DECLARATION, DISCARD, DRAW, HASTY_KNOCK, MISSED_KNOCK
from training.luck import LuckFilter
from training.playouts import play_hands
from training.tables import open_tables

OPPONENTS = (OpponentKind.LEARNER, OpponentKind.CAREFUL, OpponentKind.MASTER)
BANDS = list(pairwise([*LOSS_BELOW.values(), np.inf]))
"""The losses of a good move, an inaccuracy, a mistake and a blunder."""
JUDGED = {"draw": [DRAW], "discard": [DISCARD], "knock or play on": [MISSED_KNOCK, HASTY_KNOCK]}
ALSO_SHOWN = {"  missed knock": [MISSED_KNOCK], "  hasty knock": [HASTY_KNOCK], "declaration": [DECLARATION]}
_TABLES = 256


def paired_losses(model, opponent, hands, seed):
    """By pair: its kind, its hand, and the stated and the real loss."""
    rng, luck_filter, parts = np.random.default_rng((seed, opponent.number)), LuckFilter(), []
    tables = open_tables(min(hands, _TABLES), rng, style_against(opponent))
    for first in range(0, hands, len(tables)):
        pairs = play_hands(model, tables, luck_filter, rng, seats=[0]).pairs
        parts.append((pairs.kind, first + pairs.table, pairs.stated, pairs.real))
    return list(map(np.concatenate, zip(*parts, strict=True)))


def print_table(label, kinds, hands, stated, real):
    """Returns how many cells miss: by over a point under a loss of 5, and by over a quarter from there."""
    print(f"{label}: stated / real loss in {len(kinds)} pairs, * for a miss")
    misses = 0
    for name, included in (JUDGED | ALSO_SHOWN).items():
        cells = []
        for low, high in BANDS:
            inside = np.isin(kinds, included) & (low <= stated) & (stated < high)
            if not inside.any():
                cells.append("none")
                continue
            said, (error, margin) = stated[inside].mean(), mean_and_margin((real - stated)[inside], hands[inside])
            is_miss = name in JUDGED and abs(error) > (1 if np.isfinite(high) else said / 4)
            cells.append(f"{said:.1f} / {said + error:.1f} ± {margin:.1f}{'*' * int(is_miss)}")
            misses += is_miss
        print(f"    {name:<18}", *(f"{cell:<20}" for cell in cells), flush=True)
    return misses


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponents", nargs="+", type=OpponentKind, choices=OPPONENTS, default=OPPONENTS)
    parser.add_argument("--hands", type=int, default=30_000, help="against each opponent")
    parser.add_argument("--seed", type=int, default=2041)
    add_weights_option(parser)
    arguments = parser.parse_args(command_line)
    misses = sum(
        print_table(opponent, *paired_losses(arguments.weights, opponent, arguments.hands, arguments.seed))
        for opponent in arguments.opponents
    )
    if misses:
        raise SystemExit(f"Missed in {misses} cells.")


if __name__ == "__main__":
    main()
