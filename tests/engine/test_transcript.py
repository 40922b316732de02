"""Transcripts, from the library."""

import json
from pathlib import Path

import pytest

from gin_rummy import (
    Draw,
    InvalidTranscript,
    Phase,
    Seat,
    Transcript,
    WrongPhase,
    apply,
    new_match,
    next_hand,
    opponent,
)
from tests.coach.hands import play_out

RELEASED = Path(__file__).parents[1] / "fixtures/release-1/transcript.json"


def test_a_released_transcript_is_saved_as_it_was_loaded(tmp_path):
    Transcript.load(RELEASED).save(tmp_path / "copy.json")
    assert json.loads((tmp_path / "copy.json").read_bytes()).items() >= json.loads(RELEASED.read_bytes()).items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_match(encoding):
    text = RELEASED.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert Transcript.loads(text.encode(encoding)).match == Transcript.load(RELEASED).match


def test_a_whole_match_of_ones_own_replays_and_is_graded():
    match, moves = new_match("library"), []
    while not match.winner:
        played, match = play_out(next_hand(match) if moves else match, [opponent("learner")] * 2)
        moves += played
    transcript = Transcript.loads(Transcript.of("library", moves, "learner").dumps())
    assert (transcript.match, transcript.hands[-1].moves) == (match, played)
    last = transcript.analyse(len(transcript.hands))
    assert last.decisions[0].line.startswith("1-learner-{}-{}-".format(*transcript.hands[-1].dealt.score))


@pytest.mark.parametrize("seat", Seat)
def test_a_match_between_any_two_players_is_kept_from_either_seat_with_its_reasons(seat):
    match, choices = new_match("library"), []
    while match.phase is not Phase.HAND_OVER:
        choices.append(opponent("careful")(match.view()))
        match = apply(match, choices[-1].move)
    text = Transcript.of("library", choices, seat=seat).dumps()
    transcript, [told] = Transcript.loads(text), json.loads(text)["hands"]
    assert (transcript.match, transcript.seat, transcript.opponent) == (match, seat, None)
    assert [move["reason"] for move in told] == [choice.reason.text for choice in choices]
    assert told[0]["seat"] == ("you" if seat is Seat.FIRST else "opponent")
    assert {decision.view.seat for decision in transcript.analyse(1).decisions} == {seat}
    assert transcript.analyse(1, seat.other, "careful").decisions[0].line.startswith("1-careful-")
    for damaged in ({"seed": "another"}, {"winner": "you"}):
        with pytest.raises(InvalidTranscript):
            Transcript.loads(json.dumps(json.loads(text) | damaged))


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Transcript.loads("{"), InvalidTranscript, "can't be read as JSON"),
        (
            lambda: Transcript.loads(RELEASED.read_bytes().replace(b'"you"', b'"opponent"', 1)),
            InvalidTranscript,
            "move 1",
        ),
        (lambda: Transcript.of("two words", [], "learner"), InvalidTranscript, "seed"),
        (lambda: Transcript.of("seed", [], "nobody"), ValueError, "no opponent 'nobody'"),
        (lambda: Transcript.of("seed", [], "learner", seat=Seat.SECOND), ValueError, "has the second seat"),
        (lambda: Transcript.of("seed", [Draw("stock")] * 2, "learner"), WrongPhase, "drawn already"),
        (lambda: Transcript.of("seed", [], "learner").analyse(0), ValueError, "hands 1 to 1"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
