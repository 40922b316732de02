"""A match: hands dealt from one seed until a seat has 100 points."""

from itertools import islice
from typing import NamedTuple

from gin_rummy.engine.cards import DECK, Card, Cards, card_list, distinct_cards
from gin_rummy.engine.errors import InvalidPosition, WrongPhase
from gin_rummy.engine.hand import HAND_SIZE, Hand, HandResult, deal, play
from gin_rummy.engine.moves import Draw, Move, Phase, Play, Seat, Source
from gin_rummy.engine.shuffle import shuffled_deck
from gin_rummy.engine.view import View

WINNING_SCORE = 100
_STOCK_DRAW = Draw(Source.STOCK)
_HIDDEN_DRAWS = tuple(Play(seat, _STOCK_DRAW, None) for seat in Seat)


class Match(NamedTuple):
    """A match with every card known. Start one with `new_match`, and show players only `view`."""

    seed: str
    hand: Hand
    """The hand in play, or the one just finished."""
    results: tuple[HandResult, ...] = ()
    score: tuple[int, int] = (0, 0)
    """Each seat's points."""

    @property
    def turn(self) -> Seat:
        return self.hand.turn

    @property
    def winner(self) -> Seat | None:
        if max(self.score) < WINNING_SCORE:
            return None
        return Seat.FIRST if self.score[Seat.FIRST] >= WINNING_SCORE else Seat.SECOND

    @property
    def phase(self) -> Phase:
        return self.hand.phase if self.winner is None else Phase.MATCH_OVER

    def view(self, seat: Seat | None = None) -> View:
        """What a seat may know: by default, the seat whose turn it is."""
        hand = self.hand
        seat = hand.turn if seat is None else Seat(seat)
        other = seat.other
        return View(
            seat=seat,
            turn=hand.turn,
            phase=self.phase,
            cards=hand.cards[seat],
            discard_pile=hand.discard_pile,
            stock_count=len(hand.stock),
            locked_card=hand.locked_card,
            history=tuple(
                _HIDDEN_DRAWS[other] if played.seat is other and played.move == _STOCK_DRAW else played
                for played in hand.history
            ),
            hand_number=hand.number,
            score=self.score[seat],
            other_score=self.score[other],
            results=self.results,
        )


def new_match(seed: str) -> Match:
    """A match with its first hand dealt."""
    if not isinstance(seed, str):
        raise TypeError(f'A seed is text, such as "match-7", not {seed!r}.')
    return match_after(seed, ())


def match_from_cards(
    first: Cards = (),
    second: Cards = (),
    upcard: Card | str | None = None,
    stock: Cards = (),
    *,
    score: tuple[int, int] = (0, 0),
    seed: str = "chosen",
) -> Match:
    """A match whose first hand has these cards. The seed's shuffle fills what is left open, and deals later hands.

    `stock` starts with the next card to be drawn. Raises `InvalidCard` or `InvalidPosition`.
    """
    require_live_score(score)
    places = (
        ("A hand", card_list(first), HAND_SIZE),
        ("A hand", card_list(second), HAND_SIZE),
        ("The upcard", card_list([] if upcard is None else [upcard]), 1),
        ("The stock", card_list(stock), len(DECK) - 2 * HAND_SIZE - 1),
    )
    for name, cards, size in places:
        if len(cards) > size:
            raise InvalidPosition(f"{name} has {size} cards at the deal, not {len(cards)}.")
    chosen = distinct_cards([card for _, cards, _ in places for card in cards])
    spare = (card for card in shuffled_deck(seed, 1) if card not in chosen)
    deck = [card for _, cards, size in places for card in (*cards, *islice(spare, size - len(cards)))]
    return new_match(seed)._replace(hand=deal(deck, 1), score=score)


def require_live_score(score: tuple[int, int]) -> None:
    if len(score) != len(Seat) or not all(isinstance(points, int) and 0 <= points < WINNING_SCORE for points in score):
        raise InvalidPosition(
            f"A score is two whole numbers from 0 to {WINNING_SCORE - 1}: at {WINNING_SCORE} the match is over."
        )


def match_after(seed: str, results: tuple[HandResult, ...]) -> Match:
    """The match at the deal that follows these results, without replaying the hands behind them."""
    score = [0, 0]
    for result in results:
        if result.winner is not None:
            score[result.winner] += result.points
    number = len(results) + 1
    return Match(seed, deal(shuffled_deck(seed, number), number), results, (score[0], score[1]))


def apply(match: Match, move: Move) -> Match:
    """The match after a move by the seat whose turn it is. Raises a kind of `IllegalMove`."""
    hand = play(match.hand, move)
    result = hand.result
    if result is None:
        return Match(match.seed, hand, match.results, match.score)
    score = list(match.score)
    if result.winner is not None:
        score[result.winner] += result.points
    return Match(match.seed, hand, (*match.results, result), (score[0], score[1]))


def next_hand(match: Match) -> Match:
    """Deal the next hand. Raises `WrongPhase` unless the match is between hands."""
    if match.phase is Phase.MATCH_OVER:
        raise WrongPhase("The match is over.")
    if match.phase is not Phase.HAND_OVER:
        raise WrongPhase("This hand is still in play.")
    return match_after(match.seed, match.results)._replace(score=match.score)
