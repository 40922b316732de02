"""Requests that begin a match."""

from typing import Self

from pydantic import model_validator

from gin_rummy.game.modes import Mode
from gin_rummy.game.record import Preset
from gin_rummy.wire.base import ComputerMode, MatchId, MatchNumber, OpponentId, Request, Seed, example
from gin_rummy.wire.moves import Versioned


def require_number_for_mode(mode: str, number: int | None) -> None:
    if mode == Mode.NUMBERED and number is None:
        raise ValueError("a Numbered match needs its number")
    if mode != Mode.NUMBERED and number is not None:
        raise ValueError(f'a number goes with the mode "numbered", not "{mode}"')


class Beginning(Request):
    model_config = example({})

    id: MatchId | None = None
    """For the new match: 32 random hex digits. With it, the request is safe to send again, and makes one match."""
    seed: Seed | None = None
    """For a Practice match, which you can then deal offline too. Any other mode ignores it."""

    def preset(self) -> Preset:
        return Preset(self.id, self.seed)


class Restart(Beginning, Versioned):
    pass


class NewMatch(Beginning):
    model_config = example({"opponent": "careful", "mode": "practice"})

    opponent: OpponentId
    """An `id` from `GET /opponents`."""
    mode: ComputerMode = Mode.RANKED.value
    """`ranked` can reach a Top 10. `practice` and `numbered` allow hints and undo."""
    number: MatchNumber | None = None
    """For a Numbered match: a number has the same deals for everyone."""

    @model_validator(mode="after")
    def _check_number(self) -> Self:
        require_number_for_mode(self.mode, self.number)
        return self
