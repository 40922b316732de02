"""Is Sharp between Careful and Master, and does it err only as a person might?"""

import argparse
from collections import Counter

from tests.benchmarks.coach import hands_of  # isort: split

import numpy as np

from gin_rummy import opponent
from gin_rummy.evaluation.model import shipped_model
from tests.opponents.absurdities import absurdities
from training.graded_play import OPPONENTS, play


def strength(matches, seed):
    """In the simulator. Careful against itself, and Master against itself, win half by symmetry."""
    rng, bounds = np.random.default_rng(seed), {}
    for name, rival in (("sharp", "careful"), ("sharp", "master"), ("master", "careful")):
        rate = play(shipped_model(), OPPONENTS[name], rival, matches, rng).won.mean()
        margin = 1.96 * (rate * (1 - rate) / matches) ** 0.5
        bounds[name, rival] = rate - margin, rate + margin
        print(f"{name} wins {rate:.1%} ± {margin:.1%} of {matches} matches against {rival}", flush=True)
    masters = bounds["master", "careful"][0]
    orders = [0.5, *bounds["sharp", "careful"], masters], [1 - masters, *bounds["sharp", "master"], 0.5]
    return all(order == sorted(order) for order in orders)


def plausibility(matches, seed):
    """The real Sharp, in the engine."""
    found, hands, moves = Counter(), 0, 0
    for number in range(matches):
        rival = ("learner", "careful", "master")[number % 3]
        for decisions, _ in hands_of(f"sharp-{seed}-{number}", opponent("sharp"), rival):
            hands, moves = hands + 1, moves + len(decisions)
            found.update(absurdities(decisions))
    print(f"absurd moves in {hands} hands and {moves} moves: {dict(found) or 'none'}")
    return not found


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1500, help="for each pairing, in the simulator")
    parser.add_argument("--watched", type=int, default=45, help="matches in the engine, whose every move is looked at")
    parser.add_argument("--seed", type=int, default=2072)
    arguments = parser.parse_args(command_line)
    passed = strength(arguments.matches, arguments.seed), plausibility(arguments.watched, arguments.seed)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
