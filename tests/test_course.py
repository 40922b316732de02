"""The course's file, against today's coach. If new weights blur an answer, run `python -m tools.course`."""

import json
from collections import Counter

import pytest

from gin_rummy import CardSet, Position, examine, rank
from gin_rummy.engine.draws import draws_to
from gin_rummy.game import puzzles
from gin_rummy.game.lessons import CHAPTERS
from gin_rummy.wire.coach import MoveOption
from gin_rummy.wire.drills import Puzzle
from tools.course.__main__ import FILE, GAINS

COURSE = json.loads(FILE.read_text(encoding="utf-8"))


def questions(name, task):
    chapter = COURSE["chapters"][name]
    asked = [step for step in chapter["steps"] if task in step]
    return [(step[task], Position.read(chapter["positions"][step["position"]]["position"])) for step in asked]


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_answer_is_the_only_sound_move_and_no_fixed_answer_solves_over_65_percent(name):
    answers = Counter()
    for stated, position in questions(name, "options"):
        options = rank(position)
        best = MoveOption.of(position.view, options[0]).move.model_dump(mode="json")
        assert (best, puzzles.is_clear(options), options[1].grade.is_error) == (stated[0]["move"], True, True), (
            position.line
        )
        assert [option["grade"] in ("best", "good") for option in stated] == [True] + [False] * (len(options) - 1)
        answer = puzzles.answer_of(position.view, options[0].move)
        # Another card is no fixed answer, unless it is always the same one.
        answers[best["card"] if answer is puzzles.Answer.OTHER_CARD else answer] += 1
    assert max(answers.values()) <= 0.65 * answers.total()
    assert answers.total() >= 6


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_table_is_its_lines_and_no_places_among_the_choices_are_always_right(name):
    for puzzle in COURSE["chapters"][name]["positions"]:
        assert Puzzle.at(Position.read(puzzle["position"])).model_dump(mode="json") == puzzle
    places = [tuple(card in pick["answer"] for card in pick["choices"]) for pick, _ in questions(name, "pick")]
    assert all(places.count(each) <= 0.65 * len(places) for each in places)


def test_the_outs_to_pick_are_all_the_live_ones():
    picks = questions("outs", "pick")
    for pick, (view, *_) in picks:
        assert CardSet(pick["answer"]) == draws_to(view.cards, view.unseen_cards).outs <= CardSet(pick["choices"])
    assert picks


def test_the_cards_to_read_are_theirs_and_the_coach_thinks_so_too():
    picks = questions("safety", "pick")
    for pick, position in picks:
        choices, beliefs = CardSet(pick["choices"]), examine(position).beliefs
        assert CardSet(pick["answer"]) == choices & pick["their_hand"]
        assert all(beliefs[card] > 0.5 if card.code in pick["answer"] else beliefs[card] < 0.25 for card in choices)
    assert picks


def test_the_course_quotes_the_measured_gains_and_each_is_beyond_its_margin():
    measured = json.loads(GAINS.read_text())
    quoted = {name: chapter["gain"] for name, chapter in COURSE["chapters"].items()}
    assert quoted == {name: measured[name][0] for name in CHAPTERS if measured[name][0] > measured[name][1]}
    assert (COURSE["before"], COURSE["after"]) == (measured["before"][0], measured["after"][0])
