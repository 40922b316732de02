"""Captions over positions, in the shapes of `features/learn/script.js`, so that the real table can draw them."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from gin_rummy import Card, Discard, Draw, Match, Move, Seat, Showdown, Source, apply
from gin_rummy.wire.matches import position_fields, summary_of
from gin_rummy.wire.moves import move_of
from gin_rummy.wire.reviews import layout_in

OPPONENT = "Learner"
STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)

Json = dict[str, Any]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


class Script:
    """Each step shows the match as it stands when the step is added."""

    match: Match

    def __init__(self) -> None:
        self.seat = Seat.FIRST
        self.hand = 0
        self.untaught: set[str] = set()
        """What the table must not show yet, among "melds", "piles", "deadwood" and "knock"."""
        self._tables: list[Json] = []
        self._reviews: list[Json] = []
        self._steps: list[Json] = []

    def deal(self, match: Match, seat: Seat = Seat.FIRST) -> None:
        self.match, self.seat = match, seat
        self.hand += 1

    def play(self, move: Move) -> None:
        self.match = apply(self.match, move)

    def discard(self, code: str) -> None:
        self.play(Discard(Card(code)))

    def knock(self, code: str) -> None:
        self.play(next(option.move for option in self.match.view().knock_options() if option.discard == Card(code)))

    @property
    def showdown(self) -> Showdown:
        assert self.match.hand.showdown is not None
        return self.match.hand.showdown

    def say(self, title: str, caption: str, **cues: object) -> None:
        step: Json = {"title": title, "caption": caption, "position": _index_in(self._tables, self._position()), **cues}
        if self.untaught:
            step["untaught"] = sorted(self.untaught)
        if self.match.hand.showdown:
            step["review"] = _index_in(self._reviews, self._review())
        self._steps.append(step)

    def text(self) -> str:
        content = {"opponent": OPPONENT, "steps": self._steps, "positions": self._tables, "reviews": self._reviews}
        return json.dumps(to_jsonable_python(content), ensure_ascii=False, separators=(",", ":")) + "\n"

    def _position(self) -> Json:
        view = self.match.view(self.seat)
        position = position_fields(view) | {
            "hand_number": self.hand,
            "hands": [],
            "score": {"you": view.score, "opponent": view.other_score},
            "winner": None,
            "moves": [move_of(played, self.seat) for played in view.history[-1:]],
        }
        if not view.results and view.turn is not self.seat:
            position["phase"] = "waiting"
        if "melds" in self.untaught:
            position["melds"] = []
        if "deadwood" in self.untaught:
            position["discard_options"] = []
        return position

    def _review(self) -> Json:
        sides = {"you": self.seat, "opponent": self.seat.other}
        layouts = {name: layout_in(self.match.hand, seat) for name, seat in sides.items()}
        return dict(summary_of(self.match.results[-1], self.seat)) | layouts | {"number": self.hand}


def _index_in(known: list[Json], item: Json) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)
