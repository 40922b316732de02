"""Gin Rummy as a library. The names here are the public ones; the modules behind them may change."""

from gin_rummy.engine.cards import DECK, Card, CardSet
from gin_rummy.engine.errors import (
    CardNotHeld,
    IllegalMove,
    InvalidCard,
    InvalidMeld,
    InvalidPosition,
    TooMuchDeadwood,
    UpcardReturned,
    WrongPhase,
)
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.match import Match, apply, new_match, next_hand
from gin_rummy.engine.melds import Layout, best_layout, deadwood, is_meld
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.engine.showdown import Layoff, Outcome, Showdown, showdown
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.opponents.choice import Choice, Reason
from gin_rummy.opponents.roster import opponent

__all__ = [
    "DECK",
    "Card",
    "CardNotHeld",
    "CardSet",
    "Choice",
    "Discard",
    "Draw",
    "HandResult",
    "IllegalMove",
    "InvalidCard",
    "InvalidMeld",
    "InvalidPosition",
    "Knock",
    "KnockOption",
    "Layoff",
    "Layout",
    "Match",
    "Move",
    "Outcome",
    "Phase",
    "Play",
    "Reason",
    "Seat",
    "Showdown",
    "Source",
    "TooMuchDeadwood",
    "UpcardReturned",
    "View",
    "WrongPhase",
    "apply",
    "best_layout",
    "deadwood",
    "is_meld",
    "new_match",
    "next_hand",
    "opponent",
    "showdown",
]
