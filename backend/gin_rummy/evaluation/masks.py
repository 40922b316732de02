"""Runs and sets on masks of cards, one at a time or in arrays. Training compiles these."""

from typing import TypeVar

from gin_rummy.engine.melds import ACES, KINGS
from gin_rummy.evaluation.arrays import Ints

_Masks = TypeVar("_Masks", int, Ints)


def run_neighbours(cards: _Masks) -> _Masks:
    return (cards & ~ACES) >> 1 | (cards & ~KINGS) << 1


def same_ranks(cards: _Masks) -> _Masks:
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & 0x1FFF) * ACES


def in_runs(cards: _Masks) -> _Masks:
    middles = cards & (cards & ~ACES) >> 1 & (cards & ~KINGS) << 1
    return middles | run_neighbours(middles)


def in_sets(cards: _Masks) -> _Masks:
    clubs, diamonds, hearts, spades = cards, cards >> 13, cards >> 26, cards >> 39
    return cards & ((clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)) & 0x1FFF) * ACES
