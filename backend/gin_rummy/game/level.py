"""A player's level: the chance of beating Careful, estimated from recent hands.

Each hand gives an estimate of the log-odds, from its errors, its length and its result. The weights depend on the
opponent, since the same play loses more points against a stronger one. The level is the mean of the estimates.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple, Self

from gin_rummy.game.record import PLAYER, Record
from gin_rummy.game.study import Error
from gin_rummy.opponents.roster import PROFILES

LEVEL_HANDS = 200
"""A level is of at most this many hands."""
LEAST_HANDS, SETTLED_HANDS = 10, 50
"""With fewer hands there is no level; with fewer it is provisional."""
MONTH_MS = 30 * 24 * 3600 * 1000
BANDS = {"learner": "Beginner", "careful": "Club player", "sharp": "Strong player", "master": "Expert"}
"""What a player is called whose level is nearest to this opponent's."""
_RANGE = NormalDist().inv_cdf(0.95)
_BEYOND_CHANCE = NormalDist().inv_cdf(0.975)
"""An unchanged player is called better one time in 40, and as often worse."""
_LEAST_TO_COMPARE = 30
_MOST_SHIFTS = 2
_GROUPS = {
    "hasty_knock": "hasty_knock",
    "missed_knock": "missed_knock",
    "missed_upcard": "upcard",
    "needless_upcard": "upcard",
}
"""The weight of each kind of error that isn't weighed as a discard."""


class GradedHand(NamedTuple):
    opponent: str
    points: int
    """What the player won in it, or lost if negative."""
    turns: int
    """How many the player took."""
    losses: Mapping[str, float]
    """The points lost, by kind of error."""

    @classmethod
    def of(cls, record: Record, number: int, errors: Iterable[Error]) -> Self:
        """A finished hand of a match against the computer."""
        result, losses = record.match.results[number - 1], defaultdict[str, float](float)
        for error in errors:
            losses[error.kind] += error.loss
        points = result.points if result.winner is PLAYER else -result.points
        # The player leads the odd hands.
        return cls(record.opponent, points, (result.turns + number % 2) // 2, losses)


class Weights(NamedTuple):
    """What a hand against one opponent says of the log-odds: a base, and a weight for each of its figures."""

    base: float
    points: float
    turns: float
    """A longer hand has more chances to go wrong, and this allows for them."""
    hasty_knock: float
    missed_knock: float
    upcard: float
    discard: float

    def of_kind(self, kind: str) -> float:
        weight: float = getattr(self, _GROUPS.get(kind, "discard"))
        return weight

    def log_odds(self, hand: GradedHand) -> float:
        errors = sum(self.of_kind(kind) * loss for kind, loss in hand.losses.items())
        return self.base + self.points * hand.points + self.turns * hand.turns + errors


class Fit(NamedTuple):
    """What `python -m training.level` finds. The errors are in log-odds, and no number of hands removes them."""

    weights: Mapping[str, Weights]
    style_error: float
    """How far a player's style misleads the estimate against every opponent alike."""
    opponent_error: float
    """How far it misleads it against each one apart."""
    opponents: Mapping[str, float]
    """Each opponent's own chance of beating Careful."""


class Level(NamedTuple):
    chance: float
    low: float
    high: float
    nearest: str
    """The opponent whose own level is nearest, and so who gives the most even match."""


class Shift(NamedTuple):
    """The points that a kind of error lost in a hand, then and now."""

    kind: str
    before: float
    now: float


class Change(NamedTuple):
    is_better: bool
    before: float
    """The level of the earlier hands."""
    shifts: list[Shift]
    """The kinds of error that account for most of the change, the largest first."""


class _Estimate(NamedTuple):
    log_odds: float
    variance: float
    """What the luck of these hands adds."""
    faced: Counter[str]
    """The number of hands against each opponent."""


def level_of(hands: Sequence[GradedHand], fit: Fit) -> Level | None:
    """Returns the level with its 90% range, or None with too few hands."""
    if len(hands) < LEAST_HANDS:
        return None
    log_odds, by_luck, faced = _estimate(hands, fit)
    margin = _RANGE * sqrt(by_luck + fit.style_error**2 + _by_opponents(faced, Counter(), fit))
    nearest = min(PROFILES, key=lambda opponent: abs(log_odds_of(fit.opponents[opponent]) - log_odds))
    return Level(chance_of(log_odds), chance_of(log_odds - margin), chance_of(log_odds + margin), nearest)


def change_between(earlier: Sequence[GradedHand], later: Sequence[GradedHand], fit: Fit) -> Change | None:
    """Compares two runs of hands. Returns None if luck or a change of opponent could explain the difference."""
    if min(len(earlier), len(later)) < _LEAST_TO_COMPARE:
        return None
    then, now = _estimate(earlier, fit), _estimate(later, fit)
    gain = now.log_odds - then.log_odds
    if abs(gain) <= _BEYOND_CHANCE * sqrt(then.variance + now.variance + _by_opponents(then.faced, now.faced, fit)):
        return None
    return Change(gain > 0, chance_of(then.log_odds), _shifts(earlier, later, fit, 1 if gain > 0 else -1))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def log_odds_of(chance: float) -> float:
    return log(chance / (1 - chance))


def _estimate(hands: Sequence[GradedHand], fit: Fit) -> _Estimate:
    each = [fit.weights[hand.opponent].log_odds(hand) for hand in hands]
    return _Estimate(fmean(each), variance(each) / len(each), Counter(hand.opponent for hand in hands))


def _by_opponents(faced: Counter[str], other: Counter[str], fit: Fit) -> float:
    """The variance that comes of having faced one mix of opponents, and not the other."""
    gaps = (faced[name] / faced.total() - other[name] / (other.total() or 1) for name in faced | other)
    return fit.opponent_error**2 * sum(gap**2 for gap in gaps)


def _shifts(earlier: Sequence[GradedHand], later: Sequence[GradedHand], fit: Fit, direction: int) -> list[Shift]:
    def lost(hands: Sequence[GradedHand], kind: str) -> float:
        return fmean(hand.losses.get(kind, 0) for hand in hands)

    def effect(hands: Sequence[GradedHand], kind: str) -> float:
        return fmean(fit.weights[hand.opponent].of_kind(kind) * hand.losses.get(kind, 0) for hand in hands)

    kinds = sorted({kind for hand in (*earlier, *later) for kind in hand.losses})
    parts = {kind: direction * (effect(later, kind) - effect(earlier, kind)) for kind in kinds}
    # One that did under half as much as the largest is as likely to be luck.
    least = max([0, *parts.values()]) / 2
    largest = sorted((kind for kind in kinds if parts[kind] > least), key=lambda kind: -parts[kind])
    shifts = (Shift(kind, lost(earlier, kind), lost(later, kind)) for kind in largest)
    return [shift for shift in shifts if direction * (shift.before - shift.now) > 0][:_MOST_SHIFTS]
