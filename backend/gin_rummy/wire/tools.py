"""Questions about any cards, outside a match."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from gin_rummy import coach
from gin_rummy.engine.card_text import LONGEST_TEXT
from gin_rummy.engine.cards import DECK, Card, card_list, distinct_cards, listed_card
from gin_rummy.engine.hand import HAND_SIZE, TURN_LIMIT
from gin_rummy.engine.showdown import Outcome
from gin_rummy.wire.base import CardCode, CardText, OpponentId, Reply, Request, WholeNumber, card_text, example
from gin_rummy.wire.coach import EXAMPLE_LINE, Chance, MoveOption
from gin_rummy.wire.layouts import ReviewLayout
from gin_rummy.wire.matches import Position, Score, position_fields
from gin_rummy.wire.meld_text import melds_in
from gin_rummy.wire.moves import Move, move_of

_LONGEST_RUN = 13
_MOST_MELDS = 10
_IMPLIED_BY_PLAY = ("discard_pile", "opponent_pickups", "locked_card", "stock_count")


def _read_listed_card(value: object) -> Card:
    return value if isinstance(value, Card) else listed_card(card_text(value))


def _read_cards(value: object) -> object:
    return card_list(value) if isinstance(value, str) else value


def _read_melds(value: object) -> object:
    return melds_in(value) if isinstance(value, str) else value


_Card = Annotated[Card, PlainValidator(_read_listed_card, json_schema_input_type=CardText)]
_Text = Annotated[
    str,
    WithJsonSchema(
        {
            "type": "string",
            "maxLength": LONGEST_TEXT,
            "description": "Cards as people write them: `K♠, 10♦`, `As2s3s`, `♥8 ♠8`, `6♥-7♥-7♦` or `♠A23 ♥KQ`.",
        }
    ),
]


def _list_or_text(fewest: int, most: int) -> Any:  # noqa: ANN401 (metadata for Annotated)
    listed: Any = Annotated[list[CardText], Field(min_length=fewest, max_length=most)]
    return BeforeValidator(_read_cards, json_schema_input_type=listed | _Text)


_Held = Annotated[list[_Card], Field(min_length=1, max_length=HAND_SIZE + 1), _list_or_text(1, HAND_SIZE + 1)]
_Ten = Annotated[list[_Card], Field(min_length=HAND_SIZE, max_length=HAND_SIZE), _list_or_text(HAND_SIZE, HAND_SIZE)]
_Meld = Annotated[list[_Card], Field(max_length=_LONGEST_RUN), _list_or_text(0, _LONGEST_RUN)]
_MeldList = Annotated[list[_Meld], Field(max_length=_MOST_MELDS)]
_Melds = Annotated[_MeldList, BeforeValidator(_read_melds, json_schema_input_type=_MeldList | _Text)]
# The coach says better than a bare limit could why a number of cards is impossible.
_Cards = Annotated[list[_Card], Field(max_length=len(DECK)), _list_or_text(0, len(DECK))]
_Count = Annotated[int, Field(ge=0, le=999), WholeNumber]


class CardList(Reply):
    cards: list[CardCode]
    """In the order given."""


class CardsRequest(Request):
    model_config = example({"cards": "K♠, 10♦, ♥A23"})

    cards: _Cards


class MeldsRequest(Request):
    model_config = example({"cards": ["AC", "2C", "3C", "2D", "5D", "5H", "5S", "8H", "9H", "10H"]})

    cards: _Held

    @model_validator(mode="after")
    def _check_distinct(self) -> Self:
        distinct_cards(self.cards)
        return self


class Showdown(Reply):
    outcome: Outcome
    points: int = Field(examples=[7])
    """For the defender after an undercut, and otherwise for the knocker."""
    knocker: ReviewLayout
    defender: ReviewLayout


class ShowdownRequest(Request):
    model_config = example(
        {
            "knocker": ["AC", "2C", "3C", "2D", "5D", "5H", "5S", "8H", "9H", "TH"],
            "melds": [["AC", "2C", "3C"], ["5D", "5H", "5S"], ["8H", "9H", "TH"]],
            "defender": ["4C", "JH", "QH", "KC", "KD", "KS", "6S", "7S", "8S", "9D"],
        }
    )

    knocker: _Ten
    """The knocker's cards, after the discard."""
    melds: _Melds | None = None
    """The melds that the knocker declares. Left out, they are a layout with the least deadwood."""
    defender: _Ten

    @model_validator(mode="after")
    def _check_distinct(self) -> Self:
        distinct_cards(self.knocker + self.defender)
        return self


class PositionAnalysis(Reply):
    """A position with its moves ranked. The values are a model's estimates."""

    position: str = Field(examples=[EXAMPLE_LINE])
    """A line of text that is safe in a URL, and gives the same options again. It tells nothing of who asked."""
    assumptions: list[str] = Field(examples=[["The score is 0–0."]])
    """A sentence for each thing that was left out and filled in."""
    table: Position
    score: Score
    opponent: str | None = Field(examples=["careful"])
    """The id of the opponent faced. Null for a sound player."""
    moves: list[Move]
    """The hand so far, with any turns that had to be assumed."""
    options: list[MoveOption]
    """Every legal move, best first."""
    beliefs: dict[str, Chance] = Field(examples=[{"7H": 0.62, "KD": 0.08}])
    """For each unseen card, by its code, the chance that the opponent holds it. The rest are in the stock."""
    belief_reasons: list[str] = Field(examples=[["They took 7♠, which points to 7♥ (62%)."]])
    """Sentences on why some unseen cards are likelier to be the opponent's than others."""

    @classmethod
    def of(cls, position: coach.Position, examination: coach.Examination) -> Self:
        view, (options, beliefs, reasons) = position.view, examination
        return cls(
            position=position.line,
            assumptions=list(position.assumptions),
            table=Position(**position_fields(view)),
            score=Score(you=view.score, opponent=view.other_score),
            opponent=position.opponent,
            moves=[move_of(played, view.seat) for played in view.history],
            options=[MoveOption.of(view, option) for option in options],
            beliefs={card.code: chance for card, chance in beliefs.items()},
            belief_reasons=reasons,
        )


class ScoreRequest(Request):
    you: _Count = 0
    opponent: _Count = 0


class PlayedCard(Request):
    """A card that has lain on top of the discard pile."""

    card: _Card | None
    """Null has the coach guess it."""
    taken: bool = False
    """Whether the next turn took it."""


class AnalysisRequest(Request):
    """Either `cards` and whatever else is known, or a `position` alone."""

    model_config = example({"cards": "♣A23 ♦25 ♥589T ♠5K", "discard_pile": ["KD", "QC"], "opponent_pickups": ["7S"]})

    cards: _Cards | None = None
    """Your hand: 10 cards to ask about the draw, or 11 to ask about the discard."""
    discard_pile: _Cards | None = None
    """From the bottom to the upcard."""
    opponent_pickups: _Cards | None = None
    """The cards that the opponent took from the pile and still holds."""
    locked_card: _Card | None = None
    """The upcard that you just took, which is among your 11 cards."""
    stock_count: _Count | None = None
    """If it is less than the cards listed leave, the pile's older discards are filled in and named."""
    play: list[PlayedCard] | None = Field(default=None, min_length=1, max_length=TURN_LIMIT, fail_fast=True)
    """The order of play, in place of the four fields above: the first upcard, and then every discard.

    The turns alternate, and the last discard is the opponent's.
    """
    drawn_card: _Card | None = None
    """With `play`: which of your 11 cards just came from the stock."""
    score: ScoreRequest | None = None
    opponent: OpponentId | None = None
    """Left out, a sound player is assumed."""
    position: str | None = Field(default=None, max_length=coach.LONGEST_LINE)
    """The `position` of an earlier answer or a drill, or the `line` of a decision."""

    @model_validator(mode="after")
    def _check_one_form(self) -> Self:
        others = [name for name, value in self if value is not None and name != "position"]
        if self.position is not None and others:
            raise ValueError(f"a position says everything, so leave out {' and '.join(others)}")
        if self.position is None and self.cards is None:
            raise ValueError("give either cards or a position")
        implied = [name for name in others if name in _IMPLIED_BY_PLAY]
        if self.play is not None and implied:
            raise ValueError(f"the play says where every card went, so leave out {' and '.join(implied)}")
        if self.play is None and self.drawn_card is not None:
            raise ValueError("drawn_card goes with play")
        return self
