"""Players and opponents."""

import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints

from gin_rummy.game import players
from gin_rummy.game.players import Kind
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.wire.base import Reply, Request, example
from gin_rummy.wire.limits import DEVICES, NAME_LENGTH, SECRET_LENGTH

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# Embeddings, overrides and isolates reorder the text around a name. Joiners and plain marks, which Persian, the
# scripts of India and emoji need, are welcome.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_INVISIBLE_CATEGORIES = {"Cf", "Zs", "Mn"}
# Unicode counts the Hangul fillers as letters and the empty Braille cell as a symbol, but they show nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"


def _checked_name(name: str) -> str | None:
    for character in name:
        if unicodedata.category(character) in _CONTROL_CATEGORIES:
            raise ValueError(f"a name can't contain the control character U+{ord(character):04X}")
        if unicodedata.bidirectional(character) in _DIRECTION_CONTROLS:
            raise ValueError(f"a name can't contain the direction override U+{ord(character):04X}")
    is_blank = all(part in _FILLERS or unicodedata.category(part) in _INVISIBLE_CATEGORIES for part in name)
    return None if is_blank else name.strip()


Name = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(_checked_name)]


class NewPlayerRequest(Request):
    model_config = example({"name": "First bot", "kind": "bot"})

    name: Name | None = None
    """Shown in the Top 10s, in any script."""
    kind: Kind = Kind.PERSON
    """Bots have Top 10s of their own. The label is self-declared."""


class Rename(Request):
    model_config = example({"name": "Second bot"})

    name: Name | None
    """Null or blank, to be anonymous."""


Fingerprint = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Claim(Request):
    model_config = example({"name": "Ann"})

    name: Name | None = None
    """For a player who has to be made."""
    kind: Kind = Kind.PERSON
    """For a player who has to be made."""
    tokens: list[Annotated[str, Field(max_length=SECRET_LENGTH)]] = Field(default=[], max_length=DEVICES)
    """Other tokens that you hold. Their players are merged with yours."""
    fingerprints: list[Fingerprint] = Field(default=[], max_length=DEVICES)
    """From the feed. Those that the server has lost open your player again."""
    recovery_fingerprint: Fingerprint | None = None
    """From the feed. If the server has lost your recovery code, it works again."""


class Player(Reply):
    id: str = Field(examples=["9b1f64c0d27a8e35"])
    name: str | None = Field(examples=["First bot"])
    kind: Kind

    @classmethod
    def of(cls, player: players.Player, **more: str) -> Self:
        return cls(id=player.id, name=player.name, kind=Kind(player.kind), **more)


class NewPlayer(Player):
    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is shown only this once."""


class Opponent(Reply):
    id: str = Field(examples=["learner"])
    name: str = Field(examples=["Learner"])
    description: str

    @classmethod
    def every(cls) -> list[Self]:
        return [cls(id=id_, name=name, description=about) for id_, name, about in PROFILES.values()]
