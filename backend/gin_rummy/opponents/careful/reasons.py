"""Careful's reasons, each worded from the figures that decided the move."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from gin_rummy.engine.cards import Card, CardSet, mask_cards
from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.explain.wording import any_of, cards_named, counted, listed, percent
from gin_rummy.opponents.careful.judgement import Candidate, WeighedKnock
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.inference import MELD_PARTNERS, Memory
from gin_rummy.opponents.lookahead import outlook
from gin_rummy.opponents.plain_moves import deadwood_with_upcard

_SMALL_CHANCE = 0.1
_EARLY_TURNS = 6


def took_to_knock(view: View) -> Reason:
    upcard = view.discard_pile[-1]
    before, after = least_deadwood(view.cards.mask), deadwood_with_upcard(view)
    text = f"Took {upcard.label} for its low count: it could cut my deadwood from {before} to {after}, enough to knock."
    return Reason(text, "upcard_to_knock", (upcard,), {"deadwood": before, "deadwood_after": after})


def left_upcard(view: View) -> Reason:
    upcard, unseen = view.discard_pile[-1], view.unseen_cards
    outs = mask_cards(outlook(view.cards.mask, unseen.mask).outs)
    ending = f", hoping for {any_of(outs) if outs else 'something to build on'}"
    text = f"Left {upcard.label}, which made no meld, and drew from the stock{ending}."
    return Reason(text, "stock_for_outs", cards_named(text), {"outs": len(outs), "unseen": len(unseen)})


def knocked(view: View, memory: Memory, knock: WeighedKnock) -> Reason:
    card, deadwood = knock.option.discard, knock.option.layout.deadwood
    opening = f"Threw {card.label} and knocked with {deadwood} deadwood"
    risk = f"I put the risk of an undercut at {percent(knock.undercut_chance)}"
    if view.is_last_turn:
        text = f"{opening} rather than let the hand be canceled: {risk}."
        return Reason(text, "knock_last_turn", (card,), _knock_figures(memory, knock))
    early = "you had had little time to get low, so " if memory.turns <= _EARLY_TURNS else ""
    return Reason(f"{opening}: {early}{risk}.", "knock", (card,), _knock_figures(memory, knock))


def played_on(view: View, memory: Memory, knock: WeighedKnock, best: Candidate) -> Reason:
    declined = f"rather than knock with {knock.option.layout.deadwood} deadwood"
    risk = f"{_your_progress(memory)}, so I put the risk of an undercut at {percent(knock.undercut_chance)}"
    code, outcome = ("lets_cancel", "let the hand be canceled") if view.is_last_turn else ("plays_on", "played on")
    text = f"Threw {best.card.label} and {outcome} {declined}: {risk}."
    return Reason(text, code, cards_named(text), _knock_figures(memory, knock))


def discarded(view: View, memory: Memory, ranked: Sequence[Candidate]) -> Reason:
    """Name whichever of safety, the draws to come and plain deadwood settled the choice."""
    best = ranked[0]
    if view.is_last_turn:
        least = min(candidate.kept.deadwood for candidate in ranked)
        text = f"Threw {best.card.label}, which canceled the hand: with {least} deadwood at best, I couldn't knock."
        return Reason(text, "cannot_knock", (best.card,), {"least_deadwood": least})
    best_for_me = min(ranked, key=lambda candidate: candidate.kept.expected_deadwood)
    if best_for_me is not best:
        return _safer(memory, best, best_for_me)
    lightest = min(ranked, key=lambda candidate: candidate.kept.deadwood)
    if lightest is not best:
        return _keeps_chances(best, lightest)
    return _lightest(view, best)


def _safer(memory: Memory, best: Candidate, feared: Candidate) -> Reason:
    possible = memory.known | memory.unseen
    pairs = [pair for pair in MELD_PARTNERS[feared.card.index] if pair & possible == pair]
    pickups = [card for card in mask_cards(memory.known) if any(pair & card.bit for pair in pairs)]
    evidence = f"you had picked up {listed(pickups)}, so " if pickups else ""
    thrown, kept = best.card.label, feared.card.label
    if feared.feed_chance == 1:
        fear = f"{kept} was sure to meld for you"
    else:
        comfort = (
            f"against {percent(best.feed_chance)} for {thrown}" if best.feed_chance else f"while {thrown} couldn't"
        )
        fear = f"{kept} looked about {percent(feared.feed_chance)} likely to meld for you, {comfort}"
    text = f"Threw {thrown} rather than {kept}: {evidence}{fear}."
    figures = {**_discard_figures(best), "other_feed_chance": feared.feed_chance}
    return Reason(text, "safer_discard", (best.card, feared.card, *pickups), figures)


def _keeps_chances(best: Candidate, lightest: Candidate) -> Reason:
    extra = best.kept.deadwood - lightest.kept.deadwood
    outs = mask_cards(best.kept.outs & ~lightest.kept.outs)
    if outs:
        code, hope = "keeps_outs", f"the chance of drawing {listed(outs, 'or')} for a meld"
    else:
        code, hope = "keeps_gains", "a lower count after the next draw"
    text = (
        f"Threw {best.card.label} and kept {lightest.card.label}, "
        f"accepting {counted(extra, 'more point')} of deadwood for {hope}."
    )
    figures = {**_discard_figures(best), "extra_deadwood": extra}
    return Reason(text, code, (best.card, lightest.card, *outs), figures)


def _lightest(view: View, best: Candidate) -> Reason:
    """Why the discard that leaves the least deadwood had nothing to be kept for."""
    card, figures = best.card, _discard_figures(best)
    held, unseen = view.cards.mask, view.unseen_cards.mask
    if _is_melded(card, held):
        text = f"Threw {card.label} out of a meld: that left {best.kept.deadwood} deadwood, the least I could."
        return Reason(text, "spare_from_meld", (card,), figures)

    opening = f"Threw {card.label}, which counted {counted(card.points, 'point')}:"
    within_reach = [pair for pair in MELD_PARTNERS[card.index] if pair & held and not pair & ~(held | unseen)]
    # A draw can also meld it indirectly, by freeing a partner from another meld.
    draws = mask_cards(meld_makers(held) & unseen) if within_reach else ()
    hopes = [draw for draw in draws if _is_melded(card, held | draw.bit)]
    if hopes:
        text = f"{opening} it was not worth holding for the chance of {listed(hopes, 'or')}."
        return Reason(text, "not_worth_waiting", (card, *hopes), figures)
    if within_reach:
        text = f"{opening} melding it soon would have meant breaking up another meld."
        return Reason(text, "melds_come_first", (card,), figures)
    gone = mask_cards(reduce(or_, MELD_PARTNERS[card.index]) & CardSet(view.discard_pile).mask)
    if gone and best.feed_chance <= _SMALL_CHANCE:
        text = f"{opening} with {listed(gone)} gone it was unlikely to meld for either of us."
        return Reason(text, "dead_card", (card, *gone), figures)
    return Reason(f"{opening} no single draw could have melded it.", "no_prospects", (card,), figures)


def _is_melded(card: Card, held: int) -> bool:
    """Whether every best layout of the cards puts this one in a meld."""
    return least_deadwood(held) < least_deadwood(held ^ card.bit) + card.points


def _your_progress(memory: Memory) -> str:
    pickups = f" and had picked up {listed(mask_cards(memory.known))}" if memory.known else ""
    return f"you had had time to get low{pickups}"


def _knock_figures(memory: Memory, knock: WeighedKnock) -> dict[str, float]:
    return {
        "knock_deadwood": knock.option.layout.deadwood,
        "layoff_cards": len(knock.option.layoff_cards),
        "your_turns": memory.turns,
        "your_pickups": memory.known.bit_count(),
        "undercut_chance": knock.undercut_chance,
    }


def _discard_figures(best: Candidate) -> dict[str, float]:
    return {
        "points": best.card.points,
        "deadwood": best.kept.deadwood,
        "expected_deadwood": best.kept.expected_deadwood,
        "feed_chance": best.feed_chance,
    }
