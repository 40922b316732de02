"""Lets numba compile the plain Python that the game plays with, so that there is one copy of it."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, overload, overload_method, register_jitable

from gin_rummy.engine import draws, melds, solver
from gin_rummy.engine.cards import LANE, LANE_POINTS
from gin_rummy.engine.melds import ACES
from gin_rummy.evaluation import certainty, knocking, masks, position, profile
from gin_rummy.evaluation.arrays import Ints

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Internal: TypeAlias = Any
"""An object of numba's compiler, which has no types of its own."""
_LANE_DEADWOOD = np.array(solver.LANE_DEADWOOD, np.int8)
_LANE_POINTS = np.array(LANE_POINTS, np.int8)


def compiled(function: _Function) -> _Function:
    """`numba.njit`, keeping the function's type. Other threads run meanwhile."""
    return cast("_Function", numba.njit(function, error_model="numpy", nogil=True))


def borrowing(function: _Function) -> _Function:
    """`compiled`, for a hot function that makes no array or list. It is spared counting references to those given."""
    options: dict[str, Any] = {"error_model": "numpy", "nogil": True, "_nrt": False}
    return cast("_Function", numba.njit(function, **options))


def _count_ones(_context: _Internal, number: _Internal) -> _Internal:
    return number(number), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


def _count_leading_zeros(_context: _Internal, number: _Internal) -> _Internal:
    def emit(context: _Internal, builder: _Internal, _signature: _Internal, arguments: _Internal) -> _Internal:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return number(number), emit


def _teach_numba() -> None:
    """Give it the two methods of `int` that it lacks, and let compiled code call the game's functions."""
    ones: Any = intrinsic(_count_ones)
    leading_zeros: Any = intrinsic(_count_leading_zeros)
    methods = {
        "bit_count": lambda number: lambda number: ones(np.int64(number)),
        "bit_length": lambda number: lambda number: 64 - leading_zeros(np.int64(number)),
    }
    for name, method in methods.items():
        overload_method(numba.types.Integer, name)(method)
    overload(solver.least_deadwood)(lambda mask: lambda mask: least_deadwood(mask))
    for module in (certainty, knocking, masks, position, profile, melds, draws):
        for member in vars(module).values():
            # Registering compiles nothing until compiled code calls the function.
            if isinstance(member, type(compiled)) and member.__module__ == module.__name__:
                register_jitable(member)


_teach_numba()


@compiled
def mask_points(mask: int) -> int:
    return _lane_sum(_LANE_POINTS, mask)


@compiled
def _lane_sum(table: Ints, mask: int) -> int:
    return int(table[mask & LANE] + table[mask >> 13 & LANE] + table[mask >> 26 & LANE] + table[mask >> 39])


@compiled
def least_deadwood(mask: int) -> int:
    """The engine's solver, on array tables."""
    clubs, diamonds, hearts, spades = mask & LANE, mask >> 13 & LANE, mask >> 26 & LANE, mask >> 39
    set_ranks = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    least = _lane_sum(_LANE_DEADWOOD, mask)
    while set_ranks:
        rank = set_ranks & -set_ranks
        set_ranks ^= rank
        same_rank = mask & ACES * rank
        least = min(least, least_deadwood(mask ^ same_rank))
        if same_rank.bit_count() == 4:
            for shift in (0, 13, 26, 39):
                least = min(least, least_deadwood(mask ^ same_rank | rank << shift))
    return least


@compiled
def lowest_card(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


@compiled
def points_of(card: int) -> int:
    return min(card % 13 + 1, 10)


@compiled
def least_after_discard(hand: int, locked: int) -> int:
    """The least deadwood that any discard but the locked card leaves. That may be `NO_CARD`."""
    with_all, least = least_deadwood(hand), 100
    for rank in range(12, -1, -1):
        # No discard saves more than its own points.
        if least <= with_all - points_of(rank):
            break
        discards = hand & ACES << rank & ~(1 << locked)
        while discards:
            least = min(least, least_deadwood(hand ^ discards & -discards))
            discards &= discards - 1
    return least
