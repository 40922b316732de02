"""A player's level, and how it has changed."""

from typing import Self

from pydantic import Field

from gin_rummy import coach
from gin_rummy.game import level
from gin_rummy.game.level_fit import FIT
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.wire.base import Reply


class KindShift(Reply):
    """The points that a kind of error lost in an average hand, then and now."""

    kind: str = Field(examples=["hasty_knock"])
    title: str
    before: float
    now: float


class LevelChange(Reply):
    """The last 30 days beside the hands before them, against the one opponent that you met most in both."""

    better: bool
    opponent: str = Field(examples=["careful"])
    before: float
    """With `now`, the `chance` that each period's hands against that opponent give."""
    now: float
    kinds: list[KindShift]
    """The one or two kinds of error that changed most in that direction. Empty if none did."""

    @classmethod
    def of(cls, change: level.Change) -> Self:
        kinds = [
            KindShift(kind=kind, title=coach.KINDS[kind].title, before=round(before, 2), now=round(now, 2))
            for kind, before, now in change.shifts
        ]
        before, now = round(change.before, 3), round(change.now, 3)
        return cls(better=now > before, opponent=change.opponent, before=before, now=now, kinds=kinds)


class Level(Reply):
    """From your last 200 analysed hands against the computer, in matches with no hint or undo."""

    hands: int
    """How many count."""
    provisional: bool
    """True until 50 hands count."""
    hands_to_go: int
    """How many more it takes to have a level, or with one, for it to stop being provisional."""
    pending: int
    """The hands that wait for an analysis, counted up to 1,000. None counts until it has one."""
    chance: float | None = Field(examples=[0.52])
    """Of winning a match against Careful, from 0 to 1. Like all that follows from it, null with under 10 hands."""
    low: float | None = Field(examples=[0.43])
    """With `high`, a range that holds the true chance at least 8 times in 10, over players of many styles."""
    high: float | None = Field(examples=[0.61])
    band: str | None = Field(examples=["Club player"])
    """A name for the level of `even_match`."""
    even_match: str | None = Field(examples=["careful"])
    """The opponent whose own level is nearest to yours."""
    opponents: dict[str, float]
    """Each computer opponent's own chance against Careful."""
    change: LevelChange | None
    """Null unless you have changed by more than luck explains, with 30 hands against one opponent in each period."""

    @classmethod
    def of(cls, hands: int, found: level.Level | None, change: level.Change | None, pending: int) -> Self:
        return cls(
            hands=hands,
            provisional=hands < level.SETTLED_HANDS,
            hands_to_go=max((level.SETTLED_HANDS if found else level.LEAST_HANDS) - hands, 0),
            pending=pending,
            chance=round(found.chance, 3) if found else None,
            low=round(found.low, 3) if found else None,
            high=round(found.high, 3) if found else None,
            band=level.BANDS[found.nearest] if found else None,
            even_match=found.nearest if found else None,
            opponents={opponent: FIT.opponents[opponent] for opponent in PROFILES},
            change=LevelChange.of(change) if change else None,
        )
