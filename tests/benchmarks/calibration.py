"""Do the chances that the coach states come true? For a player who follows its hints, and one who knocks at once."""

import argparse

from tests.benchmarks.simulated import add_weights_option, mean_and_margin, play_matches, print_undercuts  # isort: split

import numpy as np

from gin_rummy.evaluation import Endings, OpponentKind

OPPONENTS = (OpponentKind.LEARNER, OpponentKind.CAREFUL, OpponentKind.MASTER)
_FEWEST_GROUPS = 100


def print_by_tenth(label, claims):
    """Each tenth of the stated chances that enough matches or hands reached, beside how often they came true."""
    tenths, cells = np.minimum(claims.stated * 10, 9).astype(int), []
    for tenth in range(10):
        groups, stated, came = (each[tenths == tenth] for each in claims)
        if len(np.unique(groups)) >= _FEWEST_GROUPS:
            error, margin = mean_and_margin(came - stated, groups)
            cells.append(f"{100 * stated.mean():.1f} {100 * error:+.1f} ± {100 * margin:.1f}")
    print(f"    {label}:", " | ".join(cells), flush=True)


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponents", nargs="+", type=OpponentKind, choices=OPPONENTS, default=OPPONENTS)
    parser.add_argument("--matches", type=int, default=6000, help="a third as many for the player who knocks at once")
    parser.add_argument("--seed", type=int, default=2042)
    add_weights_option(parser)
    arguments = parser.parse_args(command_line)
    model = arguments.weights
    for opponent in arguments.opponents:
        rival, seed = model if opponent is OpponentKind.MASTER else opponent.value, (arguments.seed, opponent.number)
        played = play_matches(model, rival, arguments.matches, seed, opponent)
        print_undercuts(f"{opponent}, following hints", played.knocks)
        hasty = play_matches(model, rival, max(arguments.matches // 3, 1), (*seed, 1), opponent, knocks_at_once=True)
        print_undercuts(f"{opponent}, knocking at once", hasty.knocks)
        print(f"{opponent}, following hints: each chance stated in percent, and how much more often it came true")
        print_by_tenth("winning the match", played.win_chances)
        print_by_tenth("holding a card", played.beliefs)
        for name, claims in zip(Endings._fields, played.endings, strict=True):
            print_by_tenth(f"ending in {name}", claims)


if __name__ == "__main__":
    main()
