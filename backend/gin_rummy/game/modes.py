"""The modes of play, and the one policy that describes each."""

from enum import StrEnum
from typing import NamedTuple

HIGHEST_NUMBER = 999_999


class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    NUMBERED = "numbered"
    FRIEND = "friend"


class Policy(NamedTuple):
    title: str
    assistance: bool
    """Whether there are hints and undo."""
    open_seed: bool
    """Whether the seed may leave the server, or come to it, before the match has ended."""
    personal_bests: bool
    top_ten: bool
    two_players: bool
    """Whether a player has the second seat, and not the computer."""


POLICIES = {
    Mode.RANKED: Policy(
        "A Ranked match", assistance=False, open_seed=False, personal_bests=True, top_ten=True, two_players=False
    ),
    Mode.PRACTICE: Policy(
        "A Practice match", assistance=True, open_seed=True, personal_bests=True, top_ten=False, two_players=False
    ),
    Mode.NUMBERED: Policy(
        "A Numbered match", assistance=True, open_seed=True, personal_bests=True, top_ten=False, two_players=False
    ),
    Mode.FRIEND: Policy(
        "A friend match", assistance=False, open_seed=False, personal_bests=False, top_ten=False, two_players=True
    ),
}
