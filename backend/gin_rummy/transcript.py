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
from gin_rummy.opponents.roster import opponent as built_in
from gin_rummy.system import now_ms
from gin_rummy.wire import transcripts as wire
from gin_rummy.wire.bodies import parse_transcript


class PlayedHand(NamedTuple):
    dealt: Match
    moves: list[Move]
    """Both seats'."""


class Transcript:
    """A match against a built-in opponent, who has the second seat. Make one with `of`, `load` or `loads`."""

    def __init__(self, data: transcripts.Transcript) -> None:
        self._data = data
        self.opponent = data.opponent
        self.hands: list[PlayedHand] = []
        self.match = new_match(data.seed)
        """After the last move."""
        for entries in data.hands:
            self.match = next_hand(self.match) if self.hands else self.match
            self.hands.append(PlayedHand(self.match, [entry.play.move for entry in entries]))
            for move in self.hands[-1].moves:
                self.match = apply(self.match, move)

    @classmethod
    def of(cls, seed: str, moves: Iterable[Move], opponent: str) -> Transcript:
        """A Practice match, from both seats' moves since `new_match(seed)`. Raises a kind of `IllegalMove`."""
        built_in(opponent)
        match, now = new_match(seed), now_ms()
        hands: list[list[transcripts.Entry]] = [[]]
        for move in moves:
            if match.phase is Phase.HAND_OVER:
                match = next_hand(match)
                hands.append([])
            match = apply(match, move)
            hands[-1].append(transcripts.Entry(match.hand.history[-1], None))
        data = transcripts.Transcript(
            opponent=opponent,
            mode=Mode.PRACTICE,
            number=None,
            seed=seed,
            version=len(hands) + sum(entry.play.seat is Seat.FIRST for hand in hands for entry in hand),
            # A program made these moves, so they set no personal best.
            assisted=True,
            abandoned=False,
            started_at=now,
            finished_at=now if match.winner else None,
            hands=hands,
        )
        # Read back, so that a seed that the format doesn't allow is refused before it is saved.
        return cls.loads(cls(data).dumps())

    @classmethod
    def loads(cls, text: str | bytes) -> Transcript:
        """Replays and checks every move. Raises `InvalidTranscript`."""
        data = parse_transcript(
            text.encode(errors="replace") if isinstance(text, str) else text, wire.Transcript
        ).parsed()
        importing.rebuild(importing.on_time(data, now_ms()), match_id="", now=now_ms())
        return cls(data)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Transcript:
        return cls.loads(Path(path).read_bytes())

    def dumps(self) -> str:
        return wire.Transcript.of(self._data).model_dump_json()

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.dumps(), encoding="utf-8")

    def analyse(self, hand_number: int, seat: Seat = Seat.FIRST) -> coach.Analysis:
        """Grade a seat's moves in a hand, counted from 1."""
        if not 1 <= hand_number <= len(self.hands):
            raise ValueError(f"There is no hand {hand_number}: this match has hands 1 to {len(self.hands)}.")
        return coach.analyse(*self.hands[hand_number - 1], seat, self.opponent if seat == Seat.FIRST else None)
