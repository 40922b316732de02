"""Finds positions in which the coach is sure of a move, and the rules of thumb give the same one."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

from gin_rummy import Card, Match, Move, Phase, Position, Seat, View, apply, new_match
from gin_rummy.coach.analysis import place_of
from gin_rummy.coach.course import course_of, view_after
from gin_rummy.coach.options import loss_of
from gin_rummy.coach.position import evaluation_of
from gin_rummy.opponents.roster import opponent
from tools.course import club

OPPONENT = "careful"
LEAD = 2.0
"""What every other move must lose. It is more than a drill asks, so that most answers outlast a change of weights."""
_MOST_DEALS = 20_000
_OPENING_MOVES, _LONGEST_PILE = 8, 14
_TRIES_FOR_A_TWIN = 12

Found = TypeVar("Found")


class Twins(NamedTuple):
    first: View
    second: View


class Finder:
    """Searches a seed's hands in order, and takes at most one thing from each."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._used: set[int] = set()

    def find(self, look: Callable[[Match], Found | None]) -> Found:
        for deal in range(_MOST_DEALS):
            for match in () if deal in self._used else _turns_in(f"{self._seed}-{deal}"):
                if (found := look(match)) is not None:
                    self._used.add(deal)
                    return found
        raise LookupError(f"{_MOST_DEALS} hands have no position that suits {look.__qualname__}.")

    def position(self, suits: Callable[[View], bool]) -> View:
        return self.find(lambda match: view if suits(view := match.view()) and is_sure(view) else None)

    def twins(self, variants: Callable[[View], Iterable[Twins]]) -> Twins:
        """Finds the first pair, among those that `variants` makes of each position, in which both answers are sure."""

        def look(match: Match) -> Twins | None:
            for pair in islice(variants(match.view()), _TRIES_FOR_A_TWIN):
                if not is_sure(pair.first):
                    return None
                if is_sure(pair.second):
                    return pair
            return None

        return self.find(look)


@cache
def _turns_in(seed: str) -> list[Match]:
    """Lists the first seat's choices in a hand against Careful, from the opening's end until the pile grows long."""
    match, turns = new_match(seed), []
    while match.phase in (Phase.DRAW, Phase.DISCARD) and len(match.hand.discard_pile) <= _LONGEST_PILE:
        if match.turn is Seat.FIRST and len(match.hand.history) >= _OPENING_MOVES:
            turns.append(match)
        view = match.view()
        match = apply(match, by_the_rules(view) if match.turn is Seat.FIRST else opponent(OPPONENT)(view).move)
    return turns


def by_the_rules(view: View) -> Move:
    return club.choose(club.SCORE, view)


@cache
def is_sure(view: View) -> bool:
    """Tells whether the rules' move is far the best against Careful, and the best against any sound player too."""
    move, evaluation = by_the_rules(view), evaluation_of(Position.of(view, OPPONENT))
    if place_of(evaluation, move) or loss_of(evaluation, evaluation.candidates[1]) < LEAD:
        return False
    return place_of(evaluation_of(Position.of(view)), move) == 0


def replacements(view: View, cards: Iterable[Card], newcomers: Iterable[Card] | None = None) -> Iterator[View]:
    """Yields the position with one of the cards, wherever it has been seen, exchanged for an unseen one."""
    course, others = course_of(view), list(view.unseen_cards if newcomers is None else newcomers)
    for card in cards:
        for other in others:
            now = {card: other}
            yield view_after(
                course._replace(
                    cards=course.cards - card | other if card in course.cards else course.cards,
                    first_upcard=now.get(course.first_upcard, course.first_upcard),
                    turns=[turn._replace(discard=now.get(turn.discard, turn.discard)) for turn in course.turns],
                    drawn=other if course.drawn is card else course.drawn,
                )
            )
