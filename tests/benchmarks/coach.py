"""Is the coach fair? How it ranks four players, how it grades the knock that wins a match, and how long it takes."""

import argparse
import os
import time
from collections import Counter
from itertools import accumulate, product

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # BLAS reads this as numpy loads.

import numpy as np

from gin_rummy import (
    Choice,
    Discard,
    Draw,
    Knock,
    Phase,
    Seat,
    Source,
    apply,
    best_layout,
    new_match,
    next_hand,
    opponent,
)
from gin_rummy.coach import Grade, Position, analyse, grade_move
from gin_rummy.coach.analysis import place_of
from gin_rummy.coach.grades import grade_of, points_lost_in
from gin_rummy.coach.options import loss_of
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate_all
from tests.coach.hands import play_out

# Sharp is left out: its points lost are too near Careful's to be told apart.
OPPONENTS = ("learner", "careful", "master")


def knocking_at_once(choose):
    def eager(view):
        knocks = view.knock_options()
        return Choice(knocks[0].move, None) if knocks else choose(view)

    return eager


@knocking_at_once
def highest_card(view):
    """Never takes the upcard, and throws its highest loose card."""
    if view.phase is Phase.DRAW:
        return Choice(Draw(Source.STOCK), None)
    return Choice(Discard(max(best_layout(view.cards).deadwood_cards, key=lambda card: card.rank)), None)


def hands_of(seed, player, rival):
    """Each hand of a match: the first seat's views and moves, and the match after it."""
    match = new_match(seed)
    while True:
        moves, finished = play_out(match, (player, opponent(rival)))
        steps = zip(accumulate(moves, apply, initial=match), moves, strict=False)
        yield [(before.view(), move) for before, move in steps if before.turn is Seat.FIRST], finished
        if finished.winner is not None:
            return
        match = next_hand(finished)


def verdicts_in(decisions, rival):
    """The losses and grades that `analyse` would find, without its sentences and luck."""
    views = [Position.of(view, rival).view for view, _ in decisions]
    pairs = zip(evaluate_all(views, Stakes.MATCH, OpponentKind(rival)), decisions, strict=True)
    played = [(each, each.candidates[place_of(each, move)]) for each, (_, move) in pairs]
    losses = [loss_of(*move) for move in played]
    return losses, list(map(grade_of, losses))


def with_margin(by_match):
    """The mean of all the figures and its 95% margin, taking only whole matches as independent."""
    sums, counts = np.array([(np.sum(figures), len(figures)) for figures in by_match]).T
    mean = sums.sum() / counts.sum()
    return mean, 1.96 * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()


def players(seeds):
    """Each meets the three opponents in turn, on the same deals. Their intervals must be in order, and apart."""
    print(
        f"{'player':<14}{'matches won':>12}{'points lost a hand':>19}",
        *(f"{grade:>11}" for grade in Grade),
    )
    intervals = {}
    for name, player in {"highest card": highest_card, **{name: opponent(name) for name in OPPONENTS}}.items():
        matches, wins, grades = [], 0, Counter()
        # A stronger player's figure varies less, and costs more to measure.
        for seed, rival in product(seeds[:: {"careful": 2, "master": 4}.get(name, 1)], OPPONENTS):
            played = list(hands_of(f"{seed}-{rival}", player, rival))
            verdicts = [verdicts_in(decisions, rival) for decisions, _ in played if decisions]
            matches.append([losses for losses, _ in verdicts])
            grades.update(grade for _, of_hand in verdicts for grade in of_hand)
            wins += played[-1][1].winner is Seat.FIRST
        mean, margin = intervals[name] = with_margin([list(map(points_lost_in, match)) for match in matches])
        shares = (f"{grades[grade] / grades.total():>11.1%}" for grade in Grade)
        print(f"{name:<14}{wins / len(matches):>12.0%}{mean:>13.1f} ± {margin:.1f}", *shares)
    bounds = [bound for mean, margin in intervals.values() for bound in (mean + margin, mean - margin)]
    return bounds == sorted(bounds, reverse=True)


def knocks(seeds):
    """Careful, but knocking at once. Under a tenth of the knocks that win it a match may be a mistake or worse."""
    player, total = knocking_at_once(opponent("careful")), Counter()
    for rival in OPPONENTS:
        grades = Counter()
        for seed in seeds:
            *_, (decisions, finished) = hands_of(f"{seed}-{rival}", player, rival)
            if finished.winner is Seat.FIRST and finished.results[-1].knocker is Seat.FIRST:
                view, move = decisions[-1]
                assert isinstance(move, Knock)
                played = grade_move(view, move, 0, rival).played
                # Gin is always best, and would only pad the count.
                grades[played.grade] += played.deadwood > 0
        total += grades
        print(f"against {rival}: {condemned(grades):.1%} of {grades.total()} match-winning knocks short of gin")
    print(f"in all: {condemned(total):.1%} of {total.total()} are graded a mistake or a blunder")
    return condemned(total) < 0.1


def condemned(grades):
    return (grades[Grade.MISTAKE] + grades[Grade.BLUNDER]) / max(grades.total(), 1)


def speed(seeds):
    """An analysis may take 300 ms."""
    times = []
    for seed in seeds:
        dealt = new_match(seed)
        moves, _ = play_out(dealt, (opponent("careful"), opponent("master")))
        started = time.process_time()
        analyse(dealt, moves, Seat.FIRST, "master")
        times.append((time.process_time() - started) * 1000)
    print(f"analysing a hand: median {np.median(times):.0f} ms of CPU, longest of {len(times)} {max(times):.0f} ms")
    return max(times) <= 300


PARTS = {"players": (players, 80), "knocks": (knocks, 200), "speed": (speed, 60)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--count", type=int, help="matches against each opponent, or hands to time")
    parser.add_argument("--seed", type=int, default=2032)
    arguments = parser.parse_args()
    part, count = PARTS[arguments.part]
    if not part([f"coach-{arguments.seed}-{number}" for number in range(arguments.count or count)]):
        raise SystemExit(f"Missed: {part.__doc__}")


if __name__ == "__main__":
    main()
