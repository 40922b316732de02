"""A chapter as steps over positions, in the shapes of `features/course/controller.js`."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gin_rummy import Card, CardSet, Position, View, rank
from gin_rummy.explain.wording import by_rank
from gin_rummy.wire.base import codes
from gin_rummy.wire.coach import MoveOption
from gin_rummy.wire.drills import Puzzle
from tools.course.finding import OPPONENT, Twins

Json = dict[str, Any]


class Pick(NamedTuple):
    """A question that is answered by choosing among a few cards."""

    view: View
    question: str
    choices: CardSet
    answer: CardSet
    why: str
    notes: Mapping[Card, str]
    """Written on the choices once they have been checked."""
    their_hand: CardSet | None = None
    """Shown with the answer."""


class Steps:
    def __init__(self, seed: str) -> None:
        self.steps: list[Json] = []
        self.positions: list[Puzzle] = []
        self._dice = random.Random(seed)

    def say(
        self, view: View, title: str, caption: str, pointed: Iterable[Card] = (), notes: Mapping[Card, str] = {}
    ) -> None:
        self._add(view, title=title, caption=caption, pointed=codes(pointed), notes=_by_code(notes))

    def pick(self, title: str, pick: Pick) -> None:
        task = {"choices": codes(by_rank(pick.choices)), "answer": codes(pick.answer), "notes": _by_code(pick.notes)}
        truth = {"their_hand": codes(pick.their_hand)} if pick.their_hand else {}
        self._add(pick.view, title=title, caption=pick.question, why=pick.why, pick=task | truth)

    def solve(self, pairs: Sequence[Twins], explain: Callable[[View, View], str]) -> None:
        """Adds both of each pair, shuffled so that no twin follows its own. `explain` is given a view and its twin."""
        order = [side for pair in pairs for side in (pair, Twins(pair.second, pair.first))]
        while any(one.first == other.second for one, other in pairwise(order)):
            self._dice.shuffle(order)
        for at, (view, twin) in enumerate(order):
            is_second = any(earlier.first == twin for earlier in order[:at])
            why = explain(view, twin) + (f" {_difference(view, twin)}" if is_second else "")
            position = Position.of(view, OPPONENT)
            options = [MoveOption.of(position.view, option) for option in rank(position)]
            self._add(
                view, why=why, options=[option.model_dump(include={"move", "grade", "loss"}) for option in options]
            )

    def _add(self, view: View, **step: object) -> None:
        puzzle = Puzzle.at(Position.of(view, OPPONENT))
        if puzzle not in self.positions:
            self.positions.append(puzzle)
        self.steps.append({"position": self.positions.index(puzzle)} | {name: it for name, it in step.items() if it})


def exchanged(view: View, twin: View) -> tuple[Card, Card]:
    """Gives the card that a position has where its twin has another, and that other."""
    (own,), (other,) = twin.unseen_cards - view.unseen_cards, view.unseen_cards - twin.unseen_cards
    return own, other


def _difference(view: View, twin: View) -> str:
    if view.unseen_cards == twin.unseen_cards:
        return f"You saw these cards at {twin.score}–{twin.other_score}."
    own, other = exchanged(view, twin)
    return f"You saw this with {other.label} for {own.label}."


def _by_code(notes: Mapping[Card, str]) -> dict[str, str]:
    return {card.code: note for card, note in notes.items()}
