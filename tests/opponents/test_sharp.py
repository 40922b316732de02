"""Sharp errs, but only as a good player might, and says truly what drew it to each error."""

import re
from itertools import pairwise

import numpy as np
import pytest

from gin_rummy import Draw, Knock, Phase, Source, deadwood
from gin_rummy.explain.facts import kept_by, move_in_brief
from gin_rummy.explain.wording import percent
from gin_rummy.opponents import master
from gin_rummy.opponents.sharp import _decide
from gin_rummy.opponents.sharp.motives import Motive, pick
from gin_rummy.opponents.sharp.reasons import explain_lesser
from tests.explain.claims import Case, assert_are, layouts, least
from tests.opponents.absurdities import absurdities
from tests.opponents.games import after_drawing, decisions
from tests.support.positions import dealt

HANDS = 40


def most_melded(cards):
    return len(cards) - min(len(loose) for _, loose in layouts(cards))


def check_temptation(case, code):
    """By brute force. The case's `other` is the best move."""
    text, chosen, best = case.text, case.chosen, case.other
    if code == "knocks":
        assert best.knock is None
        assert int(re.search(r"knock(?:ed)? with (\d+)", text)[1]) == case.declared(chosen) <= 10
    elif code == "waits_for_gin":
        assert best.knock is not None
        assert_are(re.search("as (.*) would give me gin", text)[1], case.leaving(0))
    elif code == "leaves_idle_upcard":
        assert most_melded(case.kept(best)) <= most_melded(case.hand)
    elif code == "more_outs":
        more, fewer = map(int, re.search(r"(\d+) draws? that would meld for me, not (\d+)", text).groups())
        assert len(case.gains()) == more > fewer == len(case.gains(best))
    elif code == "safer":
        low, high = (case.evaluation.danger(each.discard) for each in (chosen, best))
        assert low < high
        assert f"{percent(low)} of the time, not {percent(high)}" in text
    else:
        less, more = map(int, re.search(r"left (\d+) deadwood, not (\d+)", text).groups())
        assert least(case.kept()) == less < more == least(case.kept(best))
        assert code == "less_deadwood" or most_melded(case.kept()) > most_melded(case.hand)


def test_a_best_move_has_masters_reason_and_a_slip_names_what_tempted_it_and_what_was_better():
    codes = set()
    for view, choice in decisions("sharp", HANDS):
        evaluation = master.evaluate_turn(view)
        (chosen, motive), best, reason = _decide(evaluation), evaluation.best, choice.reason
        if motive is Motive.IS_BEST:
            assert choice == master.choose(view)
        elif motive >= Motive.KNOCKS:
            chosen = chosen._replace(move=choice.move)
            assert choice.move != best.move
            assert reason.figures["loss"] == pytest.approx(best.value - chosen.value, abs=1e-3)
            assert 0 <= reason.figures["loss"] < 5
            assert f"{move_in_brief(best, chosen)} was" in reason.text
            assert ("a slip" in reason.text) == (reason.figures["loss"] >= 1)
            check_temptation(Case(evaluation, chosen, best, reason.text), reason.code)
            codes.add(reason.code)
    assert codes >= {"knocks", "leaves_idle_upcard", "less_deadwood", "more_outs", "safer"}


def test_it_never_passes_gin_breaks_a_meld_for_nothing_or_takes_a_useless_upcard():
    assert list(absurdities([(view, choice.move) for view, choice in decisions("sharp", HANDS)])) == []


def overrated(view, is_wanted):
    """An evaluation that puts one move far ahead, as a network's error might."""
    evaluation = master.evaluate_turn(view)
    wrong = next(filter(is_wanted, evaluation.after_upcard or evaluation.candidates))._replace(value=99.0)
    if view.phase is Phase.DISCARD:
        return evaluation._replace(candidates=[wrong, *(e for e in evaluation.candidates if e.move != wrong.move)])
    stock = next(each for each in evaluation.candidates if each.discard is None)
    others = [each for each in evaluation.after_upcard if each.move != wrong.move]
    return evaluation._replace(
        candidates=[wrong._replace(move=Draw(Source.UPCARD)), stock], after_upcard=[wrong, *others]
    )


def test_a_meld_is_spared_even_if_breaking_it_is_valued_highest():
    view = after_drawing("9C 9D 9H 2C 4D 6H 8S QS KD JH", "AS").view()
    evaluation = overrated(view, lambda each: str(each.discard) == "9C")
    chosen, motive = _decide(evaluation)
    assert deadwood(kept_by(view, chosen)) < deadwood(view.cards)
    assert (
        "Throwing 9♣ looked better on paper, but it would have broken"
        in explain_lesser(evaluation, chosen, motive).text
    )
    assert list(absurdities([(view, evaluation.best.move)])) == ["broke a meld for nothing"]


def test_a_useless_upcard_is_left_even_if_taking_it_is_valued_highest():
    view = dealt("9C 9D 9H 2C 4D 6H 8S AS 3H 5C", upcard="KS").view()
    evaluation = overrated(view, lambda each: str(each.discard) == "8S")
    chosen, motive = _decide(evaluation)
    assert chosen.move == Draw(Source.STOCK)
    assert explain_lesser(evaluation, chosen, motive).text.startswith("Left K♠ and drew from the stock. Taking it to")
    taken = [(view, Draw(Source.UPCARD)), (None, evaluation.after_upcard[0].move)]
    assert next(absurdities(taken)) == "took a useless upcard"


def test_it_follows_the_upcard_with_the_move_that_it_took_it_for():
    takes = [pair for pair in pairwise(decisions("sharp", HANDS)) if pair[0][1].move == Draw(Source.UPCARD)]
    assert len(takes) > 30
    for (view, _), (_, then) in takes:
        planned, _ = _decide(master.evaluate_turn(view))
        assert (then.move.card, isinstance(then.move, Knock)) == (planned.discard, planned.knock is not None)


def test_a_move_is_picked_less_often_the_more_it_loses_and_never_without_a_motive():
    rolls = np.arange(1000) / 1000
    values, motives = (
        np.tile([3.0, 1.0, 2.9], (1000, 1)),
        np.tile([Motive.IS_BEST, Motive.SAFER, Motive.NONE], (1000, 1)),
    )
    best, slip, never = np.bincount(pick(values, motives, rolls, temperature=2), minlength=3)
    assert (best / slip, never) == (pytest.approx(np.e, rel=0.01), 0)
