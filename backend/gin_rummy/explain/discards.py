"""Why one discard beats another.

The networks give a margin and no reason. So each plain difference between the two hands is priced, and one is named
only if its price accounts for a fair share of the margin.
"""

from math import sqrt
from typing import NamedTuple

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.draws import Draws, most_melded
from gin_rummy.engine.melds import best_layout, meld_with
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.danger import comfort, fear, wildness
from gin_rummy.explain.facts import (
    added_outs,
    draws_after,
    kept_by,
    melds_of,
    partners_of,
    relatives,
    thrown_by,
    trios_with,
    with_outs_gone,
)
from gin_rummy.explain.wording import LONGEST_LIST, Voice, any_of, meld_name, percent, spelled

# Prices in points, rounded from a least-squares fit of the networks' margins between likely discards.
_PER_ROOT_OF_GIN_CARDS = 4.5
_PER_KNOCK_OUT, _PER_POINT_UNDER_LIMIT, _PER_LOW_CARD_TO_KNOCK = 0.5, 0.08, 0.15
_PER_MELDED_CARD = 3.7
_PER_CARD_AN_OUT_MELDS = 0.35
_PER_DANGER, _PER_CHANCE_OF_GIVING_GIN = 8.0, 22.0
_PER_DEADWOOD = 0.25
_PER_OPEN_MELD = 0.15

_FAIR_SHARE = 0.3
_ALWAYS_ENOUGH = 2.0
"""A price that accounts for any margin: a lopsided score can stretch one far past the cards' own worth."""
_LEAST_PRICE = 0.5
_LEAST_DEADWOOD = 3
_MOST_PARTNERS = 3
_LEAST_DANGER = 0.04
"""A smaller difference in danger is too fine to call one card safer."""


class Edge(NamedTuple):
    """One way in which the better discard is better."""

    factor: str
    price: float
    evidence: str
    """The rest of a sentence that begins by keeping one card and throwing the other."""
    brief: str
    """What the better discard does, in a few words."""
    partners: CardSet = CardSet()
    """The loose cards that the kept one works with."""
    second: str = ""
    """A further sentence, when it takes two factors to account for the margin."""


class _Side(NamedTuple):
    thrown: Card
    kept: CardSet
    deadwood: int
    draws: Draws


class _Pair(NamedTuple):
    evaluation: Evaluation
    better: _Side
    worse: _Side
    voice: Voice


def edge_over(evaluation: Evaluation, better: Candidate, worse: Candidate, voice: Voice) -> Edge | None:
    """What a teacher would say first, out of what accounts for the margin. None if nothing simple does."""
    pair = _pair(evaluation, better, worse, voice)
    # A broken meld is the cause of whatever else that discard loses.
    if broken := _broken_meld(pair):
        return broken
    edges = [edge for find in (_draws, _danger, _deadwood) if (edge := find(pair)) and edge.price >= _LEAST_PRICE]
    if not edges:
        return None
    enough = min(_FAIR_SHARE * (better.value - worse.value), _ALWAYS_ENOUGH)
    first, *others = sorted(edges, key=lambda edge: -edge.price)
    if first.price >= enough:
        telling = [edge for edge in edges if edge.price >= max(enough, first.price / 2)]
        # The draws may come down to a lower count, and that is said last.
        return min(telling, key=lambda edge: edge.factor == "deadwood")
    if others and first.price + others[0].price >= enough:
        return _with_second(pair, first, others[0])
    return None


def slight_edge_over(evaluation: Evaluation, better: Candidate, worse: Candidate, voice: Voice) -> Edge | None:
    """The largest plain difference in favour of the better discard, however little of the margin it accounts for."""
    pair = _pair(evaluation, better, worse, voice)
    edges = (_draws(pair), _danger(pair, _LEAST_DANGER / 2), _deadwood(pair, _LEAST_DEADWOOD - 1), _room(pair))
    return max(filter(None, edges), key=lambda edge: edge.price, default=None)


def _pair(evaluation: Evaluation, better: Candidate, worse: Candidate, voice: Voice) -> _Pair:
    view = evaluation.view
    sides = (
        _Side(thrown_by(each), kept_by(view, each), each.deadwood, draws_after(view, each)) for each in (better, worse)
    )
    return _Pair(evaluation, next(sides), next(sides), voice)


def _draws(pair: _Pair) -> Edge | None:
    """Gin, a knock and a meld mostly come from the same draws, so they are priced together and one is named."""
    edges = [edge for find in (_gin, _knock, _outs) if (edge := find(pair)) and edge.price > 0]
    if not edges:
        return None
    prices = [edge.price for edge in edges]
    named = next(edge for edge in edges if edge.price >= max(prices) / 2)
    if named.factor == "deadwood" and edges[-1].factor == "outs":
        named = _with_second(pair, edges[-1], named)
    return named._replace(price=sum(prices))


def _with_second(pair: _Pair, first: Edge, second: Edge) -> Edge:
    if first.factor == second.factor:
        return first
    return first._replace(second=f". Throwing {pair.better.thrown.label} {second.brief}")


def _broken_meld(pair: _Pair) -> Edge | None:
    _, better, worse, voice = pair
    meld, lost = meld_with(worse.thrown, better.kept), most_melded(better.kept.mask) - most_melded(worse.kept.mask)
    if meld is None or lost <= 0 or worse.deadwood <= better.deadwood:
        return None
    harm = "break" if (meld - worse.thrown) & best_layout(worse.kept).deadwood_cards else "take it out of"
    cost = f"leave {voice.me} {worse.deadwood} deadwood, not {better.deadwood}"
    evidence = f"throwing {worse.thrown.label} would {harm} {meld_name(meld)}, and {cost}"
    return Edge("broken_meld", _PER_MELDED_CARD * lost, evidence, "")


def _gin(pair: _Pair) -> Edge | None:
    more, fewer = pair.better.draws.gin_cards, pair.worse.draws.gin_cards
    if len(more) <= len(fewer):
        return None
    price = _PER_ROOT_OF_GIN_CARDS * (sqrt(len(more)) - sqrt(len(fewer)))
    evidence = _draws_compared(pair, more, fewer, f"give {pair.voice.me} gin")
    return Edge("gin", price, evidence, _also_leaves(pair, "more ways to gin"), _partners(pair, more - fewer))


def _knock(pair: _Pair) -> Edge | None:
    _, better, worse, voice = pair
    if better.deadwood <= KNOCK_LIMIT or not better.draws.knock_cards:
        return None

    def lead(count: int) -> int:
        more = better.draws.within[count].bit_count()
        # Naming the count of the knock leaves no room in the sentence for counts of cards.
        is_sayable = count == KNOCK_LIMIT or more <= LONGEST_LIST
        return more - worse.draws.within[count].bit_count() if is_sayable else 0

    count = max([KNOCK_LIMIT, *range(1, KNOCK_LIMIT)], key=lead)
    if lead(count) <= 0:
        return None
    more, fewer = better.draws.leaving(count), worse.draws.leaving(count)
    is_exact = not better.draws.leaving(count - 1)
    goal = f"let {voice.me} knock" + ("" if count == KNOCK_LIMIT else f" with {count}{'' if is_exact else ' or less'}")
    price = _knock_price(better.draws) - _knock_price(worse.draws)
    brief = _also_leaves(pair, "more ways to knock" if count == KNOCK_LIMIT else "more ways to a low knock")
    extra = more - fewer
    if better.deadwood < worse.deadwood and 2 * len(melds_of(worse.thrown, better.kept, extra)) < len(extra):
        # Most of these draws have nothing to do with the card kept: it is only the lower one.
        closer = f"bring {voice.me} closer to {'a knock' if count == KNOCK_LIMIT else 'a low knock'}"
        return Edge("deadwood", price, f"{_counts(pair)}, and would {closer}", brief)
    return Edge("knock", price, _draws_compared(pair, more, fewer, goal), brief, _partners(pair, extra))


def _knock_price(draws: Draws) -> float:
    outs, knock_cards = draws.outs, draws.knock_cards
    points_under = sum((outs.mask & within).bit_count() for within in draws.within[:KNOCK_LIMIT])
    price = _PER_KNOCK_OUT * len(outs & knock_cards) + _PER_POINT_UNDER_LIMIT * points_under
    return price + _PER_LOW_CARD_TO_KNOCK * len(knock_cards - outs)


def _draws_compared(pair: _Pair, more: CardSet, fewer: CardSet, goal: str) -> str:
    card = pair.worse.thrown.label
    if len(fewer) > LONGEST_LIST:
        return f"{any_of(more - fewer)} would then {goal}, but not without {card}"
    rest = f"only {any_of(fewer)}" if fewer else "no draw"
    return f"{any_of(more, more - fewer)} would then {goal}. Without {card}, {rest} would"


def _outs(pair: _Pair) -> Edge | None:
    _, better, worse, voice = pair
    direct = CardSet(melds_of(worse.thrown, better.kept, added_outs(better.draws, worse.draws)))
    if not direct:
        return None
    price = _PER_CARD_AN_OUT_MELDS * (sum(better.draws.gains.values()) - sum(worse.draws.gains.values()))
    evidence = f"drawing {any_of(direct)} would put {worse.thrown.label} in a meld"
    given_up = added_outs(worse.draws, better.draws)
    if not given_up:
        evidence += f", while {_idle(pair)}"
    elif len(given_up) < min(len(direct), LONGEST_LIST) and not _shared_outs(pair):
        evidence += f", while {better.thrown.label} {voice.verb('offers', 'offered')} only {any_of(given_up)}"
    return Edge("outs", price, evidence, _also_leaves(pair, "better draws"), _partners(pair, direct))


def _idle(pair: _Pair) -> str:
    """That the better discard would add no draw to the hand that kept it instead."""
    card, voice = pair.better.thrown, pair.voice
    if shared := _shared_outs(pair):
        adds = f"{card.label} {voice.verb('adds', 'added')} nothing"
        return f"{adds}, as {any_of(shared)} would meld as many cards without it"
    alone = " on its own" if relatives(card, CardSet([pair.worse.thrown])) else ""
    gone = with_outs_gone(pair.evaluation.view, card, pair.worse.kept)
    return f"{card.label}{alone} {voice.verb('offers', 'offered')} no new meld{gone}"


def _shared_outs(pair: _Pair) -> CardSet:
    """The draws that would meld the better discard if it were kept, but do as much for the hand without it."""
    _, better, worse, _ = pair
    return CardSet(melds_of(better.thrown, worse.kept, worse.draws.outs - added_outs(worse.draws, better.draws)))


def _partners(pair: _Pair, draws: CardSet) -> CardSet:
    partners = partners_of(pair.worse.thrown, pair.better.kept, draws)
    return partners if len(partners) <= _MOST_PARTNERS else CardSet()


def _danger(pair: _Pair, least: float = _LEAST_DANGER) -> Edge | None:
    evaluation, safe, risky, voice = pair.evaluation, pair.better.thrown, pair.worse.thrown, pair.voice
    low, high = evaluation.danger(safe), evaluation.danger(risky)
    if high - low < least:
        return None
    gives_gin = evaluation.appraisal.beliefs.gives_gin[evaluation.at]
    price = _PER_DANGER * (high - low) + _PER_CHANCE_OF_GIVING_GIN * float(
        gives_gin[risky.index] - gives_gin[safe.index]
    )
    view, odds = evaluation.view, f"would meld for {voice.them} {percent(high)} of the time"
    feared, trusted = fear(view, risky, safe, voice), comfort(view, safe, voice)
    if trusted:
        evidence = f"{feared or wildness(view, risky, voice) or f'{risky.label} {odds}'}, while {trusted}"
    else:
        evidence = feared or f"{risky.label} {odds}, against {percent(low)} for {safe.label}"
    return Edge("danger", price, evidence, f"{voice.verb('is', 'was')} also safer")


def _deadwood(pair: _Pair, least: int = _LEAST_DEADWOOD) -> Edge | None:
    _, better, worse, voice = pair
    if worse.deadwood - better.deadwood < least:
        return None
    evidence = _counts(pair)
    hopes = added_outs(worse.draws, better.draws)
    if not hopes:
        evidence += f", and {_idle(pair)}"
    elif len(hopes) <= LONGEST_LIST:
        evidence += f", and waiting for {any_of(hopes)} {voice.verb('is', 'was')} not worth the difference"
    price = _PER_DEADWOOD * (worse.deadwood - better.deadwood)
    return Edge("deadwood", price, evidence, _also_leaves(pair, "less deadwood"))


def _room(pair: _Pair) -> Edge | None:
    """A card that no one draw would meld may still have more melds open to it, two draws away."""
    evaluation, better, worse, _ = pair
    view = evaluation.view
    open_cards = view.unseen_cards | best_layout(view.cards).deadwood_cards
    if better.thrown not in open_cards or worse.thrown not in open_cards:
        return None
    more, fewer = (len(trios_with(card, open_cards)) for card in (worse.thrown, better.thrown))
    if more <= fewer:
        return None
    ways = f"could still be part of {spelled(more)} {'meld' if more == 1 else 'different melds'}"
    evidence = (
        f"{worse.thrown.label} {ways}, and {better.thrown.label} of {f'only {spelled(fewer)}' if fewer else 'none'}"
    )
    return Edge("outs", _PER_OPEN_MELD * (more - fewer), evidence, "")


def _counts(pair: _Pair) -> str:
    return f"that {pair.voice.verb('leaves', 'left')} {pair.better.deadwood} deadwood, not {pair.worse.deadwood}"


def _also_leaves(pair: _Pair, what: str) -> str:
    return f"also {pair.voice.verb('leaves', 'left')} {what}"
