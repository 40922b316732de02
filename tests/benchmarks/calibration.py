"""Do the chances that the coach states come true? For a player who follows its hints, and one who knocks at once."""

import argparse

from tests.benchmarks.simulated import play_matches, print_undercuts  # isort: split

import numpy as np

from gin_rummy.evaluation import OpponentKind
from gin_rummy.evaluation.model import shipped_model

OPPONENTS = (OpponentKind.LEARNER, OpponentKind.CAREFUL, OpponentKind.MASTER)


def print_win_chances(label, contests):
    """By tenth. The moves of one match share its result, so the margin counts only matches as independent."""
    firsts = np.cumsum([0, *(len(played.won) for played in contests)])
    moves = np.concatenate(
        [played.win_chances + np.array([first, 0]) for played, first in zip(contests, firsts, strict=False)]
    )
    match, stated = moves[:, 0].astype(int), moves[:, 1]
    won = np.concatenate([played.won for played in contests])[match]
    print(f"{label}: chance of winning the match, stated / won")
    tenths = np.minimum(stated * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        errors = won[inside] - stated[inside]
        margin = 1.96 * np.linalg.norm(np.bincount(match[inside], errors - errors.mean())) / inside.sum()
        figures = f"{stated[inside].mean():.1%} / {won[inside].mean():.1%} ± {margin:.1%}"
        print(f"    {10 * tenth} to {10 * tenth + 10}%: {figures} in {len(np.unique(match[inside]))} matches")


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=9000, help="a third as many for the player who knocks at once")
    parser.add_argument("--seed", type=int, default=2034)
    arguments = parser.parse_args(command_line)
    model, contests = shipped_model(), []
    for opponent in OPPONENTS:
        rival, seed = model if opponent is OpponentKind.MASTER else opponent.value, (arguments.seed, opponent.number)
        contests.append(play_matches(model, rival, arguments.matches, seed, opponent))
        print_undercuts(f"{opponent}, following hints", contests[-1].knocks)
        hasty = play_matches(model, rival, max(arguments.matches // 3, 1), (*seed, 1), opponent, knocks_at_once=True)
        print_undercuts(f"{opponent}, knocking at once", hasty.knocks)
        print_win_chances(opponent, contests[-1:])
    print_win_chances("all three", contests)


if __name__ == "__main__":
    main()
