"""Careful's reasons, each worded from the figures that decided the move."""

from collections.abc import Sequence

from gin_rummy.engine.cards import Card, CardSet, mask_cards
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.opponents.careful.judgement import Candidate, WeighedKnock
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.inference import MELD_PARTNERS, Memory
from gin_rummy.opponents.lookahead import meld_makers, outlook
from gin_rummy.opponents.plain_moves import deadwood_with_upcard
from gin_rummy.opponents.wording import counted, listed, percent

# More cards than this are counted, not named.
_LONGEST_LIST = 4
_SMALL_CHANCE = 0.1


def took_to_knock(view: View) -> Reason:
    upcard = view.discard_pile[-1]
    before, after = least_deadwood(view.cards.mask), deadwood_with_upcard(view)
    text = (
        f"Took {upcard.label} in place of a higher card: it cut my deadwood from {before} to {after}, enough to knock."
    )
    return Reason(text, "upcard_to_knock", (upcard,), {"deadwood": before, "deadwood_after": after})


def left_upcard(view: View) -> Reason:
    upcard, unseen = view.discard_pile[-1], view.unseen_cards
    if meld_makers(view.cards.mask) & upcard.bit:
        text = f"Left {upcard.label} and drew from the stock: melding it would not have lowered my deadwood."
        return Reason(text, "upcard_no_gain", (upcard,))
    outs = mask_cards(outlook(view.cards.mask, unseen.mask).outs)
    named = outs if len(outs) <= _LONGEST_LIST else []
    if named:
        hope = f"hoping for {listed(named, 'or')}"
    elif outs:
        hope = f"with {len(outs)} of the {len(unseen)} unseen cards able to make one"
    else:
        hope = "hoping for something to build on"
    text = f"Left {upcard.label}, which made no meld, and drew from the stock {hope}."
    return Reason(text, "stock_for_outs", (upcard, *named), {"outs": len(outs), "unseen": len(unseen)})


def knocked(view: View, memory: Memory, knock: WeighedKnock) -> Reason:
    card, deadwood = knock.option.discard, knock.option.layout.deadwood
    opening = f"Threw {card.label} and knocked with {deadwood} deadwood"
    risk = f"I put the risk of an undercut at {percent(knock.undercut_chance)}"
    if view.is_last_turn:
        text = f"{opening} rather than let the hand be canceled: {risk}."
        return Reason(text, "knock_last_turn", (card,), _knock_figures(memory, knock))
    return Reason(f"{opening}: {_your_progress(memory)}, {risk}.", "knock", (card,), _knock_figures(memory, knock))


def played_on(view: View, memory: Memory, knock: WeighedKnock, best: Candidate) -> Reason:
    declined = f"rather than knock with {knock.option.layout.deadwood} deadwood"
    risk = f"{_your_progress(memory)}, I put the risk of an undercut at {percent(knock.undercut_chance)}"
    code, outcome = ("lets_cancel", "let the hand be canceled") if view.is_last_turn else ("plays_on", "played on")
    text = f"Threw {best.card.label} and {outcome} {declined}: {risk}."
    return Reason(text, code, (best.card,), _knock_figures(memory, knock))


def discarded(view: View, memory: Memory, ranked: Sequence[Candidate]) -> Reason:
    """Name whichever of safety, the draws to come and plain deadwood settled the choice."""
    best = ranked[0]
    if view.is_last_turn:
        least = min(candidate.kept.deadwood for candidate in ranked)
        text = f"Threw {best.card.label}, which canceled the hand: with {least} deadwood at best, I couldn't knock."
        return Reason(text, "cannot_knock", (best.card,), {"least_deadwood": least})
    selfish = min(ranked, key=lambda candidate: candidate.own_cost)
    if selfish is not best and selfish.feed_chance - best.feed_chance >= 0.02:
        return _safer(memory, best, selfish)
    lightest = min(ranked, key=lambda candidate: candidate.kept.deadwood)
    if lightest is not best:
        return _keeps_chances(best, lightest)
    return _lightest(view, best)


def _safer(memory: Memory, best: Candidate, feared: Candidate) -> Reason:
    possible = memory.known | memory.unseen
    pairs = [pair for pair in MELD_PARTNERS[feared.card.index] if pair & possible == pair]
    pickups = [card for card in mask_cards(memory.known) if any(pair & card.bit for pair in pairs)]
    evidence = f"you had picked up {listed(pickups)}, so " if pickups else ""
    if feared.feed_chance == 1:
        fear = f"{feared.card.label} was sure to meld for you"
    else:
        fear = (
            f"I put the chance of {feared.card.label} melding for you at {percent(feared.feed_chance)}, "
            f"against {percent(best.feed_chance)}"
        )
    text = f"Threw {best.card.label} rather than {feared.card.label}: {evidence}{fear}."
    figures = {**_discard_figures(best), "other_feed_chance": feared.feed_chance}
    return Reason(text, "safer_discard", (best.card, feared.card, *pickups), figures)


def _keeps_chances(best: Candidate, lightest: Candidate) -> Reason:
    opening = f"Threw {best.card.label} rather than {lightest.card.label}"
    extra = best.kept.deadwood - lightest.kept.deadwood
    outs = mask_cards(best.kept.outs & ~lightest.kept.outs)
    figures = {**_discard_figures(best), "extra_deadwood": extra}
    if outs:
        text = f"{opening}: it cost {counted(extra, 'point')}, but kept my chance of a meld with {listed(outs, 'or')}."
        return Reason(text, "keeps_outs", (best.card, lightest.card, *outs), figures)
    text = f"{opening}: it cost {counted(extra, 'point')}, but left more to gain from the cards I was waiting for."
    return Reason(text, "keeps_gains", (best.card, lightest.card), figures)


def _lightest(view: View, best: Candidate) -> Reason:
    card, figures = best.card, _discard_figures(best)
    opening = f"Threw {card.label}: {counted(card.points, 'point')}"
    hopes = mask_cards(_cards_melding(card, view.cards) & view.unseen_cards.mask)
    if any(pair & view.cards.mask == pair for pair in MELD_PARTNERS[card.index]):
        text = f"Threw {card.label}: my melds could spare it, which left {best.kept.deadwood} deadwood."
        return Reason(text, "spare_from_meld", (card,), figures)
    if hopes:
        text = f"{opening}, too many to hold while waiting for {listed(hopes, 'or')}."
        return Reason(text, "not_worth_waiting", (card, *hopes), figures)
    pile = CardSet(view.discard_pile)
    gone = [other for other in pile if any(pair & other.bit for pair in MELD_PARTNERS[card.index])]
    if gone and best.feed_chance < _SMALL_CHANCE:
        text = f"{opening}, and with {listed(gone)} gone it was unlikely to meld for either of us."
        return Reason(text, "dead_card", (card, *gone), figures)
    return Reason(f"{opening}, and no single draw could have melded it.", "no_prospects", (card,), figures)


def _cards_melding(card: Card, held: CardSet) -> int:
    """The cards that would make a meld of this card and one other that is held."""
    cards = 0
    for pair in MELD_PARTNERS[card.index]:
        if pair & held.mask:
            cards |= pair & ~held.mask
    return cards


def _your_progress(memory: Memory) -> str:
    if memory.turns == 0:
        return "before you had played"
    pickups = f" and {counted(memory.known.bit_count(), 'pickup')}" if memory.known else ""
    return f"after your {counted(memory.turns, 'turn')}{pickups}"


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
