"""Matches between a bot and a built-in opponent in the simulator, with the bot's hands graded as the coach would."""

from typing import NamedTuple

import numpy as np

from gin_rummy.coach.grades import NOISE
from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation import OpponentKind, endings, profile
from gin_rummy.evaluation.arrays import HELD, NO_CARD, Flags, Floats, Ints
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.position import DISCARD, TOOK
from gin_rummy.game.level import GradedHand
from gin_rummy.opponents.sharp.motives import KNOCK, TEMPERATURE, motives_of, pick
from training import rules, scripted, styles, twins
from training.compiled import compiled
from training.styles import Style, fixed_style
from training.tables import Decisions, Events, Moves, Tables, face, make_plays, open_tables, plays_of

KINDS = ("hasty_knock", "missed_knock", "missed_upcard", "needless_upcard", "judgement")
"""A kind of error for each group that the level weighs apart, in the order of its `Weights`."""
_TABLES = 128
_OVERRULING = 1000.0
"""More than any two moves differ by."""
_CARD, _KNOCKS, _RUNS, _SETS = range(4)
"""The columns of a play, as `plays_of` gives them."""


class Bot(NamedTuple):
    """A player who takes some turns in a scripted style, and the others as Sharp does."""

    style: Style
    insight: float = 0.0
    """The share of the turns that it takes as Sharp does."""
    temperature: float = 0.0
    """Sharp's, in those turns. At 0 it is Master."""
    knock_limit: int | None = None
    """In those turns it knocks exactly when it can with this deadwood or less. With None it judges for itself."""
    adapts: bool = False
    """Whether in those turns it knows whom it faces, as the coach does."""
    greed: float = 0.0
    """The points by which it overrates the upcard in those turns."""


OPPONENTS = {
    "learner": Bot(fixed_style(styles.LEARNER)),
    "careful": Bot(fixed_style(styles.CAREFUL)),
    "sharp": Bot(fixed_style(styles.FROZEN), 1.0, TEMPERATURE),
    "master": Bot(fixed_style(styles.FROZEN), 1.0),
}


class Played(NamedTuple):
    """All for the bot."""

    won: Flags
    """By match."""
    points: Ints
    """By hand."""
    turns: Ints
    """By hand."""
    went_gin: Flags
    """By hand."""
    losses: Floats
    """By hand, and then by each of the `KINDS`. Zeros unless the hands were graded."""

    def hands(self, opponent: str) -> list[GradedHand]:
        losses = [dict(zip(KINDS, lost, strict=True)) for lost in self.losses.tolist()]
        rows = zip(self.points.tolist(), self.turns.tolist(), self.went_gin.tolist(), losses, strict=True)
        return [GradedHand(opponent, *row) for row in rows]


def play(
    model: Model, bot: Bot, opponent: str, matches: int, rng: np.random.Generator, *, graded: bool = False
) -> Played:
    """Plays this many whole matches, with the bot in the first seat."""
    rival = OPPONENTS[opponent]
    tables = open_tables(min(matches, _TABLES), rng, rival.style)
    tables["style"]["told"][:, 0] = OpponentKind(opponent).number if bot.adapts else profile.UNKNOWN
    _answer(model, tables, rival, Events.blank(len(tables)), rng)
    player, places, unstarted = _Player(bot, len(tables)), np.arange(len(tables)), matches - len(tables)
    drawn, lost = np.zeros(len(tables), np.int64), np.zeros((len(tables), len(KINDS)), np.float32)
    won, points, turns, went_gin, losses = [], [], [], [], []
    while len(places):
        plays, events = player.plays(model, tables, places, rng), Events.blank(len(tables))
        drawn[places] += _is_to_draw(tables, places)
        if graded:
            lost[places] += losses_of(model, tables, places, plays, OpponentKind(opponent))
        make_plays(tables, places, plays, events, rng)
        _answer(model, tables, rival, events, rng)
        points.append(events.points[events.hand_over])
        losses.append(lost[events.hand_over])
        turns.append(drawn[events.hand_over])
        went_gin.append(events.endings[events.hand_over, 0] == endings.GIN)
        drawn[events.hand_over], lost[events.hand_over] = 0, 0
        over = np.flatnonzero(events.winner >= 0)
        won.append(events.winner[over] == 0)
        places, unstarted = np.setdiff1d(places, over[unstarted:]), max(unstarted - len(over), 0)
    return Played(*map(np.concatenate, (won, points, turns, went_gin, losses)))


def _is_to_draw(tables: Tables, places: Ints) -> Flags:
    is_to_draw: Flags = np.bitwise_count(tables["hands"][places, 0]) < HELD
    return is_to_draw


class _Player:
    """The bot at every table. A scripted turn is played whole, so its discard is kept from the draw until it is due."""

    def __init__(self, bot: Bot, tables: int) -> None:
        self._bot = bot
        self._is_scripted = np.zeros(tables, np.bool_)
        self._planned = np.zeros((tables, 4), np.int64)

    def plays(self, model: Model, tables: Tables, places: Ints, rng: np.random.Generator) -> Ints:
        plays = self._planned[places]
        draws = _is_to_draw(tables, places)
        self._is_scripted[places[draws]] = rng.random(draws.sum()) >= self._bot.insight
        is_scripted = self._is_scripted[places]
        if len(starting := places[is_scripted & draws]):
            trials = tables[starting]
            trials["style"] = self._bot.style
            took, self._planned[starting] = _take_turns(trials, rng)
            from_stock = np.pad(tables["upcard"][starting, None], ((0, 0), (0, 3)))
            plays[is_scripted & draws] = np.where(took[:, None], self._planned[starting], from_stock)
        if not is_scripted.all():
            plays[~is_scripted] = _judged_plays(face(model, tables, places[~is_scripted]), self._bot, rng)
        return plays


@compiled
def _take_turns(tables: Tables, rng: np.random.Generator) -> tuple[Flags, Ints]:
    """Plays the first seat's turn at each table, in its style. Returns whether it took the upcard, and its play."""
    took, plays = np.zeros(len(tables), np.bool_), np.zeros((len(tables), 4), np.int64)
    for at in range(len(tables)):
        table = tables[at]
        turn = table.turns[table.turn_count]
        if table.style.kind == styles.SCRIPTED:
            scripted.play_turn(table, rng)
        else:
            twins.play_turn(table, rng.random(), rng.random())
        took[at], plays[at, _CARD] = turn[TOOK], turn[DISCARD]
        if table.hand_over and table.endings[0] != endings.CANCELED:
            # The table doesn't keep what was declared, so this takes the least deadwood.
            knocks = rules.declarations(table.hands[0] | 1 << turn[DISCARD], NO_CARD)
            _, _, runs, sets = min([knock for knock in knocks if knock[1] == turn[DISCARD]])
            plays[at, _KNOCKS], plays[at, _RUNS], plays[at, _SETS] = 1, runs, sets
    return took, plays


def _answer(model: Model, tables: Tables, rival: Bot, events: Events, rng: np.random.Generator) -> None:
    """Plays for Sharp or Master, wherever the second seat is to move. The scripted opponents have answered already."""
    while len(waiting := np.flatnonzero(tables["seat"])):
        make_plays(tables, waiting, _judged_plays(face(model, tables, waiting), rival, rng), events, rng)


def _judged_plays(decisions: Decisions, bot: Bot, rng: np.random.Generator) -> Ints:
    """Returns the bot's play for each decision, in a turn that it takes as Sharp does."""
    (values, has_gin), positions = _values(decisions), decisions.positions
    goes_on = positions.stock_count > STOCK_RESERVE
    values[:, :KNOCK][decisions.appraisal.cards == positions.upcard[:, None]] -= bot.greed
    if bot.knock_limit is not None:
        is_low = np.append(decisions.declarations.deadwood, 0)[decisions.best_knocks] <= bot.knock_limit
        values[goes_on, KNOCK] += np.where(is_low, _OVERRULING, -_OVERRULING)[goes_on]
    chosen = values.argmax(axis=1)
    if bot.temperature:
        motives = motives_of(decisions.appraisal, values, positions.upcard)
        chosen = np.where(goes_on, pick(values, motives, rng.random(len(values), np.float32), bot.temperature), chosen)
    knocks = np.where(has_gin | (chosen == KNOCK), decisions.best_knocks, -1)
    return plays_of(decisions, Moves(np.minimum(chosen, KNOCK - 1), knocks), np.arange(len(chosen)))


def _values(decisions: Decisions) -> tuple[Floats, Flags]:
    """Returns the value of each row and then of the best knock, and whether that is gin."""
    # Index -1, for no knock, finds the entry that is added last.
    knock_values = np.append(decisions.knock_values, -np.inf)[decisions.best_knocks]
    has_gin = np.append(decisions.declarations.deadwood, 1)[decisions.best_knocks] == 0
    values = np.column_stack([decisions.row_values, knock_values]).astype(np.float32)
    values[has_gin] = np.minimum(values[has_gin], values[has_gin, KNOCK:])
    return values, has_gin


def losses_of(model: Model, tables: Tables, places: Ints, plays: Ints, opponent: OpponentKind) -> Floats:
    """Grades the first seat's play at some tables. Returns the points that it lost, by each of the `KINDS`."""
    told = tables[places]
    told["style"]["told"] = opponent.number, profile.UNKNOWN
    decisions = face(model, told)
    (values, has_gin), (at, deadwood, runs, sets) = _values(decisions), decisions.declarations
    cards, knocks = decisions.appraisal.cards, plays[:, _KNOCKS] == 1
    played, is_gin = values[:, :KNOCK][cards == plays[:, _CARD, None]], np.zeros(len(plays), np.bool_)
    declared = (plays[at] == np.column_stack([decisions.knock_discards, np.ones_like(at), runs, sets])).all(axis=1)
    played[at[declared]], is_gin[at[declared]] = decisions.knock_values[declared], deadwood[declared] == 0

    # Taking the upcard is two moves to the coach: the draw, which is worth the best that can follow, and the discard.
    stays = plays[:, _CARD] == decisions.positions.upcard
    best = values.max(axis=1)
    values[:, :KNOCK][cards == decisions.positions.upcard[:, None]] = -np.inf
    after_draw = np.where(stays, played, values.max(axis=1))
    in_draw, in_discard = best - after_draw, after_draw - played
    in_draw[has_gin & stays] = np.maximum(in_draw[has_gin & stays], NOISE)
    passes_gin = has_gin & ~stays & ~is_gin
    in_discard[passes_gin] = np.maximum(in_discard[passes_gin], NOISE)
    in_draw[in_draw < NOISE], in_discard[in_discard < NOISE] = 0, 0

    should_knock = has_gin | (values.argmax(axis=1) == KNOCK)
    is_hasty, is_missed = knocks & ~should_knock, ~knocks & should_knock & ~has_gin
    # Whichever way gin is passed, the coach calls it a missed gin.
    others = in_discard * ~(is_hasty | is_missed) + in_draw * has_gin
    in_draw *= ~has_gin
    return np.column_stack([in_discard * is_hasty, in_discard * is_missed, in_draw * stays, in_draw * ~stays, others])
