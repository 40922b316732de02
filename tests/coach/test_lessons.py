"""Positions where a teacher knows what to say, and the kind that each error gets."""

import re

import pytest

from gin_rummy import Discard, Draw, Knock
from gin_rummy.coach import KINDS, Grade, Position, grade_move, hint, rank
from gin_rummy.coach.lessons import lesson
from gin_rummy.coach.position import evaluation_of
from gin_rummy.explain.score import ScoreEffect, score_note
from gin_rummy.explain.wording import COACH
from tests.opponents.games import decisions

STOCK, UPCARD = Draw("stock"), Draw("upcard")
KNOCKABLE = "A♣ A♥ A♠ 3♦ 4♦ 5♦ 5♥ 6♥ 7♥ 2♥ 3♣"


def taught(position, better, worse, margin=3.0):
    """The kind and the sentence, had the networks put one move this far above the other. So no near-tie is pinned."""
    evaluation = evaluation_of(position)
    first, second = (next(each for each in evaluation.candidates if each.move == move) for move in (better, worse))
    second = second._replace(value=first.value - margin, forecast=first.forecast)
    return lesson(evaluation._replace(candidates=[first, second], at_start=None), second)


def knock_in(position, discard):
    return next(option.move for option in position.view.knock_options() if option.discard.code == discard)


def test_the_knock_that_wins_the_match_is_hinted_and_graded_best():
    view = Position.set_up(KNOCKABLE, "KD QS 9C", score=(98, 99)).view
    best = hint(view, "learner")[0]
    assert isinstance(best.move, Knock)
    assert best.win_chance > 0.95
    assert grade_move(view, knock_in(Position.of(view), "3C"), 0, "learner").played.grade in (Grade.BEST, Grade.GOOD)


def test_gin_cards_come_first():
    position = Position.set_up("A♣ A♦ A♥ 3♣ 3♦ 3♥ 3♠ 4♦ 5♥ 6♣ 6♠", "KD QS 9C")
    played = grade_move(position.view, Discard("6C"), 0).played
    assert played.kind == "lost_outs"
    assert "keep 6♣ with 6♠: 6♦ or 6♥ would then give you gin. Without 6♣, " in played.reason


def test_a_lower_knock_is_told_in_cards_rather_than_a_hair_of_safety():
    position = Position.set_up("6-7-8♦ 5-6-7♥ 3♦ 3♥ 10♣ 10♥ J♣", "KD 2S 8S")
    assert taught(position, Discard("3H"), Discard("JC")) == (
        "lost_outs",
        "Throw 3♥ and keep J♣ with 10♣: 9♣, 10♦, 10♠ or Q♣ would then let you knock with 3. "
        "Without J♣, only 10♦ or 10♠ would.",
    )


def test_a_high_pickup_makes_high_cards_dangerous():
    position = Position.set_up("♣A23 ♦567 ♥24 ♠A9K", "9D 9H 8S TS 6C", opponent_pickups="JC")
    kind, sentence = taught(position, Discard("9S"), Discard("KS"), margin=1.0)
    assert kind == "unsafe_discard"
    assert "they took J♣, so high cards are dangerous" in sentence


def test_a_high_card_is_not_thrown_because_high_cards_are_dangerous():
    position = Position.set_up("♣A23 ♦567 ♥2T ♠A9K", "9D 9H 8S TS 6C", opponent_pickups="JC")
    for better, worse in (("TH", "KS"), ("KS", "TH")):
        assert "high cards" not in taught(position, Discard(better), Discard(worse), margin=0.5)[1]


def test_a_card_that_they_threw_first_is_said_to_be_safer():
    position = Position.read("1-learner-0-43-6CQC5D6D7DAH3H7S9STSQS-KCQSU8DUJHS7D-538F")
    assert taught(position, Discard("QS"), Discard("7S"))[1].endswith("Q♠ is safer, as they threw it first.")


def test_a_real_danger_is_named_before_a_point_of_deadwood():
    position = Position.read("1-careful-11-77-6CAD5D6D7DTD6HTH4S5STS-9SQD7S9DQCUKH3CUKSJHJSSTS-F426")
    assert taught(position, Discard("7D"), Discard("6C"))[0] == "unsafe_discard"


def test_only_the_draws_that_meld_the_card_are_named_for_it():
    position = Position.set_up("2♣ 4♣ 5♣ 6♣ 8♣ 3♦ 5♦ 6♥ 8♥ A♠ 8♠", "KD QS 9C")
    kind, sentence = taught(position, Discard("6H"), Discard("3D"))
    assert kind == "lost_outs"
    assert "keep 3♦ with 5♦: " in sentence
    assert "4♦" in sentence
    assert not any(card in sentence for card in ("5♥", "5♠"))


def test_feeding_a_run_is_explained_by_the_cards_that_they_took():
    position = Position.set_up("♣A23 ♦24K ♥9 ♠45QK", "QC JS QH TS", opponent_pickups="7H 8H")
    played = grade_move(position.view, Discard("9H"), 0).played
    assert played.kind == "unsafe_discard"
    assert "they took 7♥ and 8♥, so 9♥ would meld for them" in played.reason


@pytest.mark.parametrize(
    ("cards", "pile", "better", "worse", "kind", "words"),
    [
        ("♣A23 ♦5 ♥589T ♠5K", "JH", UPCARD, STOCK, "missed_gin", "8♥ 9♥ 10♥ J♥ and gives you gin"),
        ("♣27Q ♦38K ♥4Q ♠69", "QS", UPCARD, STOCK, "missed_upcard", "it makes the set Q♣ Q♥ Q♠"),
        ("♣27Q ♦38K ♥4Q ♠69", "JD", STOCK, UPCARD, "needless_upcard", "J♦ goes with K♦, but"),
        ("♣7Q ♦25 ♥589T ♠A5K", "3H", Discard("KS"), Discard("9H"), "broken_meld", "break the run 8♥ 9♥ 10♥"),
        ("♣789 ♦A6J ♥29 ♠4K8", "AH AS 2D 3D KD KH QS", Discard("KS"), Discard("AD"), "high_cards", "deadwood, not"),
    ],
)
def test_an_error_gets_its_kind(cards, pile, better, worse, kind, words):
    found, sentence = taught(Position.set_up(cards, pile), better, worse)
    assert found == kind in KINDS
    assert words in sentence


def test_knocks_get_their_kinds():
    position = Position.set_up("♣3456Q ♦AK ♥2K ♠4K", "9D")
    knock, wasteful = knock_in(position, "QC"), Knock("QC", ["4C 5C 6C", "KD KH KS"])
    assert taught(position, knock, Discard("QC"))[0] == "missed_knock"
    assert taught(position, Discard("QC"), knock)[0] == "hasty_knock"
    kind, sentence = taught(position, knock, wasteful)
    assert (kind, sentence.split(": ")[1]) == ("poor_declaration", "that counts 7 deadwood, not 10.")


@pytest.mark.parametrize(("margin", "verdict"), [(1.2, "is small."), (4.0, "has no simple reason.")])
def test_no_reason_is_made_up(margin, verdict):
    position = Position.set_up("♣234 ♦789 ♥AK ♠A5K", "KC KD QH QS")
    assert taught(position, Discard("KH"), Discard("KS"), margin) == (
        "judgement",
        f"Throw K♥ and keep K♠, though the difference {verdict}",
    )


@pytest.mark.parametrize("score", [(0, 0), (31, 20), (48, 98), (95, 30), (78, 85)])
def test_the_score_is_named_when_and_only_when_the_verdict_would_differ_at_the_start(score):
    named = 0
    for view, _ in decisions("careful", 3):
        now, at_start = (
            rank(Position.of(view._replace(score=own, other_score=other))) for own, other in (score, (0, 0))
        )
        was_error = {option.move: option.grade.is_error for option in at_start}
        for option in now:
            names_it = bool(re.search(r"0–0|the match|[Tt]he score|this score|lead|behind|need ", option.reason))
            assert names_it == (option.grade.is_error != was_error[option.move]), option.reason
            named += names_it
    assert (named > 0) == (score != (0, 0))


def test_when_any_loss_ends_the_match_a_low_count_is_said_to_protect_nothing():
    evaluation = evaluation_of(Position.read("1-careful-48-98-9CJCAD6D5H6H8H9HJHASJS-KDKHKCTDQDQHJHU-9DE0"))
    ace, nine = (next(each for each in evaluation.candidates if each.move == Discard(card)) for card in ("AD", "9C"))
    assert score_note(evaluation.view, ScoreEffect(ace, nine, "fine"), COACH) == (
        "Almost any loss would end the match, so a low count protects nothing: play for melds. "
        "At 0–0, throwing 9♣ would be fine."
    )


def test_a_verdict_on_knocking_says_how_the_hand_tends_to_end_either_way():
    position = Position.set_up("♦A237JQK ♥789 ♣8", "6D 2S KC QS 9C")
    knock, wait = knock_in(position, "8C"), Discard("8C")
    for better, worse in ((knock, wait), (wait, knock)):
        assert re.search(
            r"A knock would win .*% of the time, for about \d+ points.*\. Playing on would win .*% of the time, for",
            taught(position, better, worse)[1],
        )


def test_an_upcard_that_goes_with_loose_cards_is_weighed_by_the_outs_that_it_adds():
    few = Position.set_up("♣A678 ♥249 ♠3 ♣T ♦Q", "KS 8D QC")
    assert taught(few, UPCARD, STOCK)[1].startswith("Take Q♣: it goes with 10♣ and Q♦ and lets you throw ")
    assert "takes the draws that meld for you from three to six. With so few" in taught(few, UPCARD, STOCK)[1]
    many = Position.set_up("♦A568T ♥469T ♠7", "AS")
    assert taught(many, STOCK, UPCARD)[1].endswith("With that many already, a blind draw offers more.")


def test_the_score_changes_the_ranking():
    at_start, at_end = (rank(Position.set_up(KNOCKABLE, "KD QS 9C", score=score)) for score in ((0, 0), (98, 99)))
    losses = [next(each.loss for each in options if each.move == Discard("3C")) for options in (at_start, at_end)]
    assert losses[1] > losses[0]


def test_a_card_with_a_live_draw_is_not_said_to_offer_no_meld():
    position = Position.read("1-master-0-0-6C8C2D3D9D7H9H3S8S9STS-JDQSU9DU-9C8A")
    sentence = taught(position, Discard("7H"), Discard("8C"))[1]
    assert sentence.endswith("7♥ adds nothing, as 8♥ would meld as many cards without it.")


def test_an_upcard_that_trades_one_meld_for_another_is_told_with_what_it_gains():
    position = Position.read("1-master-0-0-7C9C2D6D8D9D2HTHJH9S-JSQS8C-7952")
    assert taught(position, UPCARD, STOCK)[1] == (
        "Take 8♣: it makes the run 7♣ 8♣ 9♣ in place of the set 9♣ 9♦ 9♠ and leaves you better draws, such as 10♦."
    )


def test_a_move_that_is_nearly_as_good_names_the_best():
    best, second, *_ = rank(Position.set_up("♣234 ♦789 ♥AK ♠A5K", "KC KD QH QS"))
    assert second.reason.startswith(f"Nearly as good as throwing {best.move.card.label}. Throw ")
