"""Each card and figure in Master's reasons is true of the position."""

import re

import pytest

from gin_rummy import CardSet, Discard, Draw, Knock, Source, best_layout, deadwood, is_meld
from gin_rummy.evaluation import Faced, Stakes, evaluate
from gin_rummy.explain.wording import percent
from tests.opponents.games import decisions

LABEL = r"(?:10|[A2-9JQK])[♣♦♥♠]"


def with_code(*codes):
    found = [(view, choice) for view, choice in decisions("master", 32) if choice.reason.code in codes]
    assert found
    return found


def cards_in(pattern, text):
    match = re.search(pattern, text)
    return CardSet(re.findall(LABEL, match[1]) if match else ())


def least_with_upcard(view):
    return min(deadwood((view.cards | view.upcard) - card) for card in view.cards)


def test_leaving_the_upcard_owns_up_to_the_deadwood_that_it_would_have_saved():
    for view, (move, reason) in with_code("stock_worth_more"):
        assert move == Draw(Source.STOCK)
        assert reason.text.startswith(f"Left {view.upcard.label} ")
        if cut := re.search(r"from (\d+) to (\d+)", reason.text):
            assert int(cut[1]) == deadwood(view.cards) > int(cut[2]) >= least_with_upcard(view)


def test_an_upcard_taken_for_a_meld_makes_it():
    for view, (move, reason) in with_code("upcard_melds"):
        meld = cards_in(r"for the (?:run|set) ([^.,]*)", reason.text)
        assert move == Draw(Source.UPCARD)
        assert is_meld(meld)
        assert meld - view.cards == CardSet([view.upcard])
        assert ("gin" in reason.text) == (least_with_upcard(view) == 0)


def test_a_discard_tells_the_deadwood_kept_and_cards_that_would_lower_it():
    for view, (move, reason) in with_code("best_discard", "knock_declined"):
        kept = view.cards - move.card
        assert f"Threw {move.card.label}, keeping {deadwood(kept)} deadwood" in reason.text
        for out in cards_in(r"hoping([^.]*)", reason.text):
            assert out in view.unseen_cards
            layout = best_layout(min(((kept | out) - card for card in kept), key=deadwood))
            assert layout.deadwood < deadwood(kept)
            assert out not in layout.deadwood_cards


def test_a_feared_card_was_kept_and_is_the_more_dangerous():
    fears = [(view, choice) for view, choice in with_code("best_discard") if "danger_kept" in choice.reason.figures]
    assert fears
    for view, (move, reason) in fears:
        (feared,) = cards_in(rf"for ({LABEL}), which I kept", reason.text)
        evaluation = evaluate(view, Stakes.MATCH, Faced.UNKNOWN)
        assert feared in view.cards - move.card
        assert evaluation.danger(feared) > evaluation.danger(move.card)
        assert f"{percent(evaluation.danger(move.card))}, against {percent(evaluation.danger(feared))}" in reason.text


def test_the_runner_up_and_its_margin_are_those_of_the_choice():
    for view, (move, reason) in with_code("best_discard"):
        best, second, *_ = evaluate(view, Stakes.MATCH, Faced.UNKNOWN).candidates
        assert best.move == move
        assert f"Throwing {second.move.card.label} " in reason.text
        assert reason.figures["margin"] == pytest.approx(best.value - second.value, abs=1e-4)
        assert float(re.search(r"([\d.]+) points\.$", reason.text)[1]) == pytest.approx(
            reason.figures["margin"], abs=0.1
        )


def test_a_declined_knock_was_legal():
    for view, (move, reason) in with_code("knock_declined"):
        assert isinstance(move, Discard)
        count = int(re.search(r"could have knocked with (\d+)", reason.text)[1])
        assert count in {option.layout.deadwood for option in view.knock_options()}


def test_a_declined_knock_blames_an_undercut_only_when_one_was_likely():
    for view, (move, reason) in with_code("knock_declined"):
        assert ("undercut" in reason.text) == (reason.figures["undercut_chance"] >= 0.15)
        if "played on for gin" in reason.text:
            kept = view.cards - move.card
            assert any(deadwood((kept | out) - card) == 0 for out in view.unseen_cards for card in kept)


def test_a_knock_tells_the_deadwood_declared():
    for view, (move, reason) in with_code("knock", "gin"):
        assert isinstance(move, Knock)
        declared = (view.cards - move.card - CardSet(card for meld in move.melds for card in meld)).points
        assert (f"knocked with {declared}:" if declared else "went gin") in reason.text
