"""Positions with a clear answer, and finding one whose answer is of a given sort."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from itertools import count

from gin_rummy import coach
from gin_rummy.engine.match import apply, new_match
from gin_rummy.engine.moves import Draw, Knock, Move, Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.view import View
from gin_rummy.opponents.roster import opponent

_MOST_SOUND = 3
_CLEAR_LOSS = 1.5
_OPENING_MOVES = 8
_SCORES_BELOW = 90


class Answer(StrEnum):
    """A sort of move. Each but the last can be given blind. The names are stored, so none is ever renamed."""

    STOCK = "stock"
    UPCARD = "upcard"
    KNOCK = "knock"
    PLAY_ON = "play_on"
    HIGHEST = "highest"
    """With no knock to be had: the highest card of the deadwood."""
    OTHER_CARD = "other_card"


_RIVALS = (
    {Answer.STOCK, Answer.UPCARD},
    {Answer.KNOCK, Answer.PLAY_ON},
    {Answer.HIGHEST, Answer.OTHER_CARD},
)


def answer_of(view: View, move: Move) -> Answer:
    if isinstance(move, Draw):
        return Answer(move.source.value)
    if isinstance(move, Knock):
        return Answer.KNOCK
    left = view.discard_options()
    least = min(left.values())
    if least <= KNOCK_LIMIT:
        return Answer.PLAY_ON
    highest = max(card.rank for card in left if left[card] == least)
    return Answer.HIGHEST if (left[move.card], move.card.rank) == (least, highest) else Answer.OTHER_CARD


def sound_answers(view: View, options: Sequence[coach.Option]) -> set[Answer]:
    return {answer_of(view, option.move) for option in options if not option.grade.is_error}


def is_clear(options: Sequence[coach.Option]) -> bool:
    """Tells whether few moves are sound, and no other is nearly so."""
    losses = [option.loss for option in options if option.grade.is_error]
    return len(options) - len(losses) <= _MOST_SOUND and min(losses, default=0) >= _CLEAR_LOSS


@lru_cache(maxsize=16)
def daily(number: int) -> coach.Position:
    """Gives a day's position. Its number says nothing of its answer."""
    seed = f"position-{number}"
    return find(seed, list(Answer)[_dice(seed)[0] % len(Answer)])


def find(seed: str, answer: Answer, faced: str | None = None) -> coach.Position:
    """Finds a clear position with this answer and no other, in hands that Learner plays from the seed."""
    positions = (coach.Position.of(view, faced) for view in _candidates(seed, answer))
    return next(
        position
        for position in positions
        if is_clear(options := coach.rank(position)) and sound_answers(position.view, options) == {answer}
    )


def _candidates(seed: str, answer: Answer) -> Iterator[View]:
    """Yields the positions that are worth asking the coach about, without end."""
    rivals = next(pair for pair in _RIVALS if answer in pair)
    for deal in count(1):
        match = new_match(f"{seed}-{deal}")
        own, other = (die * _SCORES_BELOW // 256 for die in _dice(match.seed)[:2])
        match = match._replace(score=(own, other))
        while match.phase in (Phase.DRAW, Phase.DISCARD):
            view = match.view()
            move = opponent("learner")(view).move
            played = answer_of(view, move)
            # One that Learner gets wrong is no giveaway. It never misses a knock, so there any short of gin will do.
            is_testing = min(view.discard_options().values()) > 0 if played is Answer.KNOCK else played is not answer
            if played in rivals and is_testing and len(view.history) > _OPENING_MOVES:
                yield view
            match = apply(match, move)


def _dice(seed: str) -> bytes:
    return sha256(seed.encode()).digest()
