"""Gin Rummy as a library. The names here are the public ones; the modules behind them may change."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from gin_rummy.engine.match import Match, apply, match_from_cards, new_match, next_hand
from gin_rummy.engine.melds import Layout, best_layout, deadwood, is_meld
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.engine.showdown import Layoff, Outcome, Showdown, showdown
from gin_rummy.engine.view import KnockOption, View
from gin_rummy.opponents.choice import Choice, Reason
from gin_rummy.opponents.roster import opponent
from gin_rummy.remote import request_for, view_from_reply

if TYPE_CHECKING:
    from gin_rummy.coach import (
        KINDS,
        Analysis,
        Decision,
        Examination,
        Grade,
        Option,
        Position,
        analyse,
        examine,
        hint,
        rank,
    )
    from gin_rummy.game.errors import InvalidTranscript
    from gin_rummy.transcript import Transcript

# Imported on first use, so that the engine alone loads neither numpy nor pydantic.
_LATER = {
    **dict.fromkeys(("KINDS", "Analysis", "Decision", "Examination", "Grade", "Option", "Position"), "coach"),
    **dict.fromkeys(("analyse", "examine", "hint", "rank"), "coach"),
    "InvalidTranscript": "game.errors",
    "Transcript": "transcript",
}

__all__ = [
    "DECK",
    "KINDS",
    "Analysis",
    "Card",
    "CardNotHeld",
    "CardSet",
    "Choice",
    "Decision",
    "Discard",
    "Draw",
    "Examination",
    "Grade",
    "HandResult",
    "IllegalMove",
    "InvalidCard",
    "InvalidMeld",
    "InvalidPosition",
    "InvalidTranscript",
    "Knock",
    "KnockOption",
    "Layoff",
    "Layout",
    "Match",
    "Move",
    "Option",
    "Outcome",
    "Phase",
    "Play",
    "Position",
    "Reason",
    "Seat",
    "Showdown",
    "Source",
    "TooMuchDeadwood",
    "Transcript",
    "UpcardReturned",
    "View",
    "WrongPhase",
    "analyse",
    "apply",
    "best_layout",
    "deadwood",
    "examine",
    "hint",
    "is_meld",
    "match_from_cards",
    "new_match",
    "next_hand",
    "opponent",
    "rank",
    "request_for",
    "showdown",
    "view_from_reply",
]

# Hidden from type checkers, which would otherwise take any misspelt name for one of these.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
