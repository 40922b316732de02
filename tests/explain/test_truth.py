"""Whatever the coach and Master say of a position is true of it."""

import random
import re
from collections import Counter

import pytest

from gin_rummy import Discard, Phase, apply
from gin_rummy.coach import Position
from gin_rummy.coach.options import options_of
from gin_rummy.coach.position import evaluation_of
from gin_rummy.explain.accounts import _rival, account_of
from gin_rummy.explain.wording import OPPONENT
from tests.explain.claims import CARD, CLAIMS, FIGURE, Case, one, verify
from tests.opponents.games import after_idle_turns, decisions
from tests.support.brute_force import codes
from tests.support.positions import dealt, random_position

SCORES = [(0, 0), (0, 0), (40, 25), (80, 60), (10, 92), (95, 30), (98, 99)]


def views(count):
    """From real play and from careless play, at all sorts of score, with the last turn too."""
    rng = random.Random(count)
    played = [view for view, _ in decisions("careful", count // 6)]
    careless = [random_position(seed, rng.randrange(10, 70)).view() for seed in range(count // 3)]
    last_turns = [
        apply(match, match.view().legal_moves()[0]).view()
        for match in (after_idle_turns(dealt(cards), 28) for cards in ("♣A23 ♦5 ♥589T ♠59", "♣A269 ♦3J ♥5K ♠27"))
    ]
    for view in rng.sample(played, count - len(careless)) + careless + last_turns:
        score, other_score = rng.choice(SCORES)
        yield view._replace(score=score, other_score=other_score)


def sound_case(evaluation, chosen, text):
    kept = re.search(rf"and (?:keep|kept) ({CARD})", text)
    rivals = [each for each in evaluation.candidates if kept and each.move == Discard(one(kept[1]))]
    if "0–0" in text and not kept:
        at_start = Case(evaluation, chosen, None, text).rival_at_start
        rivals = [at_start] if chosen.value >= at_start.value else []
    return Case(evaluation, chosen, rivals[0] if rivals else _rival(evaluation, chosen), text)


def cases(view):
    evaluation = evaluation_of(Position.of(view))
    yield sound_case(evaluation, evaluation.best, account_of(evaluation, evaluation.best, OPPONENT).text)
    for candidate, option in zip(evaluation.candidates, options_of(evaluation), strict=True):
        if option.kind:
            yield Case(evaluation, evaluation.best, candidate, option.reason)
        else:
            yield sound_case(evaluation, candidate, option.reason)
        if isinstance(option.move, Discard) and not view.is_last_turn:
            case = Case(evaluation, candidate, None, "")
            assert (codes(option.gin_cards), codes(option.knock_cards)) == (case.leaving(0), case.leaving(10))
            assert codes(option.outs) == set(case.gains())
        elif view.phase is Phase.DRAW or not view.is_last_turn:
            assert not option.outs | option.gin_cards | option.knock_cards


@pytest.mark.parametrize(
    ("positions", "sentences", "share_of_claims"),
    [(120, 800, 0.6), pytest.param(720, 5000, 0.85, marks=pytest.mark.slow)],
)
def test_every_card_and_count_is_true_and_every_factor_favours_the_better_move(positions, sentences, share_of_claims):
    made, checked = Counter(), 0
    for view in views(positions):
        for case in cases(view):
            try:
                made.update(verify(case))
                assert re.fullmatch(r"[A-Z].{15,460}[a-z♣♦♥♠%\d)]\.", case.text)
                for sentence in case.text.replace("0–0", "").replace("No one thing", "").split(". "):
                    assert len(sentence) <= 260
                    assert len(re.findall(FIGURE, sentence)) <= 2
            except AssertionError as error:
                error.add_note(f"{case.text}\n{Position.of(view).line}")
                raise
            checked += 1
    assert checked >= sentences
    assert len(made) >= share_of_claims * len(CLAIMS), {check.__name__ for check in CLAIMS} - set(made)


@pytest.mark.parametrize(
    "text",
    [
        "Throw 4♦: 6♦ would then give you gin.",
        "Throw 4♦: 6♦, 6♥ or 7♥ would then give you gin.",
        "Throw 4♦: it leaves 16 deadwood.",
        "Throw 4♦: Q♥ is lucky.",
    ],
)
def test_the_checks_catch_a_false_or_unchecked_claim(text):
    evaluation = evaluation_of(Position.set_up("♣A36 ♦A34 ♥A35 ♠36", "KD"))
    [chosen] = [each for each in evaluation.candidates if each.move == Discard("4D")]
    assert "draws_left" in verify(Case(evaluation, chosen, None, "Throw 4♦: 6♦ or 6♥ would then give you gin."))
    with pytest.raises(AssertionError):
        verify(Case(evaluation, chosen, None, text))
