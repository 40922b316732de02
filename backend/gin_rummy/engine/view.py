"""What one seat may know, and the moves open to it. Nothing built from a `View` can peek or leak."""

from functools import cached_property
from typing import NamedTuple

from gin_rummy.engine.cards import Card, CardSet, Immutable
from gin_rummy.engine.hand import HandResult, is_last_turn
from gin_rummy.engine.melds import Layout, extension_mask, layouts_within
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood


class KnockOption(NamedTuple):
    """A legal declaration, and what it would expose."""

    discard: Card
    layout: Layout
    layoff_cards: CardSet
    """The cards that the other seat may hold and could lay directly on these melds."""

    @property
    def move(self) -> Knock:
        return Knock(self.discard, self.layout.melds)


class _Seen(NamedTuple):
    seat: Seat
    turn: Seat
    phase: Phase
    cards: CardSet
    discard_pile: tuple[Card, ...]
    """From the bottom to the upcard."""
    stock_count: int
    locked_card: Card | None
    """The upcard just taken, which can't be this turn's discard."""
    history: tuple[Play, ...]
    """This hand's moves. The other seat's stock draws have no card."""
    hand_number: int
    score: int
    other_score: int
    results: tuple[HandResult, ...]
    """The finished hands of the match."""


class View(Immutable, _Seen):
    """A position as one seat sees it. What takes a pass over the play is worked out once, when first asked for."""

    @property
    def upcard(self) -> Card | None:
        return self.discard_pile[-1] if self.discard_pile else None

    @cached_property
    def pile_cards(self) -> CardSet:
        return CardSet(self.discard_pile)

    @cached_property
    def known_cards(self) -> CardSet:
        """The cards that the other seat took from the pile and still holds."""
        held = 0
        for seat, move, card in self.history:
            if seat is not self.seat and card is not None:
                held = held | card.bit if isinstance(move, Draw) else held & ~card.bit
        return CardSet.from_mask(held)

    @cached_property
    def unseen_cards(self) -> CardSet:
        """The stock and the unknown part of the other hand, which this seat can't tell apart."""
        return ~(self.cards | self.pile_cards | self.known_cards)

    @property
    def is_last_turn(self) -> bool:
        """Whether a plain discard now would cancel the hand."""
        return self.phase is Phase.DISCARD and is_last_turn(self.stock_count, len(self.history))

    def discard_options(self) -> dict[Card, int]:
        """Each legal discard, with the least deadwood that it leaves. Empty unless this seat is to discard."""
        if self.phase is not Phase.DISCARD or self.turn is not self.seat:
            return {}
        held = self.cards.mask
        return {card: least_deadwood(held ^ card.bit) for card in self.cards if card is not self.locked_card}

    def knock_options(self) -> list[KnockOption]:
        """The legal declarations that differ in discard, deadwood or possible layoffs, smallest first."""
        distinct: dict[tuple[Card, int, CardSet], KnockOption] = {}
        for option in sorted(self._declarations(), key=lambda option: len(option.layout.melds)):
            distinct.setdefault((option.discard, option.layout.deadwood, option.layoff_cards), option)
        return sorted(distinct.values(), key=lambda option: (option.layout.deadwood, len(option.layoff_cards)))

    def legal_moves(self) -> list[Move]:
        """Every move that this seat may make now, with every legal declaration."""
        if self.phase is Phase.DRAW and self.turn is self.seat:
            return [Draw(Source.STOCK), Draw(Source.UPCARD)]
        return [*map(Discard, self.discard_options()), *(option.move for option in self._declarations())]

    def _declarations(self) -> list[KnockOption]:
        return [
            KnockOption(discard, layout, layoff_cards(self, layout))
            for discard, least in self.discard_options().items()
            if least <= KNOCK_LIMIT
            for layout in layouts_within(self.cards - discard, KNOCK_LIMIT)
        ]


def layoff_cards(view: View, layout: Layout) -> CardSet:
    """The cards that the other seat may hold and could lay directly on a declaration."""
    if layout.deadwood == 0:
        return CardSet()  # Nothing is laid on gin.
    extensions = 0
    for meld in layout.melds:
        extensions |= extension_mask(meld.mask)
    return CardSet.from_mask(extensions & ~(view.cards.mask | view.pile_cards.mask))
