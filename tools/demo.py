"""Write frontend/public/demo.json: the hand that "Watch how to play" shows, played through the engine.

Run `python tools/demo.py` after changing it. Positions have the API's shapes, so the real table can draw them.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gin_rummy import (
    Card,
    Discard,
    Draw,
    Layoff,
    Layout,
    Match,
    Move,
    Play,
    Seat,
    Showdown,
    Source,
    apply,
    best_layout,
    new_match,
)

SCRIPT_FILE = Path(__file__).resolve().parent.parent / "frontend" / "public" / "demo.json"
# The upcard makes a meld at once, and the second turn can knock with a choice of layouts and meet a layoff.
SEED = "match-38608"
OPPONENT = "Learner"
SEATS = {Seat.FIRST: "you", Seat.SECOND: "opponent"}

Json = dict[str, Any]


def codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def layout_json(layout: Layout) -> Json:
    melds = [codes(meld) for meld in layout.melds]
    return {"melds": melds, "deadwood_cards": codes(layout.deadwood_cards), "deadwood": layout.deadwood}


def move_json(play: Play) -> Json:
    return {"seat": SEATS[play.seat], "action": type(play.move).__name__.lower(), "card": play.card and str(play.card)}


def position_json(match: Match) -> Json:
    view = match.view(Seat.FIRST)
    return layout_json(best_layout(view.cards)) | {
        "phase": view.phase if view.turn is Seat.FIRST or view.results else "waiting",
        "hand_number": view.hand_number,
        "hands": [],
        "score": {"you": view.score, "opponent": view.other_score},
        "winner": None,
        "cards": codes(view.cards),
        "discard_pile": codes(view.discard_pile),
        "stock_count": view.stock_count,
        "locked_card": view.locked_card and str(view.locked_card),
        "discard_options": [{"card": str(card), "deadwood": left} for card, left in view.discard_options().items()],
        "knock_options": [
            layout_json(option.layout) | {"discard": str(option.discard), "layoff_cards": codes(option.layoff_cards)}
            for option in view.knock_options()
        ],
        "moves": [move_json(play) for play in view.history[-1:]],
    }


def review_json(showdown: Showdown) -> Json:
    def side(layout: Layout, layoffs: Iterable[Layoff]) -> Json:
        return layout_json(layout) | {"layoffs": [{"card": str(card), "onto": onto} for card, onto in layoffs]}

    return {
        "number": 1,
        "outcome": showdown.outcome,
        "knocker": "you",
        "winner": "you",
        "points": showdown.points,
        "you": side(showdown.knocker, ()),
        "opponent": side(showdown.defender, showdown.layoffs),
    }


def best_discard(match: Match) -> Card:
    options = match.view().discard_options()
    return min(options, key=options.__getitem__)


class Script:
    """Captions, each over the match as it stands when the caption is added."""

    def __init__(self) -> None:
        self.match = new_match(SEED)
        self.positions = [position_json(self.match)]
        self.steps: list[Json] = []

    def play(self, move: Move) -> None:
        self.match = apply(self.match, move)
        self.positions.append(position_json(self.match))

    def say(self, title: str, caption: str, **cues: str) -> None:
        self.steps.append({"title": title, "caption": caption, "position": len(self.positions) - 1, **cues})


def first_turns(script: Script) -> None:
    upcard = script.match.hand.discard_pile[-1]
    script.say("The deal", "You each get ten cards. Build them into melds: sets and runs.", sound="deal")
    script.say("Draw", f"A turn begins with a draw. The upcard, {upcard.label}, fits your hand.", pressed="upcard")
    script.play(Draw(Source.UPCARD))
    meld = next(meld for meld in best_layout(script.match.view().cards).melds if upcard in meld)
    script.say("Meld", f"{labels(meld)} make a meld. Cards in no meld are your deadwood.", sound="draw")

    card = best_discard(script.match)
    script.say(
        "Discard",
        f"Select a card you don’t need, {card.label}, and press Discard.",
        selected=str(card),
        pressed="discard",
    )
    script.play(Discard(card))
    script.say("Discard", "It becomes the upcard, which your opponent may take.", sound="discard")
    script.play(Draw(Source.STOCK))
    script.say("Their turn", f"{OPPONENT} draws from the stock instead…", sound="draw")
    script.play(Discard(best_discard(script.match)))
    script.say(
        "Their turn", "…and discards. That is no use to you, so try the stock.", sound="discard", pressed="stock"
    )


def last_turn(script: Script) -> Showdown:
    script.play(Draw(Source.STOCK))
    knock = script.match.view().knock_options()[0]
    selected = str(knock.discard)
    caption = f"A third meld! Without {knock.discard.label} you count {knock.layout.deadwood}. At 10 or less, knock."
    script.say("Knock", caption, sound="draw", selected=selected, pressed="knock")
    script.say(
        "Declare", "Choose how to show your cards. The smallest count is first.", selected=selected, panel="declaration"
    )
    script.play(knock.move)

    showdown = script.match.hand.showdown
    assert showdown is not None
    laid_off = labels(layoff.card for layoff in showdown.layoffs)
    script.say(
        "Layoff", f"{OPPONENT} lays off {laid_off} on your meld, to cut their deadwood.", sound="knock", panel="layoff"
    )
    script.say(
        "Score", f"You have less deadwood, so you score the difference: {showdown.points}.", sound="win", panel="score"
    )
    script.say("Your turn", "The first to 100 wins the match. That is all you need to begin.")
    return showdown


def script_text() -> str:
    script = Script()
    first_turns(script)
    review = review_json(last_turn(script))
    content = {"opponent": OPPONENT, "steps": script.steps, "positions": script.positions, "review": review}
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    SCRIPT_FILE.write_text(script_text(), encoding="utf-8")
