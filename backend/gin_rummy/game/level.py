"""A player's level: the chance of beating Careful, estimated from recent hands.

Each hand gives an estimate of the log-odds, from its errors, its length and how it ended. The weights depend on the
opponent, since the same play loses more points against a stronger one. The level is the mean of the estimates.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple, Self

from gin_rummy.engine.showdown import Outcome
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


class GradedHand(NamedTuple):
    opponent: str
    points: int
    """What the player won in it, or lost if negative."""
    turns: int
    """How many the player took."""
    went_gin: bool
    losses: Mapping[str, float]
    """The points lost, by kind of error."""

    @classmethod
    def of(cls, record: Record, number: int, errors: Iterable[Error]) -> Self:
        """A finished hand of a match against the computer."""
        result, losses = record.match.results[number - 1], defaultdict[str, float](float)
        for error in errors:
            losses[error.kind] += error.loss
        points = result.points if result.winner is PLAYER else -result.points
        went_gin = result.outcome is Outcome.GIN and result.winner is PLAYER
        # The player leads the odd hands.
        return cls(record.opponent, points, (result.turns + number % 2) // 2, went_gin, losses)


class Weights(NamedTuple):
    """What a hand against one opponent says of the log-odds: a base, and a weight for each of its figures."""

    base: float
    points: float
    turns: float
    """A longer hand has more chances to go wrong, and this allows for them."""
    gin: float
    """A player who waits for gin loses points by the coach's count, and wins more than that suggests."""
    hasty_knock: float
    missed_knock: float
    missed_upcard: float
    needless_upcard: float
    discard: float
    """For every other kind of error too."""

    def of_kind(self, kind: str) -> float:
        weight: float = getattr(self, kind, self.discard)
        return weight

    def log_odds(self, hand: GradedHand) -> float:
        errors = sum(self.of_kind(kind) * loss for kind, loss in hand.losses.items())
        return self.base + self.points * hand.points + self.turns * hand.turns + self.gin * hand.went_gin + errors


class Fit(NamedTuple):
    """What `python -m training.level` finds. The errors are in the chance itself, and more hands don't remove them."""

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
    opponent: str
    """The hands against this one are those compared."""
    before: float
    now: float
    shifts: list[Shift]
    """The kinds of error that account for most of the change, the largest first."""


class _Estimate(NamedTuple):
    log_odds: float
    variance: float
    """What the luck of these hands adds."""


def level_of(hands: Sequence[GradedHand], fit: Fit) -> Level | None:
    """Returns the level with its range, or None with too few hands."""
    if len(hands) < LEAST_HANDS:
        return None
    log_odds, by_luck = _estimate(hands, fit)
    # Meeting several opponents evens out the error against each.
    narrowness = sum((count / len(hands)) ** 2 for count in Counter(hand.opponent for hand in hands).values())
    chance = chance_of(log_odds)
    slope = chance * (1 - chance)
    margin = _RANGE * sqrt(by_luck * slope**2 + fit.style_error**2 + narrowness * fit.opponent_error**2)
    nearest = min(PROFILES, key=lambda opponent: abs(log_odds_of(fit.opponents[opponent]) - log_odds))
    return Level(chance, max(chance - margin, 0.0), min(chance + margin, 1.0), nearest)


def change_between(earlier: Sequence[GradedHand], later: Sequence[GradedHand], fit: Fit) -> Change | None:
    """Compares two runs of hands. Returns None if luck could explain the difference.

    Only the hands against the opponent most met in both are compared, so a change of opponent is never taken for one
    of skill.
    """
    in_both = Counter(hand.opponent for hand in earlier) & Counter(hand.opponent for hand in later)
    if max(in_both.values(), default=0) < _LEAST_TO_COMPARE:
        return None
    [(opponent, _)] = in_both.most_common(1)
    earlier, later = ([hand for hand in hands if hand.opponent == opponent] for hands in (earlier, later))
    then, now = _estimate(earlier, fit), _estimate(later, fit)
    gain = now.log_odds - then.log_odds
    if abs(gain) <= _BEYOND_CHANCE * sqrt(then.variance + now.variance):
        return None
    shifts = _shifts(earlier, later, fit.weights[opponent], 1 if gain > 0 else -1)
    return Change(opponent, chance_of(then.log_odds), chance_of(now.log_odds), shifts)


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def log_odds_of(chance: float) -> float:
    return log(chance / (1 - chance))


def _estimate(hands: Sequence[GradedHand], fit: Fit) -> _Estimate:
    each = [fit.weights[hand.opponent].log_odds(hand) for hand in hands]
    return _Estimate(fmean(each), variance(each) / len(each))


def _shifts(earlier: Sequence[GradedHand], later: Sequence[GradedHand], weights: Weights, sign: int) -> list[Shift]:
    def lost(hands: Sequence[GradedHand], kind: str) -> float:
        return fmean(hand.losses.get(kind, 0) for hand in hands)

    def effect(shift: Shift) -> float:
        return sign * weights.of_kind(shift.kind) * (shift.now - shift.before)

    kinds = sorted({kind for hand in (*earlier, *later) for kind in hand.losses})
    shifts = sorted((Shift(kind, lost(earlier, kind), lost(later, kind)) for kind in kinds), key=effect, reverse=True)
    # One that did under half as much as the largest is as likely to be luck.
    return [shift for shift in shifts[:_MOST_SHIFTS] if effect(shift) > max(effect(shifts[0]) / 2, 0)]
