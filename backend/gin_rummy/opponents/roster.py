"""The opponents that players can choose from, weakest first."""

from importlib import import_module
from typing import NamedTuple

from gin_rummy.opponents.choice import Opponent


class Profile(NamedTuple):
    id: str
    name: str
    description: str


PROFILES = {
    profile.id: profile
    for profile in (
        Profile("learner", "Learner", "New to the game. Minds its own cards, misses things and knocks when it can."),
        Profile("careful", "Careful", "A sound club player. Remembers the discards and tries not to feed you."),
        Profile("sharp", "Sharp", "A strong player who reads your hand, but now and then gives in to a tempting move."),
        Profile("master", "Master", "Reads your hand from your play, and knows when to knock and when to wait."),
    )
}


def opponent(name: str) -> Opponent:
    """The built-in opponent `learner`, `careful`, `sharp` or `master`."""
    if name not in PROFILES:
        raise ValueError(f"There is no opponent {name!r}: choose from {', '.join(PROFILES)}.")
    # Imported on demand, so that using the engine alone loads neither numpy nor Master's weights.
    choose: Opponent = import_module(f"gin_rummy.opponents.{name}").choose
    return choose
