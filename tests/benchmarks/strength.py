"""Master against the arena's players or other weights, and how true its own fear of an undercut was."""

import argparse

from tests.benchmarks.simulated import load_model, play_matches, print_undercuts  # isort: split

import numpy as np

from gin_rummy import Phase, Seat, apply, new_match, next_hand
from gin_rummy.arena.players import new_bot
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate_all
from gin_rummy.evaluation.model import shipped_model

RIVALS = ("patient", "gin-only", "careful", "baseline", "openspiel")
_AT_ONCE = 100


def play_in_engine(bot, seeds):
    """Whether Master won each match, and its points in each hand. It takes the first seat in every other match."""
    games, won, points = [(new_match(seed), Seat(place % 2)) for place, seed in enumerate(seeds)], [], []
    while games:
        waiting = []
        for match, seat in games:
            while match.winner is None and (match.phase is Phase.HAND_OVER or match.turn is not seat):
                match = next_hand(match) if match.phase is Phase.HAND_OVER else apply(match, bot(match.view()))
            if match.winner is None:
                waiting.append((match, seat))
            else:
                won.append(match.winner is seat)
                points += [result.points if result.winner is seat else -result.points for result in match.results]
        evaluations = evaluate_all([match.view() for match, _ in waiting], Stakes.MATCH, OpponentKind.UNKNOWN)
        games = [(apply(match, each.best.move), seat) for (match, seat), each in zip(waiting, evaluations, strict=True)]
    return won, points


def print_result(rival, won, points):
    rate = np.mean(won)
    margin = 1.96 * (rate * (1 - rate) / len(won)) ** 0.5
    print(f"{rival}: won {rate:.1%} ± {margin:.1%} of {len(won)} matches, {np.mean(points):+.1f} points a hand")


def main(command_line=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rivals", nargs="+", default=RIVALS, help=f"any of {', '.join(RIVALS)}, or a file of weights")
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=2043)
    arguments = parser.parse_args(command_line)
    for rival in arguments.rivals:
        if rival == "openspiel":  # It has no compiled twin.
            seeds = [f"strength-{arguments.seed}-{number}" for number in range(arguments.matches)]
            parts = [play_in_engine(new_bot(rival), seeds[at : at + _AT_ONCE]) for at in range(0, len(seeds), _AT_ONCE)]
            print_result(rival, *map(np.concatenate, zip(*parts, strict=True)))
            continue
        other = rival if rival in RIVALS else load_model(rival)
        played = play_matches(shipped_model(), other, arguments.matches, arguments.seed)
        print_result(rival, played.won, played.points)
        print_undercuts(rival, played.knocks)


if __name__ == "__main__":
    main()
