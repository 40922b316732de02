"""From the cards that someone remembers to a whole course of play that leads there."""

from collections.abc import Sequence
from itertools import combinations

from gin_rummy.coach.course import STOCK_AND_PILE, Course, Turn
from gin_rummy.engine.cards import Card, Cards, CardSet, distinct_cards, listed_card
from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.errors import InvalidPosition
from gin_rummy.engine.hand import HAND_SIZE, STOCK_RESERVE, TURN_LIMIT
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.moves import Source
from gin_rummy.engine.shuffle import shuffled_deck
from gin_rummy.explain.wording import counted, listed

# The draw phase needs a card to draw beyond those that are never drawn.
_LARGEST_PILE = STOCK_AND_PILE - STOCK_RESERVE - 1
_DISCARDS_A_PICKUP = 3
_LEVEL_SCORE = "The score is 0–0."


def assumed_course(
    cards: Cards,
    discard_pile: Cards,
    opponent_pickups: Cards | None,
    locked_card: Card | str | None,
    stock_count: int | None,
    score: tuple[int, int] | None,
) -> tuple[Course, list[str]]:
    """A course that reaches the position, and a sentence for each thing that had to be assumed."""
    hand, pile = CardSet(distinct_cards(cards)), distinct_cards(discard_pile)
    pickups = distinct_cards(opponent_pickups or ())
    locked = listed_card(locked_card) if isinstance(locked_card, str) else locked_card
    _require_possible(hand, pile, pickups, locked)
    source = None if len(hand) == HAND_SIZE else Source.UPCARD if locked else Source.STOCK

    assumptions = []
    # Every card is in a hand, the pile or the stock, so the stock's count says how long the pile is.
    outside_hands = STOCK_AND_PILE - (source is not None)
    stock = _stock_count(stock_count, outside_hands, len(pile), source)
    if stock_count is None:
        assumptions.append(f"The stock has {stock} cards: all that the hands and the discards leave.")
    if unlisted := _idle_cards(hand, pile, pickups)[: outside_hands - stock - len(pile)]:
        unlisted.sort(key=lambda card: -card.rank)
        assumptions.append(
            f"The pile must hold {counted(len(unlisted), 'more card')} than you listed, "
            f"taken to be of little use to you: {listed(unlisted)}."
        )
    if source is Source.STOCK:
        assumptions.append("You drew from the stock, so any card may be discarded.")
    if opponent_pickups is None:
        assumptions.append("The opponent holds no card from the discard pile.")

    before_draw = [*unlisted, *pile, *([locked] if locked else [])]
    first_upcard, turns = _turns_to(before_draw, pickups, hand - locked if locked else hand)
    if turns:
        thrown = [turn.discard for turn in turns[::-2]][::-1]
        assumptions.append(f"The turns alternated so that the opponent threw {listed(thrown)}.")
    if score is None:
        assumptions.append(_LEVEL_SCORE)
    return Course(hand, first_upcard, turns, source, None, score or (0, 0)), assumptions


def ordered_course(
    cards: Cards,
    play: Sequence[tuple[Card | str | None, bool]],
    drawn_card: Card | str | None,
    score: tuple[int, int] | None,
) -> tuple[Course, list[str]]:
    """The course of a known order of play, and a sentence for each thing that had to be assumed."""
    hand = CardSet(distinct_cards(cards))
    _require_hand_size(hand)
    if not 1 <= len(play) <= TURN_LIMIT:
        raise InvalidPosition(
            f"The play is the first upcard and up to {TURN_LIMIT - 1} discards, not {len(play)} cards."
        )
    if any(card is None and taken for card, taken in play):
        raise InvalidPosition("A card that was taken must be named.")
    named = [listed_card(card) if isinstance(card, str) else card for card, _ in play]
    guesses = _idle_cards(hand, [card for card in named if card], [])[: named.count(None)]
    if len(guesses) < named.count(None):
        raise InvalidPosition("There aren't enough cards left in the deck for so many discards.")
    spare = iter(guesses)
    first_upcard, *discards = shown = [card or next(spare) for card in named]
    turns = [Turn(taken, card) for (_, taken), card in zip(play, discards, strict=False)]

    has_taken = play[-1][1]
    if has_taken and len(hand) == HAND_SIZE:
        raise InvalidPosition(f"Having just taken {shown[-1].label} you would hold {HAND_SIZE + 1} cards.")
    source = None if len(hand) == HAND_SIZE else Source.UPCARD if has_taken else Source.STOCK
    drawn = listed_card(drawn_card) if isinstance(drawn_card, str) else drawn_card
    if drawn and source is not Source.STOCK:
        raise InvalidPosition(f"{drawn.label} can't have been drawn: there was no draw from the stock on this turn.")
    assumptions = (
        [f"The discards that you left blank are taken to be of little use to you: {listed(guesses)}."]
        if guesses
        else []
    )
    assumptions += [_LEVEL_SCORE] if score is None else []
    return Course(hand, first_upcard, turns, source, drawn, score or (0, 0)), assumptions


def _require_hand_size(hand: CardSet) -> None:
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise InvalidPosition(
            f"A hand has {HAND_SIZE} cards before its draw and {HAND_SIZE + 1} after it, but this one has {len(hand)}."
        )


def _require_possible(hand: CardSet, pile: list[Card], pickups: list[Card], locked: Card | None) -> None:
    _require_hand_size(hand)
    places = {"your hand": hand, "the discard pile": CardSet(pile), "the opponent's pickups": CardSet(pickups)}
    for first, second in combinations(places, 2):
        if shared := places[first] & places[second]:
            raise InvalidPosition(f"{listed(shared)} can't be in both {first} and {second}.")
    if len(pickups) > HAND_SIZE:
        raise InvalidPosition(f"The opponent holds {HAND_SIZE} cards, so can't have kept {len(pickups)} pickups.")
    if len(hand) == HAND_SIZE and not pile:
        raise InvalidPosition(f"With {HAND_SIZE} cards you are to draw, so the discard pile needs an upcard.")
    if locked and len(hand) == HAND_SIZE:
        raise InvalidPosition(f"Having just taken {locked.label} you would hold {HAND_SIZE + 1} cards.")
    if locked and locked not in hand:
        raise InvalidPosition(f"{locked.label} is the upcard just taken, so it must be in your hand.")
    if len(pile) + bool(locked) > _LARGEST_PILE:
        raise InvalidPosition(f"With {len(pile)} discards the stock would have run out, and the hand been canceled.")


def _stock_count(given: int | None, outside_hands: int, listed_discards: int, source: Source | None) -> int:
    # A draw from the stock leaves an upcard behind.
    most = outside_hands - max(listed_discards, source is Source.STOCK)
    fewest = STOCK_RESERVE + (source is not Source.STOCK)
    if given is None:
        return most
    if given > most:
        raise InvalidPosition(f"The hands and the discard pile leave at most {most} cards for the stock, not {given}.")
    if given < fewest:
        raise InvalidPosition(f"With {counted(given, 'card')} in the stock, the hand would have been canceled by now.")
    return given


def _idle_cards(hand: CardSet, pile: list[Card], pickups: list[Card]) -> list[Card]:
    """The unseen cards, likeliest first to be discards that nobody thought worth listing: mostly high, and no use."""
    useful = CardSet.from_mask(meld_makers(hand.mask) | meld_makers(CardSet(pickups).mask))
    places = {card: place for place, card in enumerate(shuffled_deck("discards", 1), start=1)}
    return sorted(~(hand | pile | pickups), key=lambda card: (card in useful, places[card] / card.points**2))


def _turns_to(pile: list[Card], pickups: list[Card], own: CardSet) -> tuple[Card, list[Turn]]:
    """The first upcard, and turns that leave this pile with the opponent holding its pickups. Built last turn first."""
    pile, pickups, turns = list(pile), list(pickups), []
    spacing = max(_DISCARDS_A_PICKUP, len(pile) / (len(pickups) + 1))
    takeable = [*best_layout(own).deadwood_cards, *(card for meld in best_layout(own).melds for card in meld)]
    while len(pile) > 1 or pickups:
        if len(pile) > len(pickups) * spacing:
            turns += [Turn(False, pile.pop()) for _ in range(min(2, len(pile) - 1))]
            continue
        turns.append(Turn(True, pile.pop()))
        if not pile and len(pickups) == 1:
            return pickups[0], turns[::-1]
        # With more pickups than discards, you must have taken cards too.
        you_took = len(pickups) > len(pile) + 1
        turns.append(Turn(you_took, pickups.pop()))
        if you_took:
            pile.append(takeable.pop())
    return pile[0], turns[::-1]
