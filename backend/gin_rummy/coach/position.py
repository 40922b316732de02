"""A position to ask the coach about, and its line of text.

A line is `1-OPPONENT-SCORE-OTHER_SCORE-HAND-PLAY-CHECK`. PLAY is the first upcard and then each turn's discard, with
`U` before it if that turn took the upcard. The turns alternate, and the last was the opponent's. A turn under way ends
it: `U`, or `S` and the card drawn if that is known. Lines are shared and stored, so format 1 stays readable for ever.
"""

from __future__ import annotations

import re
from binascii import crc_hqx
from collections.abc import Sequence
from typing import NamedTuple

from gin_rummy.coach.course import Course, Turn, course_of, view_after
from gin_rummy.coach.setting_up import assumed_course, ordered_course
from gin_rummy.engine.cards import Card, Cards, CardSet
from gin_rummy.engine.errors import InvalidCard, InvalidPosition
from gin_rummy.engine.moves import Source
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation, OpponentKind, Stakes, evaluate_all
from gin_rummy.evaluation.batching import SMALL_BATCH

LONGEST_LINE = 800
_FORMAT = "1"
_OPPONENTS = (OpponentKind.LEARNER, OpponentKind.CAREFUL, OpponentKind.SHARP, OpponentKind.MASTER)
_CARD = "[A2-9TJQK][CDHS]"
_BODY = re.compile(
    rf"{_FORMAT}-(?P<opponent>[A-Z]+)-(?P<score>[0-9]{{1,3}})-(?P<other_score>[0-9]{{1,3}})-(?P<hand>(?:{_CARD})+)-"
    rf"(?P<upcard>{_CARD})(?P<turns>(?:U?{_CARD})*)(?P<draw>U|S(?P<drawn>{_CARD})?)?"
)
_SOUND_PLAYER = "The opponent is taken to be a sound player."


class Position(NamedTuple):
    """What a seat that is to move can see, and whom it faces. Make one with `of`, `set_up`, `from_play` or `read`."""

    view: View
    """From the first seat, and with nothing of the match but its score."""
    opponent: str | None
    """`learner`, `careful`, `sharp` or `master`. None is a sound player."""
    assumptions: tuple[str, ...] = ()
    """A sentence for each thing that was left out and filled in."""

    @classmethod
    def of(cls, view: View, opponent: str | None = None) -> Position:
        """The position in a view. Raises `WrongPhase` unless the seat is to move."""
        return cls._after(course_of(view), opponent)

    @classmethod
    def set_up(
        cls,
        cards: Cards,
        discard_pile: Cards = (),
        *,
        opponent_pickups: Cards | None = None,
        locked_card: Card | str | None = None,
        stock_count: int | None = None,
        score: tuple[int, int] | None = None,
        opponent: str | None = None,
    ) -> Position:
        """Ten cards to draw to or eleven to discard from, and the pile from the bottom up. Raises `InvalidPosition`.

        `locked_card` is the upcard just taken, and `score` is one's own and then the opponent's.
        """
        course, assumptions = assumed_course(cards, discard_pile, opponent_pickups, locked_card, stock_count, score)
        return cls._after(course, opponent, *assumptions)

    @classmethod
    def from_play(
        cls,
        cards: Cards,
        play: Sequence[tuple[Card | str | None, bool]],
        *,
        drawn_card: Card | str | None = None,
        score: tuple[int, int] | None = None,
        opponent: str | None = None,
    ) -> Position:
        """Like `set_up`, for a known order of play. Raises `InvalidPosition`.

        `play` is the first upcard and then every discard, each with whether the next turn took it. The turns
        alternate, and the last discard is the opponent's. A card that is None is guessed.
        """
        course, assumptions = ordered_course(cards, play, drawn_card, score)
        return cls._after(course, opponent, *assumptions)

    @classmethod
    def read(cls, line: str) -> Position:
        """The position that a `line` was written from. Raises `InvalidPosition`."""
        parts = _BODY.fullmatch(_checked_body(line))
        if parts is None:
            raise InvalidPosition("This line is damaged: its parts aren't an opponent, a score, a hand and the play.")
        try:
            hand = CardSet(parts["hand"])
        except InvalidCard as error:
            raise InvalidPosition(f"{error}.") from None
        course = Course(
            cards=hand,
            first_upcard=Card(parts["upcard"]),
            turns=[Turn(bool(took), Card(card)) for took, card in re.findall(f"(U?)({_CARD})", parts["turns"])],
            source={"U": Source.UPCARD, "S": Source.STOCK}.get((parts["draw"] or "")[:1]),
            drawn=Card(parts["drawn"]) if parts["drawn"] else None,
            score=(int(parts["score"]), int(parts["other_score"])),
        )
        opponent = parts["opponent"].lower()
        return cls._after(course, None if opponent == OpponentKind.SOUND else opponent)

    @classmethod
    def _after(cls, course: Course, opponent: str | None, *assumptions: str) -> Position:
        if opponent is None:
            return cls(view_after(course), None, (*assumptions, _SOUND_PLAYER))
        if opponent not in _OPPONENTS:
            raise InvalidPosition(f"There is no opponent {opponent!r}: choose from {', '.join(_OPPONENTS)}.")
        return cls(view_after(course), str(opponent), assumptions)

    @property
    def line(self) -> str:
        """Text that is safe in a URL, and that `read` turns back into this position."""
        course = course_of(self.view)
        turns = "".join(f"{'U' if turn.took else ''}{turn.discard}" for turn in course.turns)
        draw = {None: "", Source.UPCARD: "U", Source.STOCK: f"S{course.drawn or ''}"}[course.source]
        hand, play = "".join(map(str, course.cards)), f"{course.first_upcard}{turns}{draw}"
        body = "-".join([_FORMAT, self.opponent or OpponentKind.SOUND, *map(str, course.score), hand, play])
        return f"{body}-{_check(body)}"


def evaluation_of(position: Position) -> Evaluation:
    return evaluations_of([position.view], position.opponent)[0]


def evaluations_of(views: Sequence[View], opponent: str | None) -> list[Evaluation]:
    """Evaluates several positions, each at its score and at 0–0. Quicker than one at a time, and exactly the same."""
    level = {
        at: view._replace(score=0, other_score=0) for at, view in enumerate(views) if view.score or view.other_score
    }
    found = _evaluate([*views, *level.values()], opponent)
    at_start = dict(zip(level, found[len(views) :], strict=True))
    return [each._replace(at_start=at_start.get(at)) for at, each in enumerate(found[: len(views)])]


def _evaluate(views: Sequence[View], opponent: str | None) -> list[Evaluation]:
    return [
        found._replace(candidates=sorted(found.candidates, key=_standing))
        for start in range(0, len(views), SMALL_BATCH)
        for found in evaluate_all(
            views[start : start + SMALL_BATCH], Stakes.MATCH, OpponentKind(opponent or OpponentKind.SOUND)
        )
    ]


def _standing(candidate: Candidate) -> tuple[bool, float, int, int]:
    """Moves that differ only in suit are tied but for a last digit, which depends on the processor."""
    card = -1 if candidate.discard is None else candidate.discard.index
    return not candidate.is_gin, -round(candidate.value, 3), candidate.deadwood, card


def _check(body: str) -> str:
    return f"{crc_hqx(body.upper().encode(), 0):04X}"


def _checked_body(line: str) -> str:
    """The line without its check, forgiving what a message does to it: wrapping, capitals, quotes and a full stop."""
    if len(line) > LONGEST_LINE:
        raise InvalidPosition(f"This is too long for a position's line: the limit is {LONGEST_LINE} characters.")
    text = "".join(line.split()).strip(".,;:!?\"'“”<>()[]\ufeff").upper()
    version = re.match("([0-9]{1,3})-[A-Z]", text)
    if version is None or not text.isascii():
        raise InvalidPosition("This isn't a position's line, which has only letters, digits and dashes, and starts 1-.")
    if version[1] != _FORMAT:
        raise InvalidPosition(f"This line is in format {version[1]}, and this release reads only format {_FORMAT}.")
    if not re.fullmatch("(?:[^-]*-){6}.{4,}", text):
        raise InvalidPosition("This line is damaged: it has been cut short. Copy the whole of it again.")
    body, _, check = text.rpartition("-")
    if check != _check(body):
        raise InvalidPosition("This line is damaged: a character has been changed, added or lost. Copy it again.")
    return body
