"""Learner, Careful and the sparring partners as compiled code. A test holds each to the moves of the real one."""

from math import exp, log

import numpy as np

from gin_rummy.arena import sparring
from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.melds import meld_masks
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.arrays import CARDS, NO_CARD
from gin_rummy.evaluation.masks import run_neighbours, same_ranks
from gin_rummy.evaluation.position import DISCARD, SEAT
from gin_rummy.opponents import inference
from gin_rummy.opponents.careful import judgement as careful
from gin_rummy.opponents.learner import LOWEST_SACRIFICE, OVERSIGHT_RATE
from training import rules
from training.compiled import compiled, least_after_discard, least_deadwood, lowest_card, points_of
from training.rules import Table
from training.styles import BASELINE, CAREFUL, LEARNER, PATIENT

_MELD_PARTNERS = np.array([(*pairs, *[0] * (6 - len(pairs))) for pairs in inference.MELD_PARTNERS], np.int64)


@compiled
def play_turn(table: Table, draw_roll: float, discard_roll: float) -> None:
    """Draw, and discard or knock, as the table's player would with these throws of its dice."""
    kind = table.style.kind
    is_eager = kind != PATIENT or table.turn_count // 2 < sparring.PATIENT_KNOCKING_TURNS
    limit = KNOCK_LIMIT if kind <= PATIENT and is_eager else 0
    locked = table.upcard if _takes_upcard(table, limit, draw_roll) else NO_CARD
    rules.draw(table, locked != NO_CARD)

    hand = table.hands[table.seat]
    least = least_after_discard(hand, locked)
    if kind == CAREFUL and 0 < least <= KNOCK_LIMIT:
        risk, _, card, runs, sets = _safest_knock(table, hand, locked)
        if risk <= careful.ACCEPTED_RISK:
            rules.knock(table, card, runs, sets)
            return
        limit = 0
    lightest = _lightest(hand, locked, discard_roll if kind == BASELINE else 0.0)
    if least <= limit:
        runs, sets = _best_melds(hand ^ 1 << lightest)
        rules.knock(table, lightest, runs, sets)
    elif kind == LEARNER:
        loose = _loose_cards(hand)
        stray = _stray_to_spare(loose, locked)
        rules.discard(table, _highest(loose & ~(1 << locked)) if stray == NO_CARD else stray)
    else:
        rules.discard(table, lightest if kind == BASELINE else _discard_with_foresight(table, locked, least))


@compiled
def next_draw_saving(kept: int, unseen: int) -> float:
    """The deadwood that a draw from the unseen cards saves, on average."""
    now, of_nine, melding = least_deadwood(kept), least_after_discard(kept, NO_CARD), meld_makers(kept)
    total, draws = 0, unseen
    while draws:
        card = lowest_card(draws)
        draws &= draws - 1
        after = least_after_discard(kept | 1 << card, card) if melding >> card & 1 else of_nine + points_of(card)
        total += max(now - after, 0)
    return total / unseen.bit_count()


@compiled
def _takes_upcard(table: Table, limit: int, roll: float) -> bool:
    kind, hand, upcard = table.style.kind, table.hands[table.seat], table.upcard
    eleven, could_meld = hand | 1 << upcard, meld_makers(hand) >> upcard & 1 == 1
    if kind == BASELINE:
        return bool(could_meld)
    now, after = least_deadwood(hand), least_after_discard(eleven, upcard)
    pays = could_meld and after < max(now, 1)
    if pays and not _loose_cards(eleven ^ 1 << _lightest(eleven, upcard, 0.0)) >> upcard & 1:
        return bool(kind != LEARNER or after <= KNOCK_LIMIT or roll >= OVERSIGHT_RATE)
    if kind == LEARNER:
        loose = _loose_cards(hand)
        pairs_up = not could_meld and _partners(upcard, loose) != 0
        return pairs_up and _stray_to_spare(loose | 1 << upcard, upcard) != NO_CARD
    return after <= limit < now and (
        kind != CAREFUL or _safest_knock(table, eleven, upcard)[0] <= careful.ACCEPTED_RISK
    )


@compiled
def _lightest(hand: int, locked: int, roll: float) -> int:
    """One of the discards that leave the least deadwood, picked by a roll from 0 up to 1."""
    least, tied = least_after_discard(hand, locked), 0
    for card in range(CARDS):
        if hand >> card & 1 and card != locked and least_deadwood(hand ^ 1 << card) == least:
            tied |= 1 << card
    for _ in range(int(roll * tied.bit_count())):
        tied &= tied - 1
    return lowest_card(tied)


@compiled
def _best_melds(hand: int) -> tuple[int, int]:
    """The runs and the sets of `best_layout`."""
    melds, least, runs, sets = meld_masks(hand), least_deadwood(hand), 0, 0
    for size in range(HAND_SIZE + 1, 2, -1):
        for meld in melds:
            if meld.bit_count() == size and meld & hand == meld and least_deadwood(hand ^ meld) == least:
                hand ^= meld
                runs, sets = (runs | meld, sets) if meld & run_neighbours(meld) else (runs, sets | meld)
    return runs, sets


@compiled
def _loose_cards(hand: int) -> int:
    runs, sets = _best_melds(hand)
    return hand ^ runs ^ sets


@compiled
def _relatives(cards: int) -> int:
    return same_ranks(cards) | run_neighbours(cards)


@compiled
def _partners(card: int, loose: int) -> int:
    return loose & _relatives(1 << card) & ~(1 << card)


@compiled
def _highest(cards: int) -> int:
    return lowest_card(cards & same_ranks(1 << same_ranks(cards).bit_length() - 1)) if cards else NO_CARD


@compiled
def _stray_to_spare(loose: int, locked: int) -> int:
    strays = 0
    for card in range(CARDS):
        if loose >> card & 1 and card != locked and points_of(card) >= LOWEST_SACRIFICE and not _partners(card, loose):
            strays |= 1 << card
    return _highest(strays)


@compiled
def _discard_with_foresight(table: Table, locked: int, least: int) -> int:
    hand, unseen, is_careful = table.hands[table.seat], rules.unseen_cards(table), table.style.kind == CAREFUL
    heaviest = least + (careful.WIDEST_SACRIFICE if is_careful else sparring._WIDEST_SACRIFICE)
    best_card, best_cost = NO_CARD, np.inf
    for card in range(CARDS):
        kept = hand ^ 1 << card
        if hand >> card & 1 and card != locked and least_deadwood(kept) <= heaviest:
            cost = least_deadwood(kept) - next_draw_saving(kept, unseen)
            if is_careful:
                cost += careful.FEEDING_COST * _feed_chance(table, card, unseen)
            if cost < best_cost or (cost == best_cost and card % 13 > best_card % 13):
                best_card, best_cost = card, cost
    return best_card


@compiled
def _feed_chance(table: Table, card: int, unseen: int) -> float:
    known, discarded = rules.known_cards(table), 0
    for turn in range(table.turn_count):
        if table.turns[turn, SEAT] != table.seat:
            discarded |= 1 << table.turns[turn, DISCARD]
    hidden_share = (HAND_SIZE - known.bit_count()) / unseen.bit_count()
    wanted, unwanted, safe = _relatives(known), _relatives(discarded), 1.0
    for pair in _MELD_PARTNERS[card]:
        if pair and pair & (known | unseen) == pair:
            hidden = pair & unseen
            chance = hidden_share ** hidden.bit_count()
            chance *= inference._NEAR_PICKUP ** (hidden & wanted).bit_count()
            chance *= inference._NEAR_DISCARD ** (hidden & unwanted & ~wanted).bit_count()
            safe *= 1 - (min(chance, inference._LIKELIEST_HIDDEN_PAIR) if hidden else 1)
    steps = careful._FEED_CHANCE_STEPS
    return 1 - safe if safe in (0.0, 1.0) else min(max(round((1 - safe) * steps), 1), steps - 1) / steps


@compiled
def _safest_knock(table: Table, hand: int, locked: int) -> tuple[float, int, int, int, int]:
    """Careful's risk of an undercut, with the declaration's deadwood, discard, runs and sets."""
    safest = (np.inf, 0, 0, 0, 0)
    for deadwood, card, runs, sets in rules.declarations(hand, locked):
        layoffs = (run_neighbours(runs) | same_ranks(sets)) & ~hand & ~table.pile if deadwood else 0
        log_odds = (
            inference._UNDERCUT_BASE
            + inference._UNDERCUT_PER_POINT * deadwood
            + inference._UNDERCUT_PER_LOG_TURN * log(1 + (table.turn_count + 1) // 2)
            + inference._UNDERCUT_PER_PICKUP * rules.known_cards(table).bit_count()
            + inference._UNDERCUT_PER_LAYOFF * layoffs.bit_count()
        )
        knock = (1 / (1 + exp(-log_odds)), deadwood, card, runs, sets)
        if knock < safest:
            safest = knock
    return safest
