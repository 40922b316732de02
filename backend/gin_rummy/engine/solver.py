"""The least deadwood of any cards, exactly.

Runs never leave their suit, so one table answers for any lane. Only sets tie the lanes together, and a
hand holds at most three of them: those are searched.
"""

from gin_rummy.engine.cards import LANE, RANK_POINTS


def _deadwood_of_every_lane() -> tuple[int, ...]:
    table = [0]
    for lane in range(1, LANE + 1):
        lowest = lane & -lane
        least = RANK_POINTS[lowest.bit_length() - 1] + table[lane ^ lowest]
        run = lowest * 0b111
        while lane & run == run:
            least = min(least, table[lane ^ run])
            run |= run << 1
        table.append(least)
    return tuple(table)


def _cards_in_runs(lane: int) -> int:
    starts = lane & lane >> 1 & lane >> 2
    return starts | starts << 1 | starts << 2


LANE_DEADWOOD = _deadwood_of_every_lane()
_IN_RUNS = tuple(_cards_in_runs(lane) for lane in range(LANE + 1))


def least_deadwood(mask: int) -> int:
    """The least deadwood of all the cards in a mask, with no discard assumed."""
    clubs, diamonds, hearts, spades = mask & LANE, mask >> 13 & LANE, mask >> 26 & LANE, mask >> 39
    set_ranks = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    if set_ranks:
        contested = set_ranks & (_IN_RUNS[clubs] | _IN_RUNS[diamonds] | _IN_RUNS[hearts] | _IN_RUNS[spades])
        # A set that no run has a claim on is always worth melding.
        kept = ~(set_ranks ^ contested)
        clubs, diamonds, hearts, spades = clubs & kept, diamonds & kept, hearts & kept, spades & kept
        if contested:
            return _search_sets(clubs, diamonds, hearts, spades, contested)
    return LANE_DEADWOOD[clubs] + LANE_DEADWOOD[diamonds] + LANE_DEADWOOD[hearts] + LANE_DEADWOOD[spades]


def _search_sets(clubs: int, diamonds: int, hearts: int, spades: int, set_ranks: int) -> int:
    """Try the lowest rank as no set, as a whole set and, given all four cards, as each set of three."""
    if not set_ranks:
        return LANE_DEADWOOD[clubs] + LANE_DEADWOOD[diamonds] + LANE_DEADWOOD[hearts] + LANE_DEADWOOD[spades]
    rank = set_ranks & -set_ranks
    later, kept = set_ranks ^ rank, ~rank
    least = min(
        _search_sets(clubs, diamonds, hearts, spades, later),
        _search_sets(clubs & kept, diamonds & kept, hearts & kept, spades & kept, later),
    )
    if clubs & diamonds & hearts & spades & rank:
        least = min(
            least,
            _search_sets(clubs, diamonds & kept, hearts & kept, spades & kept, later),
            _search_sets(clubs & kept, diamonds, hearts & kept, spades & kept, later),
            _search_sets(clubs & kept, diamonds & kept, hearts, spades & kept, later),
            _search_sets(clubs & kept, diamonds & kept, hearts & kept, spades, later),
        )
    return least
