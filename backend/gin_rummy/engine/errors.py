"""Named errors, which tell text that is no card from a move that the rules forbid."""


class InvalidCard(ValueError):
    """The text names no card, could mean two things, or names a card twice."""


class InvalidPosition(ValueError):
    """No game could reach this position, or its line of text is damaged."""


class IllegalMove(ValueError):
    """The rules forbid this move in this position."""


class WrongPhase(IllegalMove):
    """It is not the time for this kind of move."""


class CardNotHeld(IllegalMove):
    """The move uses a card that the mover doesn't hold."""


class UpcardReturned(IllegalMove):
    """The discard is the upcard taken on this same turn."""


class InvalidMeld(IllegalMove):
    """A declared meld is neither a set nor a run, or a card is used twice."""


class TooMuchDeadwood(IllegalMove):
    """The declared layout leaves more deadwood than a knock allows."""
