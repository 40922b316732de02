"""A contest's statistics, as data and as text."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import NotRequired, TypedDict

from gin_rummy.arena.tally import ErrorTally, SideTally, Tally
from gin_rummy.engine.showdown import Outcome

_Z_95 = NormalDist().inv_cdf(0.975)


class SideReport(TypedDict):
    """Rates are shares of all hands, and count those that this side won in that way."""

    name: str
    wins: int
    points_per_hand: float
    knock_rate: float
    gin_rate: float
    undercut_rate: float
    turn_ms_mean: float
    turn_ms_p99: float


class KindReport(TypedDict):
    errors: int
    points_lost_per_hand: float


class AnalysisReport(TypedDict):
    """What the coach found in A's moves."""

    points_lost_per_hand: float
    kinds: dict[str, KindReport]
    """The costliest first."""
    worst: list[dict[str, float | str]]
    """Each has the fields of a `WorstMove`."""


class Report(TypedDict):
    """The win rate, its interval and the net points a hand are A's. The other rates count both sides."""

    matches: int
    seed: int
    win_rate: float
    interval: tuple[float, float]
    hands: int
    points_per_hand: float
    gin_rate: float
    undercut_rate: float
    canceled_rate: float
    a: SideReport
    b: SideReport
    analysis: NotRequired[AnalysisReport]


def win_rate_interval(won_both: int, lost_both: int, pairs: int) -> tuple[float, float]:
    """A 95% interval for the win rate, from pairs: the two matches of one share deals, so aren't independent.

    This is the adjusted Wald interval for paired outcomes. One imagined pair won and one lost, and a
    continuity correction, keep it honest for a few pairs and when every pair ends alike.
    """
    count = pairs + 2
    won, lost = (won_both + 1) / count, (lost_both + 1) / count
    lead = won - lost
    margin = _Z_95 * sqrt((won + lost - lead**2) / count) + 0.5 / count
    return max(0.0, (1 + lead - margin) / 2), min(1.0, (1 + lead + margin) / 2)


def percentile(counts: Counter[int], percent: int) -> int:
    """The least value that at least this percentage of the values don't exceed."""
    total, seen = counts.total(), 0
    for value in sorted(counts):
        seen += counts[value]
        if 100 * seen >= percent * total:
            return value
    return 0


def summarize(names: tuple[str, str], seed: int, tally: Tally) -> Report:
    pairs, hands = tally.pairs.total(), tally.hands
    wins = 2 * tally.pairs[2] + tally.pairs[1]
    a, b = tally.sides
    outcomes = a.hands_won + b.hands_won
    return Report(
        matches=2 * pairs,
        seed=seed,
        win_rate=wins / (2 * pairs),
        interval=win_rate_interval(tally.pairs[2], tally.pairs[0], pairs),
        hands=hands,
        points_per_hand=(a.points - b.points) / hands,
        gin_rate=outcomes[Outcome.GIN] / hands,
        undercut_rate=outcomes[Outcome.UNDERCUT] / hands,
        canceled_rate=(hands - outcomes.total()) / hands,
        a=_summarize_side(names[0], wins, a, hands),
        b=_summarize_side(names[1], 2 * pairs - wins, b, hands),
    )


def _summarize_side(name: str, wins: int, side: SideTally, hands: int) -> SideReport:
    microseconds = sum(time * count for time, count in side.turn_times.items())
    return SideReport(
        name=name,
        wins=wins,
        points_per_hand=side.points / hands,
        knock_rate=side.hands_won[Outcome.KNOCK] / hands,
        gin_rate=side.hands_won[Outcome.GIN] / hands,
        undercut_rate=side.hands_won[Outcome.UNDERCUT] / hands,
        turn_ms_mean=microseconds / max(1, side.turn_times.total()) / 1000,
        turn_ms_p99=percentile(side.turn_times, 99) / 1000,
    )


def summarize_errors(tally: ErrorTally, hands: int) -> AnalysisReport:
    by_cost = sorted(tally.errors, key=lambda kind: (-tally.hundredths_lost[kind], kind))
    return AnalysisReport(
        points_lost_per_hand=tally.hundredths_lost.total() / 100 / hands,
        kinds={
            kind: KindReport(errors=tally.errors[kind], points_lost_per_hand=tally.hundredths_lost[kind] / 100 / hands)
            for kind in by_cost
        },
        worst=[move._asdict() for move in tally.worst],
    )


def _analysis_lines(name: str, analysis: AnalysisReport) -> list[str]:
    lines = ["", f"{name} lost {analysis['points_lost_per_hand']:.2f} points a hand by errors."]
    if not analysis["kinds"]:
        return lines
    lines += ["", f"{'Kind':<18}  {'Errors':>9}  Points a hand"]
    for kind, cost in analysis["kinds"].items():
        lines.append(f"{kind:<18}  {cost['errors']:>9,}  {cost['points_lost_per_hand']:>13.2f}")
    lines += ["", "Its worst moves. Paste a position's line into the board to study it."]
    for move in analysis["worst"]:
        lines += [f"{move['loss']:>6.1f}  {move['kind']}: {move['played']}, where the best was {move['best']}"]
        lines += [f"        {move['line']}"]
    return lines


def as_text(report: Report) -> str:
    a, b = report["a"], report["b"]
    low, high = report["interval"]
    rows = [
        ("", a["name"], b["name"]),
        ("Matches won", f"{a['wins']:,}", f"{b['wins']:,}"),
        ("Points a hand", f"{a['points_per_hand']:.2f}", f"{b['points_per_hand']:.2f}"),
        ("Hands won by a knock", f"{a['knock_rate']:.1%}", f"{b['knock_rate']:.1%}"),
        ("Hands won by gin", f"{a['gin_rate']:.1%}", f"{b['gin_rate']:.1%}"),
        ("Hands won by an undercut", f"{a['undercut_rate']:.1%}", f"{b['undercut_rate']:.1%}"),
        ("CPU ms a turn, mean", f"{a['turn_ms_mean']:.3f}", f"{b['turn_ms_mean']:.3f}"),
        ("CPU ms a turn, 99th percentile", f"{a['turn_ms_p99']:.3f}", f"{b['turn_ms_p99']:.3f}"),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        [
            f"{a['name']} won {report['win_rate']:.1%} of {report['matches']:,} matches against {b['name']} "
            f"(95% interval {low:.1%} to {high:.1%}).",
            "",
            *(f"{label:<{widths[0]}}  {left:>{widths[1]}}  {right:>{widths[2]}}" for label, left, right in rows),
            "",
            f"{report['hands']:,} hands, {report['canceled_rate']:.1%} of them canceled. Seed {report['seed']}.",
            *(_analysis_lines(a["name"], report["analysis"]) if "analysis" in report else []),
        ]
    )
