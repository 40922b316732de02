"""The library's way to the transcripts that the API and the page export."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gin_rummy import coach
from gin_rummy.engine.match import Match, apply, new_match, next_hand
from gin_rummy.engine.moves import Move, Phase, Seat
from gin_rummy.game import importing, transcripts
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import FRIEND
from gin_rummy.opponents.choice import Choice
from gin_rummy.opponents.roster import opponent as built_in
from gin_rummy.system import now_ms
from gin_rummy.wire import transcripts as wire
from gin_rummy.wire.bodies import parse_transcript


class PlayedHand(NamedTuple):
    dealt: Match
    moves: list[Move]
    """Both seats'."""


class Transcript:
    """A match between any two players. Make one with `of`, `load` or `loads`."""

    def __init__(self, data: transcripts.Transcript, seat: Seat = Seat.FIRST) -> None:
        self._data = data
        self.seat = seat
        """The seat of the player whose transcript it is, who is `you` in its JSON."""
        self.opponent = None if data.opponent == FRIEND else data.opponent
        """The built-in opponent in the second seat. None for a match between two people or programs."""
        self.hands: list[PlayedHand] = []
        self.match = new_match(data.seed)
        """After the last move."""
        for entries in data.hands:
            self.match = next_hand(self.match) if self.hands else self.match
            self.hands.append(PlayedHand(self.match, [entry.play.move for entry in entries]))
            for move in self.hands[-1].moves:
                self.match = apply(self.match, move)

    @classmethod
    def of(
        cls, seed: str, moves: Iterable[Move | Choice], opponent: str | None = None, *, seat: Seat = Seat.FIRST
    ) -> Transcript:
        """Writes down both seats' moves since `new_match(seed)`. Raises a kind of `IllegalMove`.

        With a built-in `opponent` it is a Practice match, which a server can import, and `seat` must be the first.
        Without one it is a match between any two players. A `Choice` keeps its reason.
        """
        if opponent is not None:
            built_in(opponent)
            if seat != Seat.FIRST:
                raise ValueError("A built-in opponent has the second seat. For any other seating, leave it out.")
        match, now = new_match(seed), now_ms()
        hands: list[list[transcripts.Entry]] = [[]]
        for chosen in moves:
            move, reason = chosen if isinstance(chosen, Choice) else (chosen, None)
            if match.phase is Phase.HAND_OVER:
                match = next_hand(match)
                hands.append([])
            match = apply(match, move)
            hands[-1].append(transcripts.Entry(match.hand.history[-1], reason))
        data = transcripts.Transcript(
            opponent=opponent or FRIEND,
            mode=Mode.PRACTICE if opponent else Mode.FRIEND,
            number=None,
            seed=seed,
            version=len(hands) + sum(entry.play.seat is Seat.FIRST for hand in hands for entry in hand),
            # A program made these moves, so they set no personal best.
            assisted=True,
            abandoned=False,
            started_at=now,
            finished_at=now if match.winner else None,
            hands=hands,
            winner=match.winner,
        )
        # Read back, so that a seed that the format doesn't allow is refused before it is saved.
        return cls.loads(cls(data, Seat(seat)).dumps())

    @classmethod
    def loads(cls, text: str | bytes) -> Transcript:
        """Reads a transcript's JSON, replaying and checking every move. Raises `InvalidTranscript`."""
        body = text.encode(errors="replace") if isinstance(text, str) else text
        shape = parse_transcript(body, wire.Transcript)
        data = shape.parsed()
        if data.opponent == FRIEND:
            importing.check_moves(data)
            return cls(data, Seat.FIRST if shape.first_seat == "you" else Seat.SECOND)
        importing.rebuild(importing.on_time(data, now_ms()), match_id="", now=now_ms())
        return cls(data)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Transcript:
        return cls.loads(Path(path).read_bytes())

    def dumps(self) -> str:
        return wire.Transcript.of(self._data, self.seat).model_dump_json()

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.dumps(), encoding="utf-8")

    def analyse(self, hand_number: int, seat: Seat | None = None, opponent: str | None = None) -> coach.Analysis:
        """Grades a seat's moves in a hand, counted from 1. The seat is the transcript's own unless one is given.

        The moves are graded against `opponent`, or else the built-in one that the seat faced, or else a sound player.
        """
        if not 1 <= hand_number <= len(self.hands):
            raise ValueError(f"There is no hand {hand_number}: this match has hands 1 to {len(self.hands)}.")
        seat = self.seat if seat is None else Seat(seat)
        faced = opponent or (self.opponent if seat is Seat.FIRST else None)
        return coach.analyse(*self.hands[hand_number - 1], seat, faced)
